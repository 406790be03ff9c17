"""The blocking twins of `Web`'s methods. They run in a loop of their own, so they also work inside a running one."""

import asyncio
import atexit
import os
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, wait
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from quoth.errors import UsageError
from quoth.reading import Page
from quoth.settings import Settings
from quoth.web import Web

if TYPE_CHECKING:
    from quoth.searching import Results

T = TypeVar("T")

# A program has one set of settings, or a few; each has its connections and its cache kept warm.
KEPT_WEBS = 4
CLOSING_SECONDS = 5


def search(
    query: str,
    max_results: int | None = None,
    recency: str | None = None,
    site: str | None = None,
    read: int = 0,
    *,
    settings: Settings | None = None,
) -> "Results":
    """`Web.search`, blocking."""
    return _wait(submit(settings, lambda web: web.search(query, max_results, recency, site, read)))


def fetch(
    url: str,
    query: str | None = None,
    start: int = 0,
    max_chars: int | None = None,
    raw: bool = False,
    follow: bool = False,
    *,
    fresh: bool = False,
    settings: Settings | None = None,
) -> Page:
    """`Web.fetch`, blocking."""
    return _wait(submit(settings, lambda web: web.fetch(url, query, start, max_chars, raw, follow, fresh=fresh)))


def submit(settings: Settings | None, call: Callable[[Web], Awaitable[T]]) -> Future[T]:
    """Start a call on a `Web` that lives as long as the process, for callers with no place to close one."""
    background = _background(os.getpid())
    return asyncio.run_coroutine_threadsafe(background.run(settings or Settings(), call), background.loop)


def _wait(future: Future[T]) -> T:
    try:
        return future.result()
    except RuntimeError as error:
        if threading.main_thread().is_alive():
            raise
        raise UsageError(
            "Python's thread pools stopped when the main thread ended", "Join this thread from the main one."
        ) from error
    finally:
        future.cancel()  # so that Ctrl-C stops the request itself


class _Background:
    def __init__(self) -> None:
        self.loop = asyncio.SelectorEventLoop()
        self._webs: dict[object, Web] = {}
        self._calls: list[Web] = []
        self._pid = os.getpid()
        threading.Thread(target=self.loop.run_forever, name="quoth", daemon=True).start()
        atexit.register(self._stop)

    async def run(self, settings: Settings, call: Callable[[Web], Awaitable[T]]) -> T:
        key = (settings, *(os.environ[name] for name in os.environ if name.upper().endswith("_PROXY")))
        web = self._webs.pop(key) if key in self._webs else Web(settings)
        self._webs[key] = web  # now the most recent
        self._calls.append(web)
        try:
            return await call(web)
        finally:
            self._calls.remove(web)
            oldest = next(iter(self._webs))
            if len(self._webs) > KEPT_WEBS and self._webs[oldest] not in self._calls:
                await self._webs.pop(oldest).aclose()

    def _stop(self) -> None:
        """Pending writes to the store finish by themselves, and workers end with the process."""

        async def cancel_all() -> None:
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)

        if os.getpid() == self._pid:  # a fork has this object, but not its thread
            wait([asyncio.run_coroutine_threadsafe(cancel_all(), self.loop)], CLOSING_SECONDS)


@cache
def _background(pid: int) -> _Background:
    return _Background()
