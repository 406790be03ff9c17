"""A semaphore that counts bytes, so that large jobs wait for memory in the order of their arrival."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class ByteSemaphore:
    def __init__(self, size: int) -> None:
        self.free = size
        self._waiting: deque[tuple[int, asyncio.Future[None]]] = deque()

    @property
    def has_waiters(self) -> bool:
        return bool(self._waiting)

    def try_acquire(self, size: int) -> bool:
        """Without regard to those who wait."""
        if size > self.free:
            return False
        self.free -= size
        return True

    async def acquire(self, size: int) -> None:
        if not self._waiting and self.try_acquire(size):
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append((size, turn))
        try:
            await turn
        except asyncio.CancelledError:
            self.release(0 if turn.cancelled() else size)  # Those behind it may fit now.
            raise

    def release(self, size: int) -> None:
        self.free += size
        while self._waiting:
            wanted, turn = self._waiting[0]
            if not turn.cancelled():
                if not self.try_acquire(wanted):
                    return
                turn.set_result(None)
            self._waiting.popleft()

    @asynccontextmanager
    async def holding(self, size: int) -> AsyncIterator[None]:
        await self.acquire(size)
        try:
            yield
        finally:
            self.release(size)
