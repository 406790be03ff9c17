"""You.com's MCP server, in its free profile: https://you.com/docs"""

from collections.abc import Iterator

from msgspec import Struct

from quoth.searching.engine import DAY, MAX_SITE_TERMS, Role
from quoth.searching.hits import make_hit
from quoth.searching.protocols.mcp import McpEngine
from quoth.searching.query import Query
from quoth.searching.results import Hit
from quoth.store import Budget


class _Contents(Struct):
    highlights: list[str] | None = None


class _Result(Struct):
    url: str | None = None
    title: str | None = None
    description: str | None = None
    snippets: list[str] | None = None
    contents: _Contents | None = None
    page_age: str | None = None


class _Sections(Struct):
    web: list[_Result] | None = None  # absent when nothing was found


class _Body(Struct):
    results: _Sections


class You(McpEngine[_Body]):
    name = index = "you"
    role = Role.HOSTED
    is_hosted = True
    budget = Budget(100, DAY)
    site_syntax = "domain"
    endpoint = "https://api.you.com/mcp?profile=free"
    tool = "you-search"
    body = _Body

    def supports(self, query: Query) -> bool:
        return len(query.domains) <= MAX_SITE_TERMS

    def arguments(self, query: Query) -> dict[str, object]:
        return {"query": self.text(query), "count": query.wanted, "freshness": query.recency}

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        for result in body.results.web or ():
            passages = result.snippets or (result.contents and result.contents.highlights) or ()
            snippet = " … ".join(dict.fromkeys(filter(None, (result.description, *passages))))
            yield make_hit(result.title, result.url, snippet, result.page_age)
