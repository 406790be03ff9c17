"""Exa's MCP server: https://github.com/exa-labs/exa-mcp-server

The advanced tool has the filters. It also answers in JSON, where a page's text cannot pass for another result.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from quoth.searching.engine import DAY, Role
from quoth.searching.hits import MAX_SNIPPET, make_hit
from quoth.searching.outcome import Outcome, State
from quoth.searching.protocols.api import outcome_of
from quoth.searching.protocols.mcp import McpEngine
from quoth.searching.query import Query
from quoth.searching.results import Hit
from quoth.store import Budget

# The server's other form of answer: a block of fields for each result, and then its text.
_BLOCK = re.compile(
    r"Title: (?P<title>.*)\nURL: (?P<url>.*)(?:\nPublished(?: Date)?: (?P<date>.*))?(?:\nAuthor: .*)?"
    r"(?:\n(?:Highlights|Text):)?(?P<text>(?s:.*))"
)


class _Result(Struct, rename="camel"):
    url: str | None = None
    title: str | None = None
    highlights: list[str] | None = None
    text: str | None = None
    published_date: str | None = None


class _Body(Struct, rename="camel"):
    results: list[_Result] | None = None
    request_id: str | None = None

    def __post_init__(self) -> None:
        # An empty list is left out of the reply.
        if self.results is None and self.request_id is None:
            raise ValueError("no search response")


class Exa(McpEngine[_Body]):
    name = index = "exa"
    role = Role.HOSTED
    is_hosted = True
    budget = Budget(50, DAY)
    site_syntax = None
    tool = "web_search_advanced_exa"
    endpoint = f"https://mcp.exa.ai/mcp?tools={tool}"
    limit_flag = "ai.exa/rateLimited"
    body = _Body

    def supports(self, query: Query) -> bool:
        return not any(site.is_top_level for site in query.scope)

    def arguments(self, query: Query) -> dict[str, object]:
        return {
            "query": self.text(query),
            "numResults": query.wanted,
            "includeDomains": query.domains,
            "excludeDomains": not query.domains and query.excluded_domains,
            "startPublishedDate": query.since,
            "userLocation": query.region and query.region.upper(),
            "moderation": query.safe_search == "strict",
            "enableHighlights": True,
            "highlightsMaxCharacters": MAX_SNIPPET,
            "textMaxCharacters": MAX_SNIPPET,
        }

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        for result in body.results or ():
            snippet = " … ".join(result.highlights or ()) or result.text
            yield make_hit(result.title, result.url, snippet, result.published_date)

    def read_text(self, text: str) -> Outcome | None:
        if re.match("No (?:search )?results found", text):
            return Outcome(State.EMPTY)
        blocks = filter(None, map(_BLOCK.match, re.split(r"\n\n?(?:---\n\n?|\n)(?=Title: )", text)))
        hits = [
            make_hit(block["title"].removesuffix("N/A"), block["url"], block["text"], block["date"]) for block in blocks
        ]
        return outcome_of(hits) if hits else None
