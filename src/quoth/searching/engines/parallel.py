"""Parallel's Search MCP server: https://docs.parallel.ai/integrations/mcp/search-mcp"""

from collections.abc import Iterator

from msgspec import Struct

from quoth.searching.engine import HOUR, Role
from quoth.searching.hits import make_hit
from quoth.searching.protocols.mcp import McpEngine
from quoth.searching.query import Query
from quoth.searching.results import Hit
from quoth.store import Budget


class _Result(Struct):
    url: str | None = None
    title: str | None = None
    excerpts: list[str] | None = None
    publish_date: str | None = None


class _Body(Struct):
    results: list[_Result]


class Parallel(McpEngine[_Body]):
    name = index = "parallel"
    role = Role.HOSTED
    is_hosted = True
    personal_use_only = True
    budget = Budget(60, HOUR)  # it names no limit but "light use"
    max_characters = 200
    site_syntax = None
    endpoint = "https://search.parallel.ai/mcp"
    tool = "web_search"
    body = _Body

    def supports(self, query: Query) -> bool:
        """Without a key it ignores every filter."""
        return not (query.recency or query.scope)

    def arguments(self, query: Query) -> dict[str, object]:
        return {"objective": query.words, "search_queries": [self.text(query)]}

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        for result in body.results:
            yield make_hit(result.title, result.url, " … ".join(result.excerpts or ()), result.publish_date)
