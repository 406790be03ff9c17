"""Asks a few engines, adds the next when one fails or is slow, and stops when there is enough."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from quoth.searching.asking import Attempt, unanswered
from quoth.searching.engine import Engine
from quoth.searching.fusion import distinct_pages
from quoth.searching.lineup import Lineup
from quoth.searching.query import Query
from quoth.searching.reply import State

# So many engines at once: one may be blocked and one may hang, and still nobody waits.
WIDTH = 3
# A healthy engine has answered by then, so a slower one gives up its place, though not its chance.
SLOW_SECONDS = 0.9
# The same for an engine that the user set up. These gather from others, and take longer.
FIRST_CHOICE_SLOW_SECONDS = 4.0
# How long the regulars have, once all are asked, before the reserves are.
RESERVE_SECONDS = 3.0
RETRY_SECONDS = 0.2
# How long to go on: with enough hits, for a second opinion; with some; and with only an empty or narrow answer.
GRACE_SECONDS, SOME_SECONDS, WEAK_SECONDS = 0.1, 2.0, 4.0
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
        return self.began + (FIRST_CHOICE_SLOW_SECONDS if self.engine.setting else SLOW_SECONDS)


class Race:
    """One search. Each request's outcome is added to `attempts` as it ends."""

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
        self._waiting, self._reserves = list(lineup.regulars), list(lineup.reserves)
        self._running: dict[asyncio.Task[Attempt], _Call] = {}
        self._answers: list[Attempt] = []
        """From general engines."""
        self._pages: set[Hashable] = set()
        self._with_more: list[Attempt] = []

    async def run(self) -> None:
        try:
            while (now := time.monotonic()) < self._stop_at:
                self._start_more(now)
                if not self._running:
                    break
                pause = self._next_moment(now) - now
                done, _ = await asyncio.wait(self._running, timeout=pause, return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    self._take(self._running.pop(task), task.result())
        finally:
            await self._cancel_the_rest()

    def _start_more(self, now: float) -> None:
        if self._is_settled():
            return
        if not self._pages and self._reserves_are_due(now):
            self._waiting += self._reserves
            self._reserves = []
        while True:
            active = [call.engine for call in self._running.values() if self._holds_a_place(call, now)]
            answered = {answer.engine for answer in self._answers}
            if any(engine.setting for engine in active):
                return
            if len({*active, *answered}) < WIDTH and (engine := self._next_engine([*active, *answered])):
                self._start(engine, self._query)
            elif not (self._answers and self._fill_up(active, now)):
                return

    def _fill_up(self, active: list[Engine], now: float) -> bool:
        """The list is short though engines have answered: ask for one more page, if there may be one worth having."""
        if self._with_more and (not active or now >= self._began + SLOW_SECONDS):
            last = self._with_more.pop(0)
            self._start(last.engine, replace(last.query, page=last.query.page + 1))
            return True
        if not active and any(map(_was_filtered, self._answers)) and (engine := self._next_engine([])):
            self._start(engine, self._query)
            return True
        return False

    @staticmethod
    def _holds_a_place(call: _Call, now: float) -> bool:
        return now < call.slow_at and (not call.is_retry or bool(call.engine.setting))

    def _reserves_are_due(self, now: float) -> bool:
        general = [call for call in self._running.values() if call.engine.general]
        return not any(engine.general for engine in self._waiting) and all(
            now >= call.began + RESERVE_SECONDS for call in general
        )

    def _next_engine(self, busy: list[Engine]) -> Engine | None:
        """The first from an index that is not yet heard. Never a second paid one while the first may be charging."""
        answered = (answer.engine for answer in self._answers)
        paying = any(engine.paid for engine in (*answered, *(call.engine for call in self._running.values())))
        indexes = {engine.index for engine in busy}
        candidates = [engine for engine in self._waiting if not (engine.paid and paying)]
        engine = min(candidates, key=lambda engine: (not engine.general, engine.index in indexes), default=None)
        if engine:
            self._waiting.remove(engine)
        return engine

    def _start(self, engine: Engine, query: Query, *, is_retry: bool = False) -> None:
        async def call() -> Attempt:
            await asyncio.sleep(RETRY_SECONDS if is_retry else 0)
            return await self._ask(engine, query)

        self._running[asyncio.create_task(call())] = _Call(engine, query, time.monotonic(), is_retry)

    def _take(self, call: _Call, attempt: Attempt) -> None:
        self._attempts.append(attempt)
        if attempt.may_pass and not call.is_retry and not self._is_settled():
            self._start(call.engine, call.query, is_retry=True)
        if attempt.reply.answered and attempt.engine.general:
            self._note_answer(attempt)
        if self._is_settled():
            self._stop_within(GRACE_SECONDS if self._pages else SLOW_SECONDS)
        elif self._pages:
            self._stop_within(SOME_SECONDS)
        elif self._answers or attempt.hits:
            self._stop_within(WEAK_SECONDS)

    def _note_answer(self, answer: Attempt) -> None:
        earlier = distinct_pages(hit for old in self._answers if old.engine is answer.engine for hit in old.reply.hits)
        if (
            len(distinct_pages(answer.reply.hits) - earlier) >= FULL_PAGE
            and answer.query.page + 1 < answer.engine.pages
        ):
            self._with_more.append(answer)
        self._answers.append(answer)
        self._pages |= distinct_pages(answer.hits)

    def _is_settled(self) -> bool:
        if len(self._pages) >= self._query.count:
            return True
        # The user's own choice has said all that it has.
        if not self._with_more and any(answer.engine.setting and not _was_filtered(answer) for answer in self._answers):
            return True
        empty = {answer.engine.index for answer in self._answers if answer.reply.state is State.EMPTY}
        return not self._pages and len(empty) >= EMPTY_INDEXES

    def _stop_within(self, seconds: float) -> None:
        self._stop_at = min(self._stop_at, time.monotonic() + seconds)

    def _next_moment(self, now: float) -> float:
        """When there may be something to do though no engine has answered."""
        moments = (moment for call in self._running.values() for moment in (call.slow_at, call.began + RESERVE_SECONDS))
        return min([self._stop_at, *(moment for moment in moments if moment > now)])

    async def _cancel_the_rest(self) -> None:
        now = time.monotonic()
        for task, call in self._running.items():
            task.cancel()
            late = now >= min(call.slow_at, self._deadline)
            if late or not call.is_retry:
                self._attempts.append(unanswered(call.engine, call.query, now - call.began, late=late))
        await asyncio.gather(*self._running, return_exceptions=True)


def _was_filtered(answer: Attempt) -> bool:
    return len(answer.hits) < len(answer.reply.hits)
