"""Yahoo. Its bot check sets a cookie and redirects back, and is skipped once that cookie is sent."""

from quoth.net.messages import Request
from quoth.searching.engine import MINUTE, Role, url_with
from quoth.searching.pages.selectors import Selectors
from quoth.searching.protocols.page import PageEngine
from quoth.searching.query import Query
from quoth.store import Budget


class Yahoo(PageEngine):
    name = "yahoo"
    index = "bing"
    role = Role.SCRAPED
    budget = Budget(20, 10 * MINUTE)
    recencies = ("day", "week", "month")
    pages = 3
    kept_cookies = ("YBV",)
    selectors = Selectors(
        headline=".algo .compTitle h3",
        block=".algo",
        snippet=".compText",
        ads=".searchCenterTopAds, .searchCenterBottomAds, .searchRightTopAds, .searchRightBottomAds",
    )

    def request(self, query: Query) -> Request:
        fields = {
            "p": self.text(query),
            "btf": query.recency and query.recency[0],
            "vc": query.region,
            "b": query.page and query.page * 7 + 1,
        }
        return Request(url_with("https://search.yahoo.com/search", fields))

    def cookies(self, query: Query) -> dict[str, str]:
        safety = {"strict": "r", "moderate": "i", "off": "p"}[query.safe_search]
        language = "zh_chs" if query.language == "zh" else query.language or "any"
        return {"sB": f"v=1&vm={safety}&fl=1&vl=lang_{language}&pn=10&rw=new&userset=1"}
