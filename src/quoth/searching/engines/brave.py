"""Brave Search's own page. Its preferences travel as cookies."""

from quoth.net.messages import Request
from quoth.searching.engine import PageEngine, address
from quoth.searching.query import Query


class Brave(PageEngine):
    name = index = "brave"
    pages = 3
    headline = "[data-type=web] a .title"
    block = "[data-type=web]"
    snippet = ".generic-snippet .content, .snippet-description"
    ads = "[data-type=ad], #search-ad"

    def request(self, query: Query) -> Request:
        fields = {
            "q": query.scoped,
            "source": "web",
            "tf": query.recency and f"p{query.recency[0]}",
            "offset": query.page,
        }
        cookies = f"safesearch={query.safe_search}; useLocation=0; country={query.region or 'all'}"
        return Request(address("https://search.brave.com/search", fields), {"Cookie": cookies})
