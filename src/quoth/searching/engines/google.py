"""Google's page for feature phones, since the ordinary one needs JavaScript. It is reported to refuse quoth."""

from quoth.net.messages import Request
from quoth.searching.engine import MINUTE, Role, url_with
from quoth.searching.pages.selectors import Selectors
from quoth.searching.protocols.page import PageEngine
from quoth.searching.query import Query
from quoth.store import Budget

_PHONE = {"User-Agent": "Nokia6300/2.0 (07.21) Profile/MIDP-2.0 Configuration/CLDC-1.1"}


class Google(PageEngine):
    name = index = "google"
    role = Role.OPT_IN
    budget = Budget(10, 10 * MINUTE)
    pages = 3
    # Each selector is for the ordinary page first, then for the phone's.
    selectors = Selectors(
        headline="#rso a h3, div:has(> div > table) > div > a[href^='/url?'] > span:first-child",
        block=".tF2Cxc, .MjjYud, .g, div:has(> div > table)",
        snippet=".VwiC3b, .ITZIwc, div > table",
        ads="#tads, #bottomads, [data-text-ad]",
    )

    def request(self, query: Query) -> Request:
        fields = {
            "q": self.text(query),
            "tbs": query.recency and f"qdr:{query.recency[0]}",
            "safe": {"strict": "active", "off": "off"}.get(query.safe_search),
            "gl": query.region,
            "hl": query.language,
            "start": query.page * 10,
            "ie": "utf-8",
            "oe": "utf-8",
        }
        return Request(url_with("https://www.google.com/wml/search", fields), _PHONE, identity="browser")
