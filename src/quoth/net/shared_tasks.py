"""Equal requests in flight share one download."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class SharedTasks(Generic[T]):
    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[T]] = {}
        self._waiters: Counter[Hashable] = Counter()

    async def share(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The work goes on while anyone waits for it, and is cancelled when the last one leaves."""
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())
        task = self._tasks[key]
        self._waiters[key] += 1
        try:
            return await asyncio.shield(task)
        finally:
            self._waiters[key] -= 1
            if not self._waiters[key]:
                del self._tasks[key], self._waiters[key]
                if task.cancel():
                    # So that its sockets, workers and browser are gone when the call is.
                    await asyncio.gather(task, return_exceptions=True)
