"""What came of asking one engine."""

from enum import StrEnum
from typing import NamedTuple

from quoth.searching.results import Hit


class State(StrEnum):
    RESULTS = "results"
    EMPTY = "empty"
    BLOCKED = "blocked"
    """A challenge, a consent page, a refusal or decoys."""
    RATE_LIMITED = "rate-limited"
    NOT_UNDERSTOOD = "not understood"
    REFUSED = "refused"
    """Something that the user must fix: a key, a quota, an instance's settings."""
    SERVER_ERROR = "server error"
    UNREACHABLE = "unreachable"
    TIMED_OUT = "timed out"
    CANCELLED = "cancelled"
    """No longer needed."""


class Reply(NamedTuple):
    state: State
    hits: tuple[Hit, ...] = ()
    detail: str = ""
    """Why there are no hits, as words that follow the engine's name."""
    rest: float | None = None
    """The seconds to leave the engine alone, where the reply itself says."""

    @property
    def answered(self) -> bool:
        return self.state in (State.RESULTS, State.EMPTY)
