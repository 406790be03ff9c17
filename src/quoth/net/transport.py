"""One request over libcurl, on a route that the guard has approved."""

import asyncio
import warnings
from typing import Any, cast

from curl_cffi.aio import AsyncCurl
from curl_cffi.const import CurlInfo, CurlMOpt, CurlOpt
from curl_cffi.curl import Curl, CurlError
from curl_cffi.requests.impersonate import DEFAULT_CHROME

from quoth import __version__
from quoth.errors import NetworkError, PrivateAddress
from quoth.net import failures
from quoth.net.address import literal, private_kind
from quoth.net.cookies import spans_sites
from quoth.net.messages import Identity, Request, RequestChain, Response
from quoth.net.policy import Policy
from quoth.net.receiver import Receiver
from quoth.net.router import Route
from quoth.net.trust import Trust

# Short enough to leave time for another attempt inside the default deadline.
CONNECT_SECONDS = 10
IDLE_CONNECTIONS = 64
_CODINGS = "gzip, deflate, br, zstd"
_PLAIN_HEADERS = {
    "User-Agent": f"quoth/{__version__} (web_fetch for AI agents; acts on a user's request)",
    "Accept": "text/markdown, text/html;q=0.9, */*;q=0.8",
}


class Transport:
    def __init__(self, trust: Trust) -> None:
        self._trust = trust
        self._pools: dict[tuple[Identity, Policy | None], AsyncCurl] = {}

    async def aclose(self) -> None:
        while self._pools:
            await self._pools.popitem()[1].close()  # type: ignore[no-untyped-call]

    async def send(self, request: Request, identity: Identity, route: Route, chain: RequestChain) -> Response:
        receiver = Receiver(request, identity, chain.reservation)
        pool = self._pool(identity, chain.policy if route.private else None)
        curl = Curl(cacert=self._trust.bundle)
        try:
            for option, value in (*_of_route(request, route), *_of_request(request, identity, receiver)):
                curl.setopt(option, value)
            for cookie in chain.cookies:
                if not spans_sites(cookie):
                    curl.setopt(CurlOpt.COOKIELIST, cookie)
            if identity == "browser":
                curl.impersonate(DEFAULT_CHROME)
            try:
                await pool.add_handle(curl)
                if pool not in self._pools.values():  # closing a pool ends its transfers as if they were whole
                    raise NetworkError(f"The connection to {request.url.host} was closed from this side", "Try again.")
                broken = False
            except CurlError as error:
                broken = not receiver.stopped
                if broken and not receiver.has_body:
                    tunnel, socks = (
                        cast(int, curl.getinfo(i)) for i in (CurlInfo.HTTP_CONNECTCODE, CurlInfo.PROXY_ERROR)
                    )
                    raise failures.explain(
                        error.code, str(error), request.url, route.proxy, tunnel=tunnel, socks=socks
                    ) from None
            except asyncio.CancelledError:
                pool.remove_handle(curl)
                raise
            _check_peer(curl, request, route)
            chain.cookies = cast(list[bytes], curl.getinfo(CurlInfo.COOKIELIST))
        finally:
            curl.close()
        response = receiver.finish(broken=broken)
        if response.status == 407 and route.proxy:
            raise failures.login_refused(route.proxy)
        if response.cut == "broken" and response.ok and not (response.body and receiver.usable_in_part):
            raise failures.dropped(request.url)
        return response

    def _pool(self, identity: Identity, permission: Policy | None) -> AsyncCurl:
        # libcurl reuses a pooled connection without looking at its pin, so each permission has its own pool.
        key = (identity, permission)
        if key not in self._pools:
            with warnings.catch_warnings(action="ignore"):  # on Windows, about the selector thread that it starts
                self._pools[key] = AsyncCurl()
            self._pools[key].setopt(CurlMOpt.MAXCONNECTS, IDLE_CONNECTIONS)  # type: ignore[no-untyped-call]
        return self._pools[key]


def _of_route(request: Request, route: Route) -> list[tuple[CurlOpt, Any]]:
    options: list[tuple[CurlOpt, Any]] = [
        (CurlOpt.PROTOCOLS_STR, b"http,https"),
        (CurlOpt.CONNECTTIMEOUT, CONNECT_SECONDS),
        # Both are always set, or libcurl would consult the proxy variables by itself.
        (CurlOpt.PROXY, str(route.proxy or "").encode()),
        (CurlOpt.NOPROXY, b""),
    ]
    if route.proxy:
        options.append((CurlOpt.SUPPRESS_CONNECT_HEADERS, 1))
        if route.proxy.username:
            options.append((CurlOpt.PROXYUSERNAME, route.proxy.username.encode()))
            options.append((CurlOpt.PROXYPASSWORD, (route.proxy.password or "").encode()))
    if route.pinned and literal(request.url.host) is None:
        # A SOCKS proxy is given the first address only, and IPv4 is the likelier to work there.
        ordered = sorted(route.addresses, key=lambda address: address.version) if route.proxy else route.addresses
        pins = ",".join(f"[{address}]" if address.version == 6 else str(address) for address in ordered)
        # The + lets a pin expire, long after its transfer has connected, so that a server's memory stays flat.
        options.append((CurlOpt.RESOLVE, [f"+{request.url.authority}:{pins}"]))
    return options


def _of_request(request: Request, identity: Identity, receiver: Receiver) -> list[tuple[CurlOpt, Any]]:
    headers = {**_PLAIN_HEADERS, **request.headers} if identity == "plain" else request.headers
    lines = [f"{name}: {' '.join(value.split())}".encode(errors="replace") for name, value in headers.items()]
    options: list[tuple[CurlOpt, Any]] = [
        (CurlOpt.URL, request.url.href.encode()),
        (CurlOpt.HTTPHEADER, lines),
        (CurlOpt.COOKIEFILE, b""),
        (CurlOpt.ACCEPT_ENCODING, _CODINGS.encode()),
        (CurlOpt.HTTP_CONTENT_DECODING, 0),
        (CurlOpt.HEADERFUNCTION, receiver.on_header),
        (CurlOpt.WRITEFUNCTION, receiver.on_body),
    ]
    if request.body is not None:
        options += [(CurlOpt.POSTFIELDS, request.body), (CurlOpt.POSTFIELDSIZE, len(request.body))]
    return options


def _check_peer(curl: Curl, request: Request, route: Route) -> None:
    """A second line of defence, should libcurl ever ignore a pin."""
    if route.proxy or route.private:
        return
    peer = literal(cast(bytes, curl.getinfo(CurlInfo.PRIMARY_IP)).decode())
    if peer is not None and private_kind(peer, from_dns=True):
        raise PrivateAddress(f"{request.url.host} answered from a private address", "Use another source.")
