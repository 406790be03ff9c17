"""One request over libcurl, on a route that the guard has approved."""

import asyncio
import sys
from typing import Any, cast

from curl_cffi.aio import AsyncCurl
from curl_cffi.const import CurlInfo, CurlOpt
from curl_cffi.curl import Curl, CurlError
from curl_cffi.requests.impersonate import DEFAULT_CHROME

from quoth import __version__
from quoth.errors import NetworkError, PrivateAddress
from quoth.net import curl_failures
from quoth.net.address import literal, private_kind
from quoth.net.cookies import spans_sites
from quoth.net.messages import Identity, Request, RequestChain, Response
from quoth.net.pools import Pools
from quoth.net.receiver import Receiver
from quoth.net.router import Route
from quoth.net.trust import Trust

# Short enough to leave time for another attempt inside the default deadline.
CONNECT_SECONDS = 10
# On Windows, `select` fails past 512 sockets, and a server needs half of them for its callers.
MAX_TRANSFERS = 120 if sys.platform == "win32" else sys.maxsize
_CODINGS = "gzip, deflate, br, zstd"
_PLAIN_HEADERS = {
    "User-Agent": f"quoth/{__version__} (web_fetch for AI agents; acts on a user's request)",
    "Accept": "text/markdown, text/html;q=0.9, */*;q=0.8",
}


class Transport:
    def __init__(self, trust: Trust) -> None:
        self._trust = trust
        self._pools = Pools()
        self._turns = asyncio.Semaphore(MAX_TRANSFERS)

    async def aclose(self) -> None:
        await self._pools.aclose()
        self._turns = asyncio.Semaphore(MAX_TRANSFERS)  # The next use may be in another event loop.

    async def send(self, request: Request, identity: Identity, route: Route, chain: RequestChain) -> Response:
        # libcurl reuses a pooled connection without looking at its pin, so each permission has its own pool.
        async with self._turns:
            with self._pools.use((identity, chain.policy if route.private else None)) as pool:
                return await self._transfer(pool, request, identity, route, chain)

    async def _transfer(
        self, pool: AsyncCurl, request: Request, identity: Identity, route: Route, chain: RequestChain
    ) -> Response:
        receiver = Receiver(request, identity, chain.reservation)
        bundle = self._trust.bundle_for(request.url.host)
        curl = Curl(cacert=bundle.path)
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
                if not self._pools.is_open(pool):  # closing a pool ends its transfers as if they were whole
                    raise NetworkError(f"The connection to {request.url.host} was closed from this side", "Try again.")
                broken = False
            except CurlError as error:
                is_whole = receiver.ends_with_connection and curl_failures.lacks_only_close_notify(
                    error.code, str(error)
                )
                broken = not (receiver.stopped or (is_whole and receiver.has_body))
                if broken and not receiver.has_body:
                    tunnel, socks = (
                        cast(int, curl.getinfo(i)) for i in (CurlInfo.HTTP_CONNECTCODE, CurlInfo.PROXY_ERROR)
                    )
                    raise curl_failures.explain(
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
            raise curl_failures.login_refused(route.proxy)
        if response.cut == "broken" and response.ok and not (response.body and receiver.usable_in_part):
            raise curl_failures.dropped(request.url)
        return response


def _of_route(request: Request, route: Route) -> list[tuple[CurlOpt, Any]]:
    options: list[tuple[CurlOpt, Any]] = [
        (CurlOpt.PROTOCOLS_STR, b"http,https"),
        (CurlOpt.CONNECTTIMEOUT, CONNECT_SECONDS),
        # Both are always set, or libcurl would consult the proxy variables by itself.
        (CurlOpt.PROXY, str(route.proxy or "").encode()),
        (CurlOpt.NOPROXY, b""),
    ]
    if request.url.scheme == "https":  # Parallel requests wait to learn whether the first connection is HTTP/2.
        options.append((CurlOpt.PIPEWAIT, 1))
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
    # Of two names that differ in case, the later holds.
    fields = {name.lower(): (name, " ".join(value.split())) for name, value in headers.items()}
    _, cookies = fields.pop("cookie", ("", ""))
    lines = [f"{name}: {value}".encode(errors="replace") for name, value in fields.values()]
    options: list[tuple[CurlOpt, Any]] = [
        (CurlOpt.URL, request.url.href.encode()),
        (CurlOpt.HTTPHEADER, lines),
        (CurlOpt.COOKIEFILE, b""),
        (CurlOpt.ACCEPT_ENCODING, _CODINGS.encode()),
        (CurlOpt.HTTP_CONTENT_DECODING, 0),
        (CurlOpt.HEADERFUNCTION, receiver.on_header),
        (CurlOpt.WRITEFUNCTION, receiver.on_body),
    ]
    if cookies:  # This way, libcurl writes them in one header with those that the site has set.
        options.append((CurlOpt.COOKIE, cookies.encode(errors="replace")))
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
