"""An engine that is a tool on a stateless MCP server: one POST of `tools/call`, with no handshake.

The MCP package's client would bring its own connections, which pass neither the guard nor the proxy setting.
"""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, ClassVar

import msgspec

from quoth.net.messages import Request, Response
from quoth.net.retries import retry_after
from quoth.searching.engine import present
from quoth.searching.outcome import NOT_UNDERSTOOD, Outcome, State, rate_limited
from quoth.searching.protocols.api import ApiEngine, Body, is_limit_notice, post_json, read_unexpected
from quoth.searching.query import Query


class _Content(msgspec.Struct):
    text: str = ""


class _ToolResult(msgspec.Struct, rename="camel"):
    content: list[_Content] = []
    structured_content: dict[str, Any] | None = None
    is_error: bool | None = None
    meta: dict[str, Any] | None = msgspec.field(default=None, name="_meta")


class _Error(msgspec.Struct):
    code: int = 0
    message: str = ""


class _Message(msgspec.Struct):
    result: _ToolResult | None = None
    error: _Error | None = None


class McpEngine(ApiEngine[Body]):
    endpoint: ClassVar[str]
    tool: ClassVar[str]
    limit_flag: ClassVar[str | None] = None
    """The key in `_meta` that marks a result as the notice of a rate limit."""

    @abstractmethod
    def arguments(self, query: Query) -> Mapping[str, object]:
        """Those that are None or empty are left out."""

    def read_text(self, text: str) -> Outcome | None:
        """For a result that is no JSON."""
        return None

    def request(self, query: Query) -> Request:
        params = {"name": self.tool, "arguments": present(self.arguments(query))}
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        return post_json(self.endpoint, call, {"Accept": "application/json, text/event-stream"})

    def read_body(self, response: Response, query: Query) -> Outcome:
        limit = rate_limited(retry_after(response))
        for message in _messages(response.body):
            if error := message.error:
                is_limit = is_limit_notice(f"{error.code} {error.message}")
                return limit if is_limit else Outcome(State.SERVER_ERROR, cause=f"reported error {error.code}")
            if result := message.result:
                return self._read_result(result, query, limit)
        return read_unexpected(response, query)

    def _read_result(self, result: _ToolResult, query: Query, limit: Outcome) -> Outcome:
        texts = [part.text for part in result.content]
        text = "\n\n".join(texts)
        if result.meta and result.meta.get(self.limit_flag or ""):
            return limit
        if result.is_error:
            return limit if is_limit_notice(text) else Outcome(State.SERVER_ERROR, cause="reported an error")
        with suppress(ValueError):
            return self.outcome(msgspec.convert(result.structured_content, self.body), query)
        for part in texts:
            with suppress(ValueError):
                return self.outcome(msgspec.json.decode(part, type=self.body), query)
        return self.read_text(text) or (limit if is_limit_notice(text) else NOT_UNDERSTOOD)


def _messages(body: bytes) -> Iterator[_Message]:
    """The reply is one JSON message, or a stream of events in which notifications may come before the result."""
    events = b"\n".join(body.splitlines()).split(b"\n\n")
    for data in (body, *(b"\n".join(re.findall(rb"(?m)^data:(.*)", event)) for event in events)):
        with suppress(ValueError):
            yield msgspec.json.decode(data, type=_Message)
