"""For a host that cuts long results. quoth makes the cut itself, so that the `start` which it gives is true."""

from collections.abc import Callable

from quoth.reading import MIN_CHARS, Page

# Characters differ in size along a text, so aiming a little short saves another try.
_MARGIN = 0.97


def within_bytes(read: Callable[[int | None], Page], max_chars: int | None, max_bytes: int | None) -> Page:
    """`read` gives the page for a budget of characters. The result has at most `max_bytes` of UTF-8."""
    if not max_bytes:
        return read(max_chars)
    budget = None if max_chars is None else min(max_chars or max_bytes, max_bytes)
    while True:
        page = read(budget)
        text = str(page)
        size = len(text.encode(errors="replace"))
        if size <= max_bytes or budget == MIN_CHARS:
            return page
        budget = max(MIN_CHARS, int(min(len(text), budget or len(text)) * max_bytes / size * _MARGIN))
