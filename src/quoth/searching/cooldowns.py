"""Cool-downs: which engines to leave alone for a while. They live in the store, so processes share them."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec

from quoth.searching.attempts import Attempt
from quoth.searching.engine import DAY, HOUR, Engine
from quoth.searching.outcome import Outcome, State
from quoth.searching.store_keys import engine_key
from quoth.store import Store

# After a first failure. Each further one in a row doubles the time.
FIRST_SECONDS = {
    State.BLOCKED: 300,
    State.REFUSED: 300,
    State.RATE_LIMITED: 120,
    State.UNREACHABLE: 120,
    State.NOT_UNDERSTOOD: 60,
    State.SERVER_ERROR: 30,
    State.TIMED_OUT: 30,
}
# Paid plans limit calls by the second.
PAID_RATE_SECONDS = 2
MAX_SECONDS = HOUR
# For a wait that the engine itself names. Allowances are by the day at most.
MAX_ASKED_SECONDS = DAY


class Cooldown(msgspec.Struct, frozen=True):
    until: float
    """By `time.time`."""
    failures: int
    detail: str
    state: State = State.BLOCKED
    is_strict: bool = False
    """Whether the engine is left alone even when no other answers."""

    @property
    def remaining(self) -> float:
        return max(0, self.until - time.time())

    def as_outcome(self) -> Outcome:
        return Outcome(self.state, cause=self.detail, wait=self.remaining)


class Cooldowns:
    def __init__(self, store: Store, proxy: str | None) -> None:
        self._store = store
        self._proxy = proxy

    async def load(self, engines: Sequence[Engine]) -> dict[str, Cooldown]:
        """By name, for each engine that failed when it was last asked."""
        values = await asyncio.gather(*(self._store.get(self._key(engine)) for engine in engines))
        known = {}
        for engine, value in zip(engines, values, strict=True):
            with suppress(ValueError):
                known[engine.name] = msgspec.json.decode(value or b"", type=Cooldown)
        return known

    async def update(self, attempts: Sequence[Attempt], known: Mapping[str, Cooldown]) -> dict[str, Cooldown]:
        """Starts and ends cool-downs, and returns those that run now."""
        updated = dict(known)
        # If nothing was reached the network is down, which says nothing of any engine.
        if any(attempt.reached_engine for attempt in attempts):
            for name, attempt in {attempt.engine.name: attempt for attempt in attempts if _counts(attempt)}.items():
                key = self._key(attempt.engine)
                if attempt.outcome.answered or attempt.outcome.hits:
                    if updated.pop(name, None):
                        await self._store.set(key, b"", 1)
                elif cooldown := _cooldown(attempt, known[name].failures if name in known else 0):
                    updated[name] = cooldown
                    # Kept past its end, so that the next failure is known to be one in a row.
                    await self._store.set(key, msgspec.json.encode(cooldown), cooldown.remaining + MAX_SECONDS)
        return {name: cooldown for name, cooldown in updated.items() if cooldown.remaining}

    def _key(self, engine: Engine) -> str:
        return engine_key("engine", engine, self._proxy)


def _counts(attempt: Attempt) -> bool:
    """A later page that is odd or slow does not undo a good first one."""
    state = attempt.outcome.state
    if attempt.was_skipped or state is State.CANCELLED:
        return False
    return not attempt.query.page or state is State.RATE_LIMITED


def _cooldown(attempt: Attempt, failures: int) -> Cooldown | None:
    engine, outcome = attempt.engine, attempt.outcome
    is_limit = outcome.state is State.RATE_LIMITED
    if outcome.wait is not None:
        seconds, is_strict = min(outcome.wait, MAX_ASKED_SECONDS), True
    else:
        first = PAID_RATE_SECONDS if engine.paid and is_limit else FIRST_SECONDS[outcome.state]
        seconds = min(first * 2 ** min(failures, 12), MAX_SECONDS)
        is_strict = (is_limit and not engine.setting) or (outcome.state is State.BLOCKED and engine.blocks_browser)
    return Cooldown(time.time() + seconds, failures + 1, outcome.detail, outcome.state, is_strict) if seconds else None
