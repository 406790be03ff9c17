"""Keenable's public endpoint: https://docs.keenable.ai/api-reference"""

from collections.abc import Iterator

from msgspec import Struct

from quoth.net.messages import Request
from quoth.searching.engine import HOUR, Role, present
from quoth.searching.hits import MAX_SNIPPET, make_hit
from quoth.searching.protocols.api import ApiEngine, post_json
from quoth.searching.query import Query
from quoth.searching.results import Hit
from quoth.store import Budget


class _Result(Struct):
    url: str | None = None
    title: str | None = None
    snippet: str | None = None
    description: str | None = None
    published_at: str | None = None


class _Body(Struct):
    results: list[_Result]


class Keenable(ApiEngine[_Body]):
    name = index = "keenable"
    role = Role.HOSTED
    is_hosted = True
    budget = Budget(1000, HOUR)
    site_syntax = None
    body = _Body

    def supports(self, query: Query) -> bool:
        """Its filter is one domain."""
        return len(query.domains) <= 1 and not any(site.is_top_level for site in query.scope)

    def request(self, query: Query) -> Request:
        fields = {
            "query": self.text(query),
            "max_results": query.wanted,
            "snippet_max_length": MAX_SNIPPET,
            "site": "".join(query.domains),
            "published_after": query.since,
        }
        return post_json("https://api.keenable.ai/v1/search/public", present(fields), {"X-Keenable-Title": "quoth"})

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        for result in body.results:
            yield make_hit(result.title, result.url, result.snippet or result.description, result.published_at)
