"""How two lines are joined: a broken word is made whole, a compound keeps its hyphen, and Japanese gains no space."""

import re
from collections.abc import Iterable
from functools import cached_property

SHORTEST_WORD = 4  # Shorter ones, such as "in" and "an", are more often the start of another.

_UNSPACED = re.compile(r"[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*-?")
_BROKEN = re.compile(r"\W*([^\W\d_]+(?:-[^\W\d_]+)*)-")


class Vocabulary:
    """The words that some lines spell out whole, which is the only dictionary at hand for every language."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines

    def join(self, end: str, start: str) -> tuple[str, str]:
        """A line's last word as it is to be written, and what parts it from the next line's first."""
        if len(end) < 2 or end[-1] not in "-‐–—":
            return end, "" if _UNSPACED.fullmatch(end[-1] + start[0]) else " "
        head, tail = _BROKEN.fullmatch(end), _WORD.match(start)
        if not (head and tail):
            return end, "" if end[-2].isalnum() else " "
        goes_on = start[0].islower() or ((head[1] + tail[0]).isupper() and (head[1] + tail[0]).lower() in self._words)
        return end[:-1] if goes_on and not self._is_compound(head[1], tail[0].partition("-")[0]) else end, ""

    def unwrapped(self, lines: Iterable[str]) -> str:
        words: list[str] = []
        for line in filter(None, map(str.split, lines)):
            if words:
                words[-1] = "".join(self.join(words[-1], line[0])) + line.pop(0)
                words[-1:] = words[-1].split()
            words += line
        return " ".join(words)

    def _is_compound(self, head: str, tail: str) -> bool:
        head, tail = head.lower(), tail.lower()
        if head + tail in self._words:
            return False
        if "-" in head or f"{head}-{tail}" in self._words:
            return True
        return min(len(head), len(tail)) >= SHORTEST_WORD and head in self._words and tail in self._words

    @cached_property
    def _words(self) -> set[str]:
        # A line's first word may be the tail of a broken one.
        words = set(_WORD.findall(" ".join(line.partition(" ")[2] for line in self._lines).lower()))
        return words | {piece for word in words if "-" in word[:-1] for piece in word.split("-")[:-1]}
