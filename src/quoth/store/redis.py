"""The store of a fleet: replicas share one Redis, and work on without it while it is away."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, cast

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from quoth.errors import QuothError, SettingsError
from quoth.settings import where_to_set
from quoth.store.base import Balance, Budget, Store, StoreInfo

PREFIX = "quoth:1:"
# Apart from the cache, so that clearing it leaves them.
BUDGET_PREFIX = "quoth:budget:"
# Redis answers in a millisecond; past this, fetching is quicker than waiting.
TIMEOUT_SECONDS = 1
CONNECTIONS = 32
# `Store.reserve`, in one atomic step and by Redis's clock, since the replicas' clocks differ.
_RESERVE = """
    local clock = redis.call('TIME')
    local now = clock[1] + clock[2] / 1e6
    local interval, burst, patience = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
    local turn = math.max(tonumber(redis.call('GET', KEYS[1])) or now, now)
    local wait = math.max(0, turn - now - interval * (burst - 1))
    if wait > 0 and wait > patience then return '-1' end
    redis.call('SET', KEYS[1], string.format('%.6f', turn + interval), 'PX', math.ceil((turn + interval - now) * 1000))
    return tostring(wait)
"""
# `Store.spend` likewise. The list holds the moment at which each request stops counting, the earliest first.
_SPEND = """
    local clock = redis.call('TIME')
    local now = clock[1] + clock[2] / 1e6
    local limit, seconds = tonumber(ARGV[1]), tonumber(ARGV[2])
    while (tonumber(redis.call('LINDEX', KEYS[1], 0)) or math.huge) <= now do redis.call('LPOP', KEYS[1]) end
    local count = redis.call('LLEN', KEYS[1])
    if count >= limit then return {0, tostring(redis.call('LINDEX', KEYS[1], -limit) - now)} end
    redis.call('RPUSH', KEYS[1], string.format('%.6f', now + seconds))
    redis.call('PEXPIRE', KEYS[1], math.ceil(seconds * 1000))
    return {limit - count - 1, '0'}
"""


class RedisStore(Store):
    def __init__(self, url: str) -> None:
        super().__init__()
        try:
            # One retry at once replaces a connection that a restart of Redis left dead.
            pool = BlockingConnectionPool.from_url(url, max_connections=CONNECTIONS, retry=Retry(NoBackoff(), 1))
            pool.connection_kwargs["decode_responses"] = False  # Values are bytes, whatever another program's URL says.
            # Connects to nothing, but tries the options in the URL.
            pool.make_connection().encoder.encode("")  # type: ignore[no-untyped-call]
        except (ValueError, TypeError, AttributeError, LookupError, RedisError):
            raise SettingsError(
                f"{where_to_set('store')} is no Redis URL, or has a wrong option", "Write it as redis://host:6379/0."
            ) from None
        self._redis = Redis.from_pool(pool)
        self._reserve = self._redis.register_script(_RESERVE)
        self._spend = self._redis.register_script(_SPEND)
        parts = pool.connection_kwargs
        self._location = f"Redis at {parts.get('path') or parts.get('host')}:{parts.get('port', 6379)}"

    async def get(self, key: str) -> bytes | None:
        return cast(bytes | None, await self._try(lambda: self._redis.get(PREFIX + key)))

    async def set(self, key: str, value: bytes, seconds: float) -> None:
        await self._try(lambda: self._redis.set(PREFIX + key, value, px=max(1, int(seconds * 1000))))

    async def reserve(self, host: str, interval: float, burst: int, patience: float) -> float | None:
        reply = await self._try(lambda: self._reserve([f"{PREFIX}pace:{host}"], [interval, burst, patience]))
        if reply is None:
            return await super().reserve(host, interval, burst, patience)
        return float(reply) if float(reply) >= 0 else None

    async def spend(self, name: str, budget: Budget) -> Balance:
        reply = await self._try(lambda: self._spend([BUDGET_PREFIX + name], [budget.limit, budget.seconds]))
        return await super().spend(name, budget) if reply is None else Balance(reply[0], float(reply[1]))

    async def refund(self, name: str) -> None:
        if await self._try(lambda: self._redis.rpop(BUDGET_PREFIX + name)) is None:
            await super().refund(name)

    async def info(self) -> StoreInfo:
        async with self._reporting():
            sizes = [await self._redis.strlen(key) async for key in self._redis.scan_iter(f"{PREFIX}*", 1000)]
        return StoreInfo(self._location, len(sizes), sum(sizes))

    async def clear(self) -> None:
        async with self._reporting():
            async for key in self._redis.scan_iter(f"{PREFIX}*", 1000):
                await self._redis.unlink(key)

    async def aclose(self) -> None:
        await self._redis.aclose()

    async def _try(self, command: Callable[[], Awaitable[Any]]) -> Any:
        if not self._is_paused:
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    return await command()
            except Exception:  # noqa: BLE001 - a wrong option in the URL may raise anything, and `info` reports it
                self._pause()
        return None

    @asynccontextmanager
    async def _reporting(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS * 3):
                await self._redis.ping()
            yield
        except Exception as error:  # noqa: BLE001
            cause = type(error).__name__
            raise QuothError(
                f"{self._location} cannot be used ({cause})", f"Start it, or correct {where_to_set('store')}."
            ) from None
