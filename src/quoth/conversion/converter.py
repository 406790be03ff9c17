"""Where a conversion runs: here if that is safe and quick, and otherwise in a worker."""

import os
import threading
import time
from contextlib import suppress
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from quoth.conversion import formats
from quoth.conversion.source import Source, count_tags
from quoth.document import Document, visible
from quoth.errors import TooLarge, UsageError

if TYPE_CHECKING:
    import asyncio

    from quoth.byte_semaphore import ByteSemaphore
    from quoth.conversion.workers.pool import Pool

TIME_LIMIT = 120.0  # Seconds for a blocking call, which has no deadline of its own: thousands of pages.
# Work is estimated in tags, each of which takes up to 15 µs. A line of another format costs as much, and so do
# this many bytes. Costlier text leaves the event loop for a thread.
QUICK_COST = 4000
PAGE_BYTES_PER_TAG, FILE_BYTES_PER_TAG = 64, 16
# From these sizes in bytes, a worker is worth its start: it can be stopped, and it gives its memory back.
LARGE_PAGE = 4_000_000
LARGE_FILE = 500_000
MANY_TAGS = 60_000  # A page costs by its tags, and a small one can be all tags.
# A parser needs ten times its input or more, so the large files that are converted at once are bounded in bytes.
ALL_LARGE_FILES, LARGEST_CHARGE = 24 << 20, 16 << 20
MOST_CPUS = 4  # One event loop cannot feed more, and each worker costs memory.
CROWDED_SECONDS = 0.3  # Of pages waiting on each other, before workers are worth their start.
CALM_SECONDS = 1.0  # Without such waiting, after which pages are converted here again.
LAST_PAGE = 999_999_999

_PAGE_READER = "quoth.conversion.webpage"


def convert(
    data: bytes, content_type: str | None = None, url: str | None = None, *, pages: range | None = None, part: str = ""
) -> Document:
    """Turn the bytes of a page or file into a `Document`, with no network.

    The bytes decide the format; `content_type` and the extension of `url` are hints. `pages` picks pages of a PDF,
    counted from 1. `part` is a fragment that picks a file in an archive, or pages: `docs/a.txt`, `page=3`.
    Raises `Unreadable` if there is nothing to read.
    """
    source, format_ = _prepare(data, content_type, url, part if pages is None else _page_part(pages))
    if not format_.native:
        return formats.read(source, format_)
    with _shared_pool(os.getpid()).running(source) as result:
        try:
            return result.result(TIME_LIMIT)
        except TimeoutError:
            raise TooLarge(f"The file was not read within {TIME_LIMIT:.0f} seconds", "Ask for fewer pages.") from None


@cache
def preload_page_reader() -> None:
    """Imports the reader of HTML in a thread. That takes about as long as a site does to answer."""
    thread = threading.Thread(target=import_module, args=(_PAGE_READER,), name="quoth-preload", daemon=False)
    with suppress(RuntimeError):  # Python may refuse a thread once the main one has ended.
        thread.start()
        if hasattr(os, "register_at_fork"):  # A child would wait for ever for an import that was under way.
            os.register_at_fork(before=thread.join)


class Converter:
    """`convert` for an event loop. Cancelling a call kills the worker that runs it."""

    def __init__(self) -> None:
        self._pages_in_progress = 0
        self._crowded_for = 0.0
        self._crowded_at = float("-inf")

    async def convert(
        self, data: bytes, content_type: str | None = None, url: str | None = None, *, part: str = ""
    ) -> Document:
        source, format_ = _prepare(data, content_type, url, part)
        if _is_large(source, format_):
            async with self._large_bytes.holding(min(len(source.data), LARGEST_CHARGE)), self._large_turns:
                return await _run(self._file_workers, source)
        if format_.native:
            return await _run(self._file_workers, source)
        self._pages_in_progress += 1
        try:
            return await self._convert_page(source, format_)
        finally:
            self._pages_in_progress -= 1

    async def aclose(self) -> None:
        import asyncio

        for name in ("_file_workers", "_page_workers"):
            if pool := vars(self).get(name):
                await asyncio.to_thread(pool.close)

    async def _convert_page(self, source: Source, format_: formats.Format) -> Document:
        import asyncio

        await asyncio.sleep(0)  # Lets the pages that arrived together be counted.
        crowded = self._pages_in_progress > 1 and _cpus() > 1 and not format_.signature
        if time.monotonic() - self._crowded_at > CALM_SECONDS:
            self._crowded_for = 0.0
        if crowded:
            self._crowded_at = time.monotonic()
        if crowded and self._crowded_for > CROWDED_SECONDS:
            self._page_workers.warm_up()
            if self._page_workers.is_warm:
                return await _run(self._page_workers, source)
        if not _is_quick(source, format_):
            async with self._thread_turn:
                began = time.monotonic()
                document = await asyncio.to_thread(formats.read, source, format_)
                self._crowded_for += time.monotonic() - began if crowded else 0.0
                return document
        async with self._page_turn:
            await asyncio.sleep(0)  # One page to a turn of the loop, so that timers and sockets are served between.
            began = time.monotonic()
            document = formats.read(source, format_)
            self._crowded_for += time.monotonic() - began if crowded else 0.0
            return document

    @cached_property
    def _file_workers(self) -> "Pool":
        return _file_pool()

    @cached_property
    def _page_workers(self) -> "Pool":
        """Apart from those for files, so that a page never waits behind a book."""
        from quoth.conversion.workers.pool import Pool

        return Pool(_cpus(), preload=_PAGE_READER)

    @cached_property
    def _large_turns(self) -> "asyncio.Semaphore":
        """Large files get half of the file workers, which leaves the rest for small ones."""
        import asyncio

        return asyncio.Semaphore(_cpus())

    @cached_property
    def _large_bytes(self) -> "ByteSemaphore":
        from quoth.byte_semaphore import ByteSemaphore

        return ByteSemaphore(ALL_LARGE_FILES)

    @cached_property
    def _thread_turn(self) -> "asyncio.Lock":
        """A second thread would gain nothing, and take more of the interpreter from the event loop."""
        import asyncio

        return asyncio.Lock()

    @cached_property
    def _page_turn(self) -> "asyncio.Lock":
        import asyncio

        return asyncio.Lock()


async def _run(pool: "Pool", source: Source) -> Document:
    import asyncio

    with pool.running(source) as result:
        return await asyncio.wrap_future(result)


def _is_quick(source: Source, format_: formats.Format) -> bool:
    data = source.data
    if format_.signature:
        return True
    if format_ is formats.HTML:
        return count_tags(data) + len(data) // PAGE_BYTES_PER_TAG < QUICK_COST
    return count_tags(data) + data.count(b"\n") + len(data) // FILE_BYTES_PER_TAG < QUICK_COST


def _is_large(source: Source, format_: formats.Format) -> bool:
    if format_.signature and not format_.native:  # An image is only measured.
        return False
    if format_ is formats.HTML:
        return len(source.data) >= LARGE_PAGE or count_tags(source.data) >= MANY_TAGS
    return len(source.data) >= LARGE_FILE


def _prepare(data: bytes, content_type: str | None, url: str | None, part: str) -> tuple[Source, formats.Format]:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise UsageError(f"data must be bytes, not {type(data).__name__}", "Pass a file's content, or encode the text.")
    source = Source(bytes(data), content_type and visible(content_type), url and visible(url), visible(part))
    format_ = formats.identify(source)
    if format_.native:
        formats.within_limit(source, format_.limit)  # Refused here, before it is copied to a worker.
    return source, format_


def _page_part(pages: range) -> str:
    if not (isinstance(pages, range) and pages and pages.step == 1 and pages.start >= 1):
        raise UsageError("The pages must be a run that counts up from 1 or more, such as #page=3-5 or range(3, 6)")
    return f"page={min(pages[0], LAST_PAGE)}-{min(pages[-1], LAST_PAGE)}"


@cache
def _cpus() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_CPUS)


def _file_pool() -> "Pool":
    from quoth.conversion.workers.pool import Pool

    return Pool(2 * _cpus())


@cache
def _shared_pool(pid: int) -> "Pool":
    """One to a process: a fork has its parent's pool, but not the threads that run it."""
    return _file_pool()
