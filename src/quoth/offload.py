"""Keeps work on long documents off the event loop."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from quoth.document import Document

T = TypeVar("T")

# Work is estimated in characters. A query takes up to 0.4 µs for each, and a block costs as much as this many.
BLOCK_COST = 80
# Up to this, work holds the event loop for some 40 ms at worst.
QUICK_COST = 100_000
# From this on, an index takes tens of megabytes, so only one is made at a time.
HUGE_COST = 2_000_000


async def offload(work: Callable[[], T], *documents: Document) -> T:
    """Runs `work` at once if the documents are short, and otherwise in a thread."""
    cost = sum(BLOCK_COST * len(document.blocks) for document in documents)
    if cost < HUGE_COST:
        cost += sum(document.size for document in documents)
    if cost < QUICK_COST:
        return work()
    executor = _single_thread(os.getpid()) if cost >= HUGE_COST else None
    return await asyncio.get_running_loop().run_in_executor(executor, work)


@cache
def _single_thread(pid: int) -> ThreadPoolExecutor:
    """One to a process: a fork has its parent's executor, but not its thread."""
    return ThreadPoolExecutor(1, "quoth-reading")
