"""`more:7` at the end of a query: how far earlier results got in its ranking.

It counts passages, and not results, so it holds whatever `max_chars` the next call has, and needs nothing stored.
"""

from typing import NamedTuple


class Cursor(NamedTuple):
    first: int
    """So many of the best passages were in the first result."""
    later: int = 0
    """So many of the others were in later results, which rank more of the page."""

    def __str__(self) -> str:
        return f"more:{self.first}+{self.later}" if self.later else f"more:{self.first}"


def split_cursor(query: str) -> tuple[str, Cursor | None]:
    """A model may add each new cursor after the one before, so the last counts."""
    last = None
    while len(parts := query.rsplit(maxsplit=1)) == 2 and (cursor := _parsed(parts[1])):
        query, last = parts[0], last or cursor
    return query, last


def _parsed(word: str) -> Cursor | None:
    name, _, counts = word.partition(":")
    numbers = counts.split("+")
    is_cursor = name.lower() == "more" and len(numbers) <= 2 and all(n.isdecimal() and len(n) < 6 for n in numbers)
    return Cursor(*map(int, numbers)) if is_cursor else None
