"""Mojeek, which has a small index of its own. Its terms forbid automated searches."""

from quoth.net.messages import Request
from quoth.searching.engine import MINUTE, Role, url_with
from quoth.searching.pages.selectors import Selectors
from quoth.searching.protocols.page import PageEngine
from quoth.searching.query import Query
from quoth.store import Budget


class Mojeek(PageEngine):
    name = index = "mojeek"
    role = Role.OPT_IN
    budget = Budget(10, 10 * MINUTE)
    pages = 3
    selectors = Selectors(
        headline="ul.results-standard > li h2",
        block="li",
        snippet="p.s",
    )

    def request(self, query: Query) -> Request:
        fields = {
            "q": self.text(query),
            "since": query.since and f"{query.since:%Y%m%d}",
            "safe": int(query.safe_search == "strict"),
            "arc": query.region,
            "lb": query.language,
            "s": query.page and query.page * 10 + 1,
        }
        return Request(url_with("https://www.mojeek.com/search", fields))
