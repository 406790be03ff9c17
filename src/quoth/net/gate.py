"""A SOCKS5 listener on loopback, for one browser to use as its only proxy: each connection passes the guard."""

import asyncio
from contextlib import suppress
from ipaddress import ip_address
from typing import Self

from quoth.errors import QuothError, Refused
from quoth.net.client import Client
from quoth.net.policy import Policy
from quoth.net.streams import Streams, connect
from quoth.net.url import authority, parse

# All that one page may download; scripts of a few megabytes are usual.
MAX_BYTES = 128 * 1024 * 1024
_GRANTED, _FORBIDDEN, _UNREACHABLE = 0, 2, 4  # RFC 1928


class Gate:
    def __init__(self, client: Client, policy: Policy) -> None:
        self._client = client
        self._policy = policy
        self._connections: set[asyncio.Task[None]] = set()
        self._relayed = 0
        self.port = 0

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1")
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = asyncio.create_task(self._serve(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)
        connection.add_done_callback(lambda _: writer.close())

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, ValueError):
            host, port = await _destination(reader, writer)
            try:
                far_reader, far_writer = await self._connect(host, port)
            except (QuothError, OSError) as error:
                writer.write(_reply(_FORBIDDEN if isinstance(error, Refused) else _UNREACHABLE))
                return
            try:
                writer.write(_reply(_GRANTED))
                await asyncio.gather(self._relay(reader, far_writer), self._relay(far_reader, writer))
            finally:
                far_writer.close()

    async def _connect(self, host: str, port: int) -> Streams:
        url = parse(f"{'http' if port == 80 else 'https'}://{authority(host, port)}/")
        route = await self._client.router.route(*url.origin, self._policy)
        return await connect(url, route, self._client.trust)

    async def _relay(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while self._relayed < MAX_BYTES and (data := await source.read(65_536)):
                self._relayed += len(data)
                sink.write(data)
                await sink.drain()
        sink.close()


async def _destination(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> tuple[str, int]:
    _, methods = await reader.readexactly(2)
    await reader.readexactly(methods)
    writer.write(b"\x05\x00")
    version, command, _, form = await reader.readexactly(4)
    if (version, command) != (5, 1):
        raise ValueError("only CONNECT is served")
    if form == 3:
        host = (await reader.readexactly((await reader.readexactly(1))[0])).decode().strip("[]")
    else:
        host = str(ip_address(await reader.readexactly(4 if form == 1 else 16)))
    return host, int.from_bytes(await reader.readexactly(2))


def _reply(code: int) -> bytes:
    return bytes([5, code, 0, 1]) + bytes(6)
