"""Yahoo. It may first set a cookie and redirect to itself."""

from quoth.net.messages import Request
from quoth.searching.engine import PageEngine, address
from quoth.searching.query import Query


class Yahoo(PageEngine):
    name = "yahoo"
    index = "bing"
    recencies = ("day", "week", "month")
    pages = 3
    headline = ".algo .compTitle h3"
    block = ".algo"
    snippet = ".compText"
    ads = ".searchCenterTopAds, .searchCenterBottomAds, .searchRightTopAds, .searchRightBottomAds"

    def request(self, query: Query) -> Request:
        fields = {
            "p": query.scoped,
            "btf": query.recency and query.recency[0],
            "vm": {"strict": "r", "off": "p"}.get(query.safe_search),
            "vc": query.region,
            "vl": query.language and f"lang_{query.language}",
            "b": query.page and query.page * 7 + 1,
        }
        return Request(address("https://search.yahoo.com/search", fields))
