"""Bounds the bytes that all calls together hold, from the download until the answer is made.

Bodies are small, medium or large. Small ones never wait, and medium ones never wait behind large ones.
"""

import asyncio
import sys
from typing import Self

from quoth.byte_semaphore import ByteSemaphore
from quoth.errors import Busy

MIB = 1024 * 1024
# Nineteen pages in twenty are smaller.
SMALL_BODY = MIB // 2
MEDIUM_BODY = 2 * MIB
ALL_MEDIUM_BODIES = 32 * MIB
ALL_LARGE_BODIES = 48 * MIB
# No body counts for more, so that the slow download of one book leaves room for a page beside it.
LARGEST_CHARGE = 32 * MIB


class NoRoom(Exception):
    """A download was dropped for want of memory. It needs up to `size` bytes."""

    def __init__(self, size: int) -> None:
        self.size = size


class MemoryLimit:
    def __init__(self) -> None:
        self.medium = ByteSemaphore(ALL_MEDIUM_BODIES)
        self.large = ByteSemaphore(ALL_LARGE_BODIES)


class Reservation:
    """Room for the largest body of one call. It is given back when the last `with` block on it ends."""

    def __init__(self, limit: MemoryLimit) -> None:
        self._limit = limit
        self._semaphore: ByteSemaphore | None = None
        self._held = 0
        self._users = 0
        self._waiting = asyncio.Lock()  # A page's frames are downloaded together.
        self._has_waited = False

    def __enter__(self) -> Self:
        self._users += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._users -= 1
        if not self._users:
            self._release()

    def raise_if_crowded(self) -> None:
        """After a time-out: if other calls' large bodies have cost this one time, that is its cause."""
        if self._has_waited or (self._semaphore and self._semaphore.has_waiters):
            raise Busy("quoth is busy with other large pages", "Try again in a minute.") from None

    @property
    def ceiling(self) -> int:
        """A size above which `try_cover` would fail now."""
        large = self._limit.large
        room = large.free + self._held if large is self._semaphore else 0 if large.has_waiters else large.free
        return sys.maxsize if room >= LARGEST_CHARGE else max(room, MEDIUM_BODY)

    def try_cover(self, size: int) -> bool:
        size = min(size, LARGEST_CHARGE)
        if size <= max(self._held, SMALL_BODY):
            return True
        semaphore = self._semaphore_for(size)
        if semaphore is self._semaphore:  # A download that is under way goes before those that wait.
            if not semaphore.try_acquire(size - self._held):
                return False
        elif not semaphore.has_waiters and semaphore.try_acquire(size):
            self._release()
        else:
            return False
        self._semaphore, self._held = semaphore, size
        return True

    async def cover(self, size: int) -> None:
        """Waits with nothing held, so that two calls never wait for each other."""
        async with self._waiting:
            if self.try_cover(size):
                return
            self._release()
            self._has_waited = True
            size, semaphore = min(size, LARGEST_CHARGE), self._semaphore_for(size)
            await semaphore.acquire(size)
            self._release()
            self._semaphore, self._held = semaphore, size

    def _semaphore_for(self, size: int) -> ByteSemaphore:
        return self._limit.medium if size <= MEDIUM_BODY else self._limit.large

    def _release(self) -> None:
        if self._semaphore:
            self._semaphore.release(self._held)
        self._semaphore, self._held = None, 0
