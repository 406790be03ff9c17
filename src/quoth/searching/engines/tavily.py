"""Tavily: https://docs.tavily.com/api-reference/endpoint/search"""

from collections.abc import Iterator
from typing import ClassVar

import msgspec

from quoth.net.messages import Request, Response
from quoth.searching.engine import Role, present
from quoth.searching.hits import make_hit
from quoth.searching.outcome import Outcome
from quoth.searching.protocols.api import ApiEngine, post_json
from quoth.searching.query import Query
from quoth.searching.results import Hit


class _Result(msgspec.Struct):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    published_date: str | None = None


class _Body(msgspec.Struct):
    results: list[_Result]


class Tavily(ApiEngine[_Body]):
    name = index = "tavily"
    role: ClassVar[Role] = Role.CONFIGURED
    setting: ClassVar[str | None] = "tavily_api_key"
    max_characters = 400
    site_syntax = None
    body = _Body

    def access(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.credential}"}

    def request(self, query: Query) -> Request:
        fields = {
            "query": self.text(query),
            "search_depth": "basic",  # one credit, however many results
            "max_results": query.wanted,
            "time_range": query.recency,
            # It refuses a bare top-level domain, and longer lists than these.
            "include_domains": [name if "." in name else f"*.{name}" for name in query.domains[:300]],
            "exclude_domains": query.excluded_domains[:150],
        }
        return post_json("https://api.tavily.com/search", present(fields), self.access())

    def response_failure(self, response: Response) -> Outcome | None:
        if response.status == 401:
            return self.bad_key()
        return self.spent_quota() if response.status in (432, 433) else None

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        return (make_hit(result.title, result.url, result.content, result.published_date) for result in body.results)
