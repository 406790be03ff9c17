"""`read=N`: fetches the top hits together, and puts their best passages in place of their snippets."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from typing import Any

from quoth import progress
from quoth.document import Document, one_line
from quoth.errors import QuothError, UsageError
from quoth.offload import offload
from quoth.reading.across import answers_across
from quoth.searching.results import Hit, Results

MAX_PAGES = 5
BUDGET = 8000
# The most of the budget that titles, URLs and snippets may take.
LISTING_SHARE = 0.5
# A page that has not come by then gets a replacement, which it may still beat.
SLOW_SECONDS = 2.5
# With some pages in hand, the rest are not waited for longer than this.
MAX_WAIT_SECONDS = 5
# Failing pages are not replaced for ever.
MAX_REPLACEMENTS = 5

Load = Callable[[str], Coroutine[Any, Any, Document]]


def check_count(read: object) -> None:
    if not isinstance(read, int) or not 0 <= read <= MAX_PAGES:
        raise UsageError(f"read must be a whole number from 0 to {MAX_PAGES}: how many of the top pages to read")


async def with_passages(results: Results, count: int, load: Load, deadline: float) -> Results:
    progress.report(f"Reading the top {min(count, len(results.hits))} pages")
    candidates = (*results.hits, *results.spare)
    outcomes = await _load_enough([hit.url for hit in candidates[: count + MAX_REPLACEMENTS]], count, load, deadline)
    documents = {url: outcome for url, outcome in outcomes.items() if isinstance(outcome, Document)}
    hits = [_noted(hit, outcomes.get(hit.url)) for hit in candidates if hit in results.hits or hit.url in documents]
    results = _shortened(replace(results, hits=tuple(hits), spare=()), set(outcomes))
    documents = {hit.url: documents[hit.url] for hit in results.hits if hit.url in documents}
    if not documents:
        return results
    # A page that gets passages gives up its snippet, but which will is not known yet.
    room = BUDGET - len(str(results)) + sum(len(hit.snippet) for hit in results.hits if hit.url in documents)
    while True:
        ranking = partial(answers_across, list(documents.values()), results.query, room)
        answers = await offload(ranking, *documents.values())
        excerpts = {url: answer.text for url, answer in zip(documents, answers, strict=True)}
        filled = replace(results, hits=tuple(replace(hit, passages=excerpts.get(hit.url, "")) for hit in results.hits))
        if (excess := len(str(filled)) - BUDGET) <= 0 or room <= 0:
            return filled
        room -= excess + 50


async def _load_enough(urls: list[str], count: int, load: Load, deadline: float) -> dict[str, Document | str]:
    """For each page that was tried: the page, or why it is missing."""
    began = time.monotonic()
    waiting = iter(urls)
    running: dict[asyncio.Task[Document], tuple[str, float]] = {}
    outcomes: dict[str, Document | str] = {}
    loaded = 0
    try:
        while loaded < count:
            now = time.monotonic()
            slow_moments = [since + SLOW_SECONDS for _, since in running.values() if now < since + SLOW_SECONDS]
            end = min(deadline, began + MAX_WAIT_SECONDS) if loaded else deadline
            if now < end and loaded + len(slow_moments) < count and (url := next(waiting, None)):
                running[asyncio.create_task(load(url))] = (url, now)
                continue
            if not running or now >= end:
                break
            done, _ = await asyncio.wait(
                running, timeout=min([end, *slow_moments]) - now, return_when="FIRST_COMPLETED"
            )
            for task in done:
                url, _ = running.pop(task)
                try:
                    outcomes[url] = task.result()
                    loaded += 1
                except QuothError as error:
                    outcomes[url] = error.cause
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
    # A replacement that turned out not to be needed was not slow.
    last_read = max((urls.index(url) for url in outcomes), default=0)
    slow = [url for url, _ in running.values() if loaded < count or urls.index(url) < last_read]
    outcomes |= dict.fromkeys(slow, "the page was too slow")
    return {url: outcomes[url] for url in urls if url in outcomes}


def _noted(hit: Hit, outcome: Document | str | None) -> Hit:
    if isinstance(outcome, Document):
        return replace(hit, note=one_line(" ".join(outcome.notes), 200))
    return replace(hit, note=f"Not read: {one_line(outcome, 160)}.") if outcome else hit


def _shortened(results: Results, tried: set[str]) -> Results:
    """Makes room for passages: the lowest hits lose their snippets first, and then their place."""
    hits = list(results.hits)

    def is_too_long() -> bool:
        return len(str(replace(results, hits=tuple(hits)))) > BUDGET * LISTING_SHARE

    for index in reversed(range(len(hits))):
        if hits[index].url not in tried and is_too_long():
            hits[index] = replace(hits[index], snippet="")
    while len(hits) > 1 and is_too_long() and hits[-1].url not in tried:
        hits.pop()
    while len(hits) > 1 and is_too_long():  # with URLs of a thousand characters
        hits.remove(max(hits, key=lambda hit: len(str(hit))))
    left_out = len(results.hits) - len(hits)
    notes = (f"{left_out} more hits did not fit. Search without read for them.",) if left_out else ()
    return replace(results, hits=tuple(hits), notes=results.notes + notes)
