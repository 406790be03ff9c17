"""Asks a few engines, adds the next when one fails or is slow, and stops when there is enough."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable, Iterable
from dataclasses import replace
from typing import NamedTuple

from quoth.searching.attempts import Attempt, possible_decoys, unanswered
from quoth.searching.engine import Engine
from quoth.searching.fusion import distinct_pages
from quoth.searching.lineup import Lineup
from quoth.searching.outcome import State
from quoth.searching.query import Query

# A healthy engine has answered by then, so the next is asked too. Services fetch and rank text, and take longer.
PAGE_SECONDS, HOSTED_SECONDS, CONFIGURED_SECONDS = 1.5, 3.0, 4.0
# With no hit after half of the time, or after this long, all the engines that are left are asked at once.
LAST_CALL_SECONDS = 7.5
RETRY_SECONDS = 0.2
# How long to wait for the engines that were asked: with enough hits, with some, and with only a doubtful answer.
ENOUGH_SECONDS, SOME_SECONDS, DOUBTFUL_SECONDS = 0.1, 2.0, 4.0
# Pages hold seven hits or more, so a shorter one is the last.
FULL_PAGE = 7
# One index may simply not have the page.
EMPTY_INDEXES = 2


class _Call(NamedTuple):
    engine: Engine
    query: Query
    began: float
    is_retry: bool

    @property
    def slow_at(self) -> float:
        if self.engine.setting:
            return self.began + CONFIGURED_SECONDS
        return self.began + (HOSTED_SECONDS if self.engine.is_hosted else PAGE_SECONDS)


class Race:
    """One search. Each request is added to `attempts` as it ends."""

    def __init__(
        self,
        ask: Callable[[Engine, Query], Awaitable[Attempt]],
        lineup: Lineup,
        query: Query,
        deadline: float,
        attempts: list[Attempt],
    ) -> None:
        self._attempts = attempts
        self._ask = ask
        self._query = query
        self._began = time.monotonic()
        self._deadline = self._stop_at = deadline
        self._last_call_at = self._began + min((deadline - self._began) / 2, LAST_CALL_SECONDS)
        self._primaries, self._reserves, self._width = list(lineup.primaries), list(lineup.reserves), lineup.width
        self._running: dict[asyncio.Task[Attempt], _Call] = {}
        self._answers: list[Attempt] = []
        """From general engines."""
        self._pages: set[Hashable] = set()
        """What they found, but for possible decoys."""
        self._with_next_page: list[Attempt] = []

    async def run(self) -> None:
        try:
            while (now := time.monotonic()) < self._stop_at:
                while not self._is_settled() and self._start_next(now):
                    pass
                if not self._running:
                    break
                self._limit_the_wait(now)
                pause = self._next_moment(now) - now
                done, _ = await asyncio.wait(self._running, timeout=pause, return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    self._record(self._running.pop(task), task.result())
        finally:
            await self._cancel_running()

    def _start_next(self, now: float) -> bool:
        """Starts one request, if one is due."""
        active = [call.engine for call in self._running.values() if self._is_active(call, now)]
        if any(engine.setting for engine in active):
            return False
        taken = {*active, *(answer.engine for answer in self._answers)}
        if engine := self._pick((engine for engine in self._primaries if self._has_room(engine, taken)), taken):
            return self._start(engine, self._query)
        is_idle = not any(engine.general for engine in active)
        if self._with_next_page and (is_idle or now >= self._began + PAGE_SECONDS):
            last = self._with_next_page.pop(0)
            return self._start(last.engine, replace(last.query, page=last.query.page + 1))
        if not self._pages and (is_idle or now >= self._last_call_at):
            engine = self._pick(self._primaries, taken) or self._pick(self._reserves)
        elif is_idle and any(map(_was_filtered, self._answers)):
            engine = self._pick(self._primaries, taken)
        return engine is not None and self._start(engine, self._query)

    @staticmethod
    def _is_active(call: _Call, now: float) -> bool:
        """Whether the search still counts on it."""
        return now < call.slow_at and (not call.is_retry or bool(call.engine.setting))

    def _has_room(self, engine: Engine, taken: set[Engine]) -> bool:
        return sum(other.is_hosted == engine.is_hosted for other in taken) < (1 if engine.is_hosted else self._width)

    def _pick(self, engines: Iterable[Engine], taken: Iterable[Engine] = ()) -> Engine | None:
        """The first from an index not yet taken. Never a second paid one while the first may be charging."""
        charged = (attempt.engine for attempt in self._attempts if attempt.outcome.answered or attempt.outcome.hits)
        is_paying = any(engine.paid for engine in (*charged, *(call.engine for call in self._running.values())))
        indexes = {engine.index for engine in taken}
        candidates = [engine for engine in engines if not (engine.paid and is_paying)]
        if not indexes:
            return next(iter(candidates), None)
        return min(candidates, key=lambda engine: (not engine.general, engine.index in indexes), default=None)

    def _start(self, engine: Engine, query: Query, *, is_retry: bool = False) -> bool:
        async def call() -> Attempt:
            await asyncio.sleep(RETRY_SECONDS if is_retry else 0)
            return await self._ask(engine, query)

        for waiting in (self._primaries, self._reserves):
            if engine in waiting:
                waiting.remove(engine)
        self._running[asyncio.create_task(call())] = _Call(engine, query, time.monotonic(), is_retry)
        return True

    def _record(self, call: _Call, attempt: Attempt) -> None:
        self._attempts.append(attempt)
        if attempt.outcome.is_transient and not call.is_retry and not self._is_settled():
            self._start(call.engine, call.query, is_retry=True)
        if attempt.outcome.answered and attempt.engine.general:
            if self._may_have_next_page(attempt):
                self._with_next_page.append(attempt)
            self._answers.append(attempt)
        if attempt.hits:
            found = distinct_pages(hit for answer in self._answers for hit in answer.hits)
            self._pages = found - possible_decoys(self._attempts)

    def _may_have_next_page(self, answer: Attempt) -> bool:
        if answer.query.page + 1 >= answer.engine.pages or answer.suspects:
            return False
        earlier = (hit for old in self._answers if old.engine is answer.engine for hit in old.outcome.hits)
        return len(distinct_pages(answer.outcome.hits) - distinct_pages(earlier)) >= FULL_PAGE

    def _is_settled(self) -> bool:
        if len(self._pages) >= self._query.count:
            return True
        if not self._pages and any(answer.hits for answer in self._answers):
            return False  # possible decoys, which a second engine must judge
        # The user's own choice has said all that it has.
        if not self._with_next_page and any(
            answer.engine.setting and not _was_filtered(answer) for answer in self._answers
        ):
            return True
        empty = {answer.engine.index for answer in self._answers if answer.outcome.state is State.EMPTY}
        return not self._pages and len(empty) >= EMPTY_INDEXES

    def _limit_the_wait(self, now: float) -> None:
        """The more is in hand, the less it is worth waiting for the engines that are still running."""
        all_slow_at = max(call.slow_at for call in self._running.values())
        if self._is_settled():
            stop_at = now + ENOUGH_SECONDS if self._pages else all_slow_at
        elif self._pages:
            stop_at = max(now + SOME_SECONDS, all_slow_at)
        elif (self._answers or any(attempt.hits for attempt in self._attempts)) and not (
            self._primaries or self._reserves
        ):
            stop_at = now + DOUBTFUL_SECONDS
        else:
            return
        self._stop_at = min(self._stop_at, stop_at)

    def _next_moment(self, now: float) -> float:
        """When there may be something to do though no engine has answered."""
        moments = (self._last_call_at, self._began + PAGE_SECONDS, *(call.slow_at for call in self._running.values()))
        return min([self._stop_at, *(moment for moment in moments if moment > now)])

    async def _cancel_running(self) -> None:
        now = time.monotonic()
        for task, call in self._running.items():
            task.cancel()
            late = now >= min(call.slow_at, self._deadline)
            if late or not call.is_retry:
                self._attempts.append(unanswered(call.engine, call.query, now - call.began, late=late))
        await asyncio.gather(*self._running, return_exceptions=True)


def _was_filtered(answer: Attempt) -> bool:
    return len(answer.hits) < len(answer.outcome.hits)
