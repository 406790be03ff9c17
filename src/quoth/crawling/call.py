"""The arguments of one call, and what all its pages share."""

import time
from dataclasses import dataclass, field, replace
from typing import Self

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

    def within_bytes(self, max_bytes: int | None) -> Self:
        """Many pages cost too much to read twice, so each character counts as three bytes, as in Chinese."""
        if not max_bytes or 0 < self.budget <= max_bytes // 3:
            return self
        return replace(self, max_chars=max_bytes // 3)

    def fetching_deadline(self) -> float:
        return self.deadline - min(READING_SECONDS, (self.deadline - time.monotonic()) * READING_SHARE)
