"""Cool-downs: which engines to leave alone for a while. They live in the store, so processes share them."""

import asyncio
import hashlib
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec

from quoth.searching.asking import Attempt
from quoth.searching.engine import Engine
from quoth.searching.reply import State
from quoth.store import Store

# After a first failure. Each further one in a row doubles the time.
COOLING_SECONDS = {
    State.BLOCKED: 300,
    State.REFUSED: 300,
    State.RATE_LIMITED: 120,
    State.UNREACHABLE: 120,
    State.NOT_UNDERSTOOD: 60,
    State.SERVER_ERROR: 30,
    State.TIMED_OUT: 30,
}
MAX_COOLING_SECONDS = 3600
# Paid plans limit calls by the second.
PAID_RATE_SECONDS = 2


class Cooldown(msgspec.Struct, frozen=True):
    until: float
    """By `time.time`."""
    failures: int
    detail: str

    @property
    def active(self) -> bool:
        return time.time() < self.until


class Health:
    def __init__(self, store: Store, proxy: str | None) -> None:
        self._store = store
        self._way_out = (proxy or "").rpartition("@")[2]

    async def recall(self, engines: Sequence[Engine]) -> dict[str, Cooldown]:
        """By name, for each engine that failed when it was last asked."""
        values = await asyncio.gather(*(self._store.get(self._key(engine)) for engine in engines))
        known = {}
        for engine, value in zip(engines, values, strict=True):
            with suppress(ValueError):
                known[engine.name] = msgspec.json.decode(value or b"", type=Cooldown)
        return known

    async def record(self, attempts: Sequence[Attempt], known: Mapping[str, Cooldown]) -> None:
        if not any(attempt.got_through for attempt in attempts):
            return  # the network is down, which says nothing of any engine
        # A later page that is odd or slow does not undo a good first one.
        telling = (
            attempt
            for attempt in attempts
            if attempt.reply.state is not State.CANCELLED
            and (not attempt.query.page or attempt.reply.state is State.RATE_LIMITED)
        )
        for name, attempt in {attempt.engine.name: attempt for attempt in telling}.items():
            if not attempt.reply.answered:
                await self._cool(attempt, known[name].failures if name in known else 0)
            elif name in known:
                await self._store.set(self._key(attempt.engine), b"", 1)

    async def _cool(self, attempt: Attempt, failures: int) -> None:
        reply = attempt.reply
        usual = (
            PAID_RATE_SECONDS
            if attempt.engine.paid and reply.state is State.RATE_LIMITED
            else COOLING_SECONDS[reply.state]
        )
        if seconds := min(usual * 2 ** min(failures, 12) if reply.rest is None else reply.rest, MAX_COOLING_SECONDS):
            cooldown = Cooldown(time.time() + seconds, failures + 1, reply.detail)
            await self._store.set(
                self._key(attempt.engine), msgspec.json.encode(cooldown), seconds + MAX_COOLING_SECONDS
            )

    def _key(self, engine: Engine) -> str:
        """Another proxy or another key starts afresh."""
        return f"engine:{engine.name}:{fingerprint(self._way_out, engine.credential)}"


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
