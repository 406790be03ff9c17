"""What came of asking one engine, and what an HTTP status alone says of it."""

from enum import StrEnum
from typing import NamedTuple

from quoth import wall_signs
from quoth.net.messages import Response
from quoth.net.retries import retry_after
from quoth.searching.results import Hit


class State(StrEnum):
    RESULTS = "results"
    EMPTY = "empty"
    OFF_SITE = "off-site"
    """It gave hits, but none where the search was told to look."""
    BLOCKED = "blocked"
    """A challenge, a consent page or a refusal."""
    RATE_LIMITED = "rate-limited"
    SPENT = "spent"
    """Not asked, since quoth's budget for it is used up."""
    NOT_UNDERSTOOD = "not understood"
    REFUSED = "refused"
    """Something that the user must fix: a key, a quota, an instance's settings."""
    SERVER_ERROR = "server error"
    UNREACHABLE = "unreachable"
    TIMED_OUT = "timed out"
    CANCELLED = "cancelled"
    """No longer needed."""


class Outcome(NamedTuple):
    state: State
    hits: tuple[Hit, ...] = ()
    cause: str = ""
    """Why there are no hits, as words that follow the engine's name."""
    wait: float | None = None
    """The seconds to leave the engine alone, where they are known. 0 if the failure is this query's alone."""
    fix: str = ""
    """What the user must do, as words that follow "must"."""
    is_transient: bool = False
    """Whether the same request might do better in a moment."""

    @property
    def answered(self) -> bool:
        return self.state in (State.RESULTS, State.EMPTY)

    @property
    def detail(self) -> str:
        return f"{self.cause}; the user must {self.fix}" if self.fix else self.cause


NOT_UNDERSTOOD = Outcome(State.NOT_UNDERSTOOD, cause="sent a reply that was not understood")


def rate_limited(wait: float | None = None) -> Outcome:
    return Outcome(State.RATE_LIMITED, cause="is limiting the rate of searches", wait=wait)


def status_failure(response: Response) -> Outcome | None:
    status, wait = response.status, retry_after(response)
    if status == 429:
        return rate_limited(wait)
    if status in (202, 401, 403, 418, 451) or any(name in response.headers for name in wall_signs.CHALLENGE_HEADERS):
        return Outcome(State.BLOCKED, cause=f"turned the search away (HTTP {status})")
    if status >= 500:
        return Outcome(State.SERVER_ERROR, cause=f"has a fault (HTTP {status})", wait=wait, is_transient=not wait)
    if status in (400, 413, 414, 422):
        return Outcome(State.NOT_UNDERSTOOD, cause=f"did not accept the query or its options (HTTP {status})", wait=0)
    return None if response.ok else Outcome(State.NOT_UNDERSTOOD, cause=f"answered with HTTP {status}")
