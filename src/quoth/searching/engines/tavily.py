"""Tavily: https://docs.tavily.com/api-reference/endpoint/search"""

from collections.abc import Iterator
from typing import ClassVar

import msgspec

from quoth.net.messages import Request, Response
from quoth.net.url import parse
from quoth.searching.engine import ApiEngine, make_hit
from quoth.searching.query import Query
from quoth.searching.reply import Reply
from quoth.searching.results import Hit


class _Result(msgspec.Struct):
    url: str
    title: str | None = None
    content: str | None = None
    published_date: str | None = None


class _Body(msgspec.Struct):
    results: list[_Result]


class Tavily(ApiEngine[_Body]):
    name = index = "tavily"
    setting: ClassVar[str | None] = "tavily_api_key"
    body = _Body

    def access(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.credential}"}

    def request(self, query: Query) -> Request:
        fields = {
            "query": query.text,
            "search_depth": "basic",  # one credit, however many results
            "max_results": min(20, query.count * 2),
            "time_range": query.recency,
            "include_domains": query.domains[:300],  # its limits
            "exclude_domains": [entry.name for entry in query.policy.blocked_domains.entries if entry.name][:150],
        }
        body = msgspec.json.encode({name: value for name, value in fields.items() if value})
        headers = {"Content-Type": "application/json", "Accept": "application/json", **self.access()}
        return Request(parse("https://api.tavily.com/search"), headers, body, identity="plain")

    def complaint(self, response: Response) -> Reply | None:
        if response.status == 401:
            return self.bad_key()
        return self.spent_quota() if response.status in (432, 433) else None

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        return (make_hit(result.title, result.url, result.content, result.published_date) for result in body.results)
