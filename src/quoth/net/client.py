"""The way out for every HTTP request: hop by hop, each one guarded, paced and retried."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from quoth.errors import CertificateError, NetworkError, ProxyError, RateLimited
from quoth.net import redirects
from quoth.net.failures import UnknownIssuer
from quoth.net.memory import NoRoom
from quoth.net.messages import Hop, Identity, Request, RequestChain, Response
from quoth.net.retries import with_retries
from quoth.net.router import Route, Router
from quoth.net.site_headers import SiteHeaders, without_echoes
from quoth.net.trust import Trust
from quoth.net.url import Url
from quoth.settings import Settings

if TYPE_CHECKING:
    from quoth.net.transport import Transport

# What a host gets at once before `host_rate` applies: about what a browser asks for one page.
BURST = 10

Reserve = Callable[[str, float, int, float], Awaitable[float | None]]
_IDENTITIES: dict[str, tuple[Identity, ...]] = {
    "browser-first": ("browser", "plain"),
    "plain-first": ("plain", "browser"),
    "plain-only": ("plain",),
}


class Client:
    def __init__(self, settings: Settings, router: Router, reserve: Reserve) -> None:
        """`reserve` is `Store.reserve`, so that a fleet paces as one."""
        self.router = router
        self.trust = Trust(settings.ca_file)
        self.site_headers = SiteHeaders(settings.headers)
        self.identities = _IDENTITIES[settings.identity]
        self._host_rate = settings.host_rate
        self._reserve = reserve
        self._transport: Transport | None = None

    async def aclose(self) -> None:
        if self._transport:
            await self._transport.aclose()

    def open(self) -> "Transport":
        """Loads libcurl, which a cached page or a local file does without."""
        if not self._transport:
            from quoth.net.transport import Transport

            self._transport = Transport(self.trust)
        return self._transport

    async def send(self, request: Request, chain: RequestChain) -> Response:
        """The response at the end of the redirects, whatever its status. An error names hosts, never a whole URL."""
        while True:
            redirects.check_progress(chain, request.url)
            if chain.before_request:
                await chain.before_request(request.url, chain)
            chain.policy = chain.onward_policy
            response = await self._hop(request, chain)
            if not (following := redirects.following(request, response)):
                return response
            # The identity that got through goes on.
            request = (
                following if response.identity == self.identities[0] else replace(following, identity=response.identity)
            )

    async def _hop(self, request: Request, chain: RequestChain) -> Response:
        url, cookies = request.url, frozenset(chain.cookies)
        identity, *others = (request.identity,) if request.identity in self.identities else self.identities
        routes: list[Route] = []

        async def attempt() -> Response:
            route = await self.router.route(*url.origin, chain.policy)
            await self._pace(url.host, route, chain)
            # Each attempt starts at another address, for the proxies that take only one.
            turn = len(routes) % max(1, len(route.addresses))
            routes.append(Route(route.proxy, route.addresses[turn:] + route.addresses[:turn], route.private))
            while True:
                try:
                    return await self._with_site_headers(request, identity, routes[-1], chain)
                except NoRoom as shortage:
                    size = shortage.size
                # Asked again rather than paused, since libcurl goes on buffering a paused HTTP/2 stream.
                assert chain.reservation
                await chain.reservation.cover(size)

        response = await with_retries(attempt, request.attempts, chain)
        if response.status == 403 and others:
            identity = others[0]
            with suppress(NetworkError):  # the refusal says more than a failed second try
                response = await attempt()
        chain.hops.append(Hop(url, routes[-1], cookies, response.headers))
        return response

    async def _with_site_headers(
        self, request: Request, identity: Identity, route: Route, chain: RequestChain
    ) -> Response:
        """They are added to one exchange at a time, so no redirect can carry them on."""
        own = self.site_headers.for_request(request.url, private=route.private) if chain.sends_site_headers else {}
        if not own:
            return await self._exchange(request, identity, route, chain)
        chain.authenticated = True
        response = await self._exchange(replace(request, headers={**request.headers, **own}), identity, route, chain)
        return without_echoes(response, own)

    async def _exchange(self, request: Request, identity: Identity, route: Route, chain: RequestChain) -> Response:
        """An unknown issuer is looked for among the system's authorities, and then where the certificate says."""
        may_complete = chain.completes_certificates
        while True:
            used = self.trust.bundle
            try:
                return await self.open().send(request, identity, route, chain)
            except ProxyError:
                if route.proxy and route.proxy.scheme == "https":
                    await self.trust.add_system_roots()
                if self.trust.bundle is used:
                    raise
            except UnknownIssuer as error:
                await self.trust.add_system_roots()
                if self.trust.bundle is used:
                    if not (may_complete and await self._complete_certificates(request.url, route, chain)):
                        raise CertificateError(error.cause, error.advice) from None
                    may_complete = False

    async def _complete_certificates(self, url: Url, route: Route, chain: RequestChain) -> bool:
        from quoth.net import intermediates

        # The server chose the address, so it is guarded like a redirect.
        policy = chain.policy if route.private else chain.policy.public_only()

        async def download(address: Url) -> bytes:
            own_chain = RequestChain(policy, chain.deadline, reservation=chain.reservation)
            own_chain.completes_certificates = False
            return (await self.send(Request(address, identity="plain", attempts=1), own_chain)).body

        if found := await intermediates.find(url, route, self.trust, download):
            self.trust.add_intermediates(url.host, found)
        return bool(found)

    async def _pace(self, host: str, route: Route, chain: RequestChain) -> None:
        if route.private or not self._host_rate:
            return
        wait = await self._reserve(host, 1 / self._host_rate, BURST, chain.remaining)
        if wait is None:
            raise RateLimited(f"Too many requests to {host} are waiting their turn (host_rate)", "Try again shortly.")
        if wait:
            await asyncio.sleep(wait)
