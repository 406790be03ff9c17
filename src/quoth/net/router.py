"""The guard: decides whether a host may be reached, at which addresses and through which proxy."""

import asyncio
import time

import msgspec

from quoth.net.address import Address, is_plainly_private, literal
from quoth.net.policy import Policy
from quoth.net.proxy import Proxies, Proxy
from quoth.net.resolver import KEEP_NAMES, KEEP_SECONDS, LookupFailed, Resolver

# Behind an HTTP proxy the look-up is only a check, and many company networks never answer it.
CHECK_SECONDS = 2


class Route(msgspec.Struct, frozen=True):
    proxy: Proxy | None
    addresses: tuple[Address, ...]
    """The checked addresses; none where only the proxy can know them."""
    private: bool

    @property
    def pinned(self) -> bool:
        return self.proxy is None or self.proxy.takes_addresses

    @property
    def surely_public(self) -> bool:
        return bool(self.addresses) and not self.private


class Router:
    def __init__(self, proxy_setting: str | None) -> None:
        self._proxies = Proxies(proxy_setting)
        self._resolver = Resolver()
        self._unresolved: dict[str, float] = {}

    async def route(self, scheme: str, host: str, port: int, policy: Policy) -> Route:
        policy.check_domain(host)
        policy.check_name(host, port)
        proxy = self._proxies.choose(scheme, host, port, private=is_plainly_private(host))
        if not (addresses := await self._addresses(host, proxy)):
            return Route(proxy, (), policy.admit_unresolved(host, port))
        private, addresses = policy.admit(host, port, addresses)
        if private:
            proxy = self._proxies.choose(scheme, host, port, private=True, addresses=addresses)
        return Route(proxy, addresses, private)

    async def _addresses(self, host: str, proxy: Proxy | None) -> tuple[Address, ...]:
        if (address := literal(host)) is not None:
            return (address,)
        if proxy is None or proxy.takes_addresses:
            return await self._resolver.resolve(host)
        if proxy.hides_lookups or self._unresolved.get(host, 0) > time.monotonic():
            return ()
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                return await self._resolver.resolve(host)
        except (LookupFailed, TimeoutError):
            if len(self._unresolved) >= KEEP_NAMES:
                self._unresolved.clear()
            self._unresolved[host] = time.monotonic() + KEEP_SECONDS
            return ()
