"""The arguments of one call, and what all its pages share."""

import time
from dataclasses import dataclass, field

from quoth.fetching.context import BrowserTurn
from quoth.net.policy import Policy
from quoth.reading import DEFAULT_CHARS, QUERY_CHARS

# Of the time that is left, what is kept back for ranking the pages that have come, up to so many seconds.
READING_SHARE, READING_SECONDS = 0.15, 2


@dataclass(frozen=True, slots=True)
class Call:
    query: str
    start: int
    max_chars: int | None
    raw: bool
    fresh: bool
    policy: Policy
    paths: tuple[str, ...]
    deadline: float
    browser: BrowserTurn = field(default_factory=BrowserTurn)

    @property
    def budget(self) -> int:
        """0 is no limit."""
        usual = QUERY_CHARS if self.query else DEFAULT_CHARS
        return usual if self.max_chars is None else self.max_chars

    def fetching_deadline(self) -> float:
        return self.deadline - min(READING_SECONDS, (self.deadline - time.monotonic()) * READING_SHARE)
