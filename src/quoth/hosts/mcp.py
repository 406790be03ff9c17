"""The MCP server."""

import asyncio
import base64
import logging
import time
import traceback
from collections.abc import Callable
from typing import Any

import mcp_types as types
import msgspec
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from starlette.requests import Request

from quoth import __version__, progress
from quoth.errors import Busy, LocalFile, PrivateAddress, QuothError, Unexpected
from quoth.fetching.target import Grant
from quoth.hosts import tools
from quoth.reading import Page
from quoth.web import Web

# In `_meta`, which a client writes and a model cannot: what the user has allowed, and what they could be asked for.
GRANT, REFUSED = "quoth/grant", "quoth/refused"

Observer = Callable[[str, str, float], None]
"""Told the tool, the outcome and the seconds of each call."""

_log = logging.getLogger("quoth")
_ANNOTATIONS = types.ToolAnnotations(read_only_hint=True, open_world_hint=True)


class Cancelled(QuothError):
    """The client has closed its HTTP connection."""


class Tools:
    def __init__(self, web: Web, *, takes_grants: bool, observer: Observer | None = None) -> None:
        self._web = web
        self._takes_grants = takes_grants
        self._observer = observer
        self.in_progress = 0
        schemas = {tool.name: tool.schema for tool in tools.TOOLS}
        self.server: Server[Any] = Server(
            "quoth",
            version=__version__,
            get_tool_input_schema=schemas.get,
            on_list_tools=self._list,
            on_call_tool=self._call,
        )

    async def _list(self, context: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=tool.name, description=tool.description, input_schema=tool.schema, annotations=_ANNOTATIONS
                )
                for tool in tools.TOOLS
            ]
        )

    async def _call(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        began, outcome = time.monotonic(), "Cancelled"
        self.in_progress += 1
        try:
            if self.in_progress > self._web.settings.max_calls:
                raise Busy("The server is busy with other calls", "Try again in a few seconds.")
            result = await self._run_while_connected(context, params)
            outcome = "ok"
            return result
        except QuothError as error:
            outcome = type(error).__name__
            return _failure(error)
        except Exception as error:  # noqa: BLE001 - one call's bug must not end the server
            outcome = "Bug"
            # The error's own words might hold a URL or a key.
            _log.error("%s in\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            return _failure(Unexpected.of(error))
        finally:
            self.in_progress -= 1
            if self._observer:
                known = any(params.name == tool.name for tool in tools.TOOLS)
                self._observer(params.name if known else "unknown", outcome, time.monotonic() - began)

    async def _run_while_connected(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        """The SDK itself notices a closed connection only in the newest protocol version."""
        if context.request is None:
            return await self._run(context, params)
        call, hangup = asyncio.create_task(self._run(context, params)), asyncio.create_task(_hangup(context.request))
        try:
            done, _ = await asyncio.wait((call, hangup), return_when=asyncio.FIRST_COMPLETED)
        finally:
            call.cancel()
            hangup.cancel()
        if call not in done:
            raise Cancelled("The connection was closed")
        return call.result()

    async def _run(
        self, context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        meta: dict[str, Any] = dict(params.meta or {})
        grant = msgspec.convert(meta[GRANT], Grant) if self._takes_grants and GRANT in meta else None
        notices: list[asyncio.Task[None]] = []

        def tell(note: str) -> None:
            notices.append(asyncio.create_task(context.session.report_progress(len(notices) + 1, message=note)))

        with progress.listening(tell):
            result = await tools.call(self._web, params.name, params.arguments or {}, grant)
        await asyncio.gather(*notices, return_exceptions=True)
        content: list[types.ContentBlock] = [types.TextContent(text=str(result))]
        if isinstance(result, Page) and (image := result.document.image):
            content.append(types.ImageContent(data=base64.b64encode(image.data).decode(), mime_type=image.media_type))
        return types.CallToolResult(content=content)


async def _hangup(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _failure(error: QuothError) -> types.CallToolResult:
    result = types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
    if isinstance(error, PrivateAddress | LocalFile) and error.subject:
        result.meta = {REFUSED: {"paths" if isinstance(error, LocalFile) else "hosts": [error.subject]}}
    return result


async def serve_stdio(web: Web) -> None:
    # The client started this process and set its environment, so its word on permissions is the user's.
    server = Tools(web, takes_grants=True).server
    try:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
    except ExceptionGroup as group:
        if group.subgroup(OSError) is None:
            raise
        raise BrokenPipeError from None  # The client has closed its end.
