"""libcurl's pools of connections. An open one wakes the process ten times a second, so idle ones are closed."""

import asyncio
import warnings
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from curl_cffi.aio import AsyncCurl
from curl_cffi.const import CurlMOpt

IDLE_CONNECTIONS = 64
# Long enough for a model to think between two calls. Many servers have hung up by then anyway.
IDLE_SECONDS = 60.0


class Pools:
    def __init__(self) -> None:
        self._open: dict[Hashable, AsyncCurl] = {}
        self._transfers = 0
        self._idle_timer: asyncio.TimerHandle | None = None
        self._closing: set[asyncio.Task[None]] = set()

    @contextmanager
    def use(self, key: Hashable) -> Iterator[AsyncCurl]:
        if key not in self._open:
            with warnings.catch_warnings(action="ignore"):  # on Windows, about the selector thread that it starts
                self._open[key] = AsyncCurl()
            self._open[key].setopt(CurlMOpt.MAXCONNECTS, IDLE_CONNECTIONS)  # type: ignore[no-untyped-call]
        if self._idle_timer:
            self._idle_timer.cancel()
        self._transfers += 1
        try:
            yield self._open[key]
        finally:
            self._transfers -= 1
            if self._open and not self._transfers:
                self._idle_timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._close_all)

    def is_open(self, pool: AsyncCurl) -> bool:
        return pool in self._open.values()

    async def aclose(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        self._close_all()
        await asyncio.gather(*self._closing)

    def _close_all(self) -> None:
        while self._open:
            closing = asyncio.create_task(self._open.popitem()[1].close())  # type: ignore[no-untyped-call]
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
