"""A plain TCP connection on a route that the guard has approved, for what does not go through libcurl."""

import asyncio
import socket
import ssl
from contextlib import suppress

from python_socks import ProxyError as SocksError
from python_socks import ProxyType
from python_socks.async_.asyncio.v2 import Proxy as Tunnel

from quoth.net.router import Route
from quoth.net.trust import Trust
from quoth.net.url import Url

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

_NEXT_ADDRESS_SECONDS = 0.25  # RFC 8305
_TUNNELS = {"socks4": ProxyType.SOCKS4, "socks5": ProxyType.SOCKS5, "http": ProxyType.HTTP}


async def connect(url: Url, route: Route, trust: Trust) -> Streams:
    """Raises OSError."""
    if route.proxy:
        return await _tunnel(url, route, trust)
    attempts = [
        asyncio.create_task(_open(str(address), url.port, rank * _NEXT_ADDRESS_SECONDS))
        for rank, address in enumerate(route.addresses)
    ]
    try:
        for attempt in asyncio.as_completed(attempts):
            with suppress(OSError):
                return await attempt
        raise ConnectionError(url.host)
    finally:
        for task in attempts:
            task.cancel()


async def _tunnel(url: Url, route: Route, trust: Trust) -> Streams:
    proxy = route.proxy
    assert proxy
    tls = ssl.create_default_context(cafile=trust.bundle.path) if proxy.scheme == "https" else None
    kind = next(kind for name, kind in _TUNNELS.items() if proxy.scheme.startswith(name))
    tunnel = Tunnel(kind, proxy.host, proxy.port, proxy.username, proxy.password, rdns=True, proxy_ssl=tls)
    target = str(min(route.addresses, key=lambda address: address.version)) if route.pinned else url.host
    try:
        stream = await tunnel.connect(target, url.port)
    except SocksError:
        raise ConnectionError(url.host) from None
    return stream.reader, stream.writer


async def _open(address: str, port: int, delay: float) -> Streams:
    await asyncio.sleep(delay)
    return await asyncio.open_connection(address, port, flags=socket.AI_NUMERICHOST)
