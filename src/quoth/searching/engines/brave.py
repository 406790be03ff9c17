"""Brave Search's own page."""

from quoth.net.messages import Request
from quoth.searching.engine import MINUTE, Role, url_with
from quoth.searching.pages.selectors import Selectors
from quoth.searching.protocols.page import PageEngine
from quoth.searching.query import Query
from quoth.store import Budget


class Brave(PageEngine):
    name = index = "brave"
    role = Role.SCRAPED
    budget = Budget(5, 5 * MINUTE)  # it answers 429 after about seven quick searches
    selectors = Selectors(
        headline="[data-type=web] a .title",
        block="[data-type=web]",
        snippet=".generic-snippet .content, .snippet-description",
        ads="[data-type=ad], #search-ad",
    )

    def request(self, query: Query) -> Request:
        fields = {"q": self.text(query), "source": "web", "tf": query.recency and f"p{query.recency[0]}"}
        return Request(url_with("https://search.brave.com/search", fields))

    def cookies(self, query: Query) -> dict[str, str]:
        return {"safesearch": query.safe_search, "useLocation": "0", "country": query.region or "all"}
