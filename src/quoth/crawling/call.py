"""The arguments of one call, and what all its pages share."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from quoth.fetching.context import BrowserTurn
from quoth.net.policy import Policy
from quoth.reading import DEFAULT_CHARS, QUERY_CHARS, Page
from quoth.reading.byte_limit import within_bytes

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
    max_bytes: int | None
    browser: BrowserTurn = field(default_factory=BrowserTurn)

    @property
    def budget(self) -> int:
        """0 is no limit."""
        usual = QUERY_CHARS if self.query else DEFAULT_CHARS
        return usual if self.max_chars is None else self.max_chars

    def bounded(self, read: Callable[[int], Page]) -> Page:
        """The page that `read` gives for the budget, or for less if the host takes fewer bytes."""
        return within_bytes(lambda budget: read(budget or 0), self.budget, self.max_bytes)

    def fetching_deadline(self) -> float:
        return self.deadline - min(READING_SECONDS, (self.deadline - time.monotonic()) * READING_SHARE)
