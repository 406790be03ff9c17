"""Mend the places where two lines were joined.

A compound keeps its hyphen ("task-oriented", not "taskoriented"), and Chinese and Japanese gain no space.
"""

import re
from functools import cached_property
from itertools import pairwise

from quoth.conversion.pdf.layout import UNSPACED, Page, lines_of

SHORTEST_WORD = 4  # Shorter ones, such as "in" and "an", are more often the start of another.

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*-?")


class Vocabulary:
    """The words that some pages spell out whole, which is the only dictionary at hand for every language."""

    def __init__(self, pages: list[Page]) -> None:
        self._pages = pages

    def is_compound(self, head: str, tail: str) -> bool:
        head, tail = head.lower(), tail.lower()
        if head + tail in self._words:
            return False
        if "-" in head or f"{head}-{tail}" in self._words:
            return True
        return min(len(head), len(tail)) >= SHORTEST_WORD and head in self._words and tail in self._words

    @cached_property
    def _words(self) -> set[str]:
        # A run's first word may be the tail of a broken one.
        rests = (run.text.partition(" ")[2] for page in self._pages for line in page.lines for run in line)
        words = set(_WORD.findall(" ".join(rests).lower()))
        return words | {piece for word in words if "-" in word[:-1] for piece in word.split("-")[:-1]}


def mend(page: Page, vocabulary: Vocabulary) -> None:
    for part in page.parts:
        if not any(run.text.endswith("-") or not run.text[-1:].isascii() for run in part.runs):
            continue
        for line, following in pairwise(lines_of(part.runs)):
            end, start = line[-1].text[-3:], following[0].text[:3]
            if UNSPACED.fullmatch(end[-1] + start[0]):
                part.text = part.text.replace(f"{end} {start}", end + start, 1)
            head = line[-1].text.rpartition(" ")[2].lstrip("(\"'")
            tail = _WORD.match(following[0].text)
            if head.endswith("-") and tail and vocabulary.is_compound(head[:-1], tail[0].partition("-")[0]):
                part.text = part.text.replace(head[:-1] + tail[0], head + tail[0], 1)
