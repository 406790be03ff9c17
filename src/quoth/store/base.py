"""The interface of a store. When a store fails, calls go on without it."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence

import msgspec

# After a failure the store is left alone for a while, so that each call does not pay to find it broken.
PAUSE_SECONDS = 5
_PACED_HOSTS = 4096


class StoreInfo(msgspec.Struct, frozen=True):
    location: str
    entries: int
    size: int
    """In bytes."""


class Budget(msgspec.Struct, frozen=True):
    """At most so many requests within any span of so many seconds."""

    limit: int
    seconds: float


class Balance(msgspec.Struct, frozen=True):
    """What `Store.spend` found."""

    left: int
    wait: float
    """0 if the request was counted; otherwise the seconds until the budget has room for it."""
    is_shared: bool = True
    """False if the store failed, so that only this process's requests were counted."""


class Store(ABC):
    def __init__(self) -> None:
        self._next_turn: dict[str, float] = {}
        self._spent: dict[str, list[float]] = {}
        self._paused_until = 0.0

    @abstractmethod
    async def get(self, key: str) -> bytes | None:
        """Never raises."""

    @abstractmethod
    async def set(self, key: str, value: bytes, seconds: float) -> None:
        """Keep a value for so long at most. Never raises."""

    @abstractmethod
    async def info(self) -> StoreInfo:
        """Raises QuothError, naming the cause, if the store does not work."""

    @abstractmethod
    async def clear(self) -> None:
        """Budgets stay, since the servers that they protect have not forgotten."""

    @abstractmethod
    async def aclose(self) -> None: ...

    async def reserve(self, host: str, interval: float, burst: int, patience: float) -> float | None:
        """Book a turn for a request and return the wait for it, or None if that is over `patience` (GCRA)."""
        now = time.monotonic()
        turn = max(self._next_turn.get(host, now), now)
        wait = max(0, turn - now - interval * (burst - 1))
        if wait and wait > patience:
            return None
        if len(self._next_turn) > _PACED_HOSTS:
            self._next_turn = {name: due for name, due in self._next_turn.items() if due > now}
        self._next_turn[host] = turn + interval
        return wait

    async def spend(self, name: str, budget: Budget) -> Balance:
        """Count one request against a budget if it has room, in one atomic step. Never waits for room or raises."""
        now = time.time()
        self._spent[name] = expiries = [expiry for expiry in self._spent.get(name, ()) if expiry > now]
        balance = balance_of(budget, expiries, now, is_shared=False)
        if not balance.wait:
            expiries.append(now + budget.seconds)
        return balance

    async def refund(self, name: str) -> None:
        """Take back the latest request, which was never sent. Never raises."""
        del self._spent.get(name, [])[-1:]

    @property
    def _is_paused(self) -> bool:
        return time.monotonic() < self._paused_until

    def _pause(self) -> None:
        self._paused_until = time.monotonic() + PAUSE_SECONDS


def balance_of(budget: Budget, expiries: Sequence[float], now: float, *, is_shared: bool = True) -> Balance:
    """After one more request. `expiries` says when each earlier one stops counting, in rising order."""
    if len(expiries) < budget.limit:
        return Balance(budget.limit - len(expiries) - 1, 0, is_shared)
    return Balance(0, expiries[-budget.limit] - now, is_shared)
