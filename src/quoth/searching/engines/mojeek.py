"""Mojeek, which has a small index of its own."""

from datetime import UTC, datetime, timedelta

from quoth.net.messages import Request
from quoth.searching.engine import PageEngine, address
from quoth.searching.query import RECENCY_DAYS, Query


class Mojeek(PageEngine):
    name = index = "mojeek"
    pages = 3
    headline = "ul.results-standard > li h2"
    block = "li"
    snippet = "p.s"

    def request(self, query: Query) -> Request:
        fields = {
            "q": query.scoped,
            "since": query.recency and f"{datetime.now(UTC) - timedelta(RECENCY_DAYS[query.recency]):%Y%m%d}",
            "safe": int(query.safe_search == "strict"),
            "arc": query.region,
            "lb": query.language,
            "s": query.page and query.page * 10 + 1,
        }
        return Request(address("https://www.mojeek.com/search", fields))
