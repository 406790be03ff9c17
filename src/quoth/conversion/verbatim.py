"""Cut text into blocks that a query can find, without changing a character of it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from quoth.conversion.units import Extent, with_units
from quoth.document import Block

BLOCK_SIZE = 800  # A passage: several fit in an answer, and each has enough words to be ranked.
# A smaller value is no unit. It shares a block with its neighbours, where its key is plain to see.
SMALLEST_VALUE = 200
# With more, a file is a table of data rather than something with parts to name, and units would only cost memory.
MAX_UNITS = 100_000
_SHORTEST = BLOCK_SIZE // 4  # A better kind of boundary is not worth a scrap.
_BOUNDARIES = ("\n\n", "\n\r\n", "\n", "\r", ". ", "。", "; ", ", ", " ", ",", ">")
_REST_OF_LINE = re.compile(r",?(?:[ \t\r]*+\n| )?")
_BLANK_LINES = re.compile(r"(?:[ \t\r]*+\n)*+")
_LONGEST_INDENT = 200


class HeadingLine(NamedTuple):
    start: int
    end: int
    level: int
    anchors: tuple[str, ...] = ()


def pieces(text: str) -> Iterator[str]:
    """Runs that add up to `text`, cut at a paragraph, line or word."""
    return (text[start:end] for start, end in pairwise((0, *_cuts(text, 0, len(text), [], []))))


def blocks(
    text: str,
    records: Iterable[tuple[int, int]] = (),
    units: Sequence[Extent] = (),
    headings: Sequence[HeadingLine] = (),
) -> tuple[Block, ...]:
    """Blocks that add up to `text`. The extents of `units` count in characters.

    `records` gives the end of each record, in order, with how deeply it is nested. A cut falls at the shallowest
    one in reach, so a record stays whole if it fits. With none in reach, it falls at a paragraph, line or word.
    """
    ends, depths = [], []
    for end, depth in records:
        ends.append(end)
        depths.append(depth)
    if len(units) > MAX_UNITS:
        units = sorted(units, key=lambda unit: unit.start - unit.end)[:MAX_UNITS]
    titled = {heading.start: heading for heading in headings}
    edges = {0, len(text), *(at for unit in units for at in unit[1:4]), *(at for line in headings for at in line[:2])}
    made: list[Block] = []
    index_at = {0: 0}
    for start, end in pairwise(sorted(edges)):
        if heading := titled.get(start):
            made.append(Block("heading", text[start:end], "", level=heading.level, anchors=heading.anchors))
        else:
            cuts = pairwise((start, *_cuts(text, start, end, ends, depths)))
            made += [Block("verbatim", text[first:last], "") for first, last in cuts]
        index_at[end] = len(made)
    extents = [Extent(u.kind, index_at[u.start], index_at[u.body], index_at[u.end], u.name) for u in units]
    return tuple(with_units(made, extents) if extents else made)


def value(text: str, name: str, start: int, end: int) -> Extent:
    """The unit of a value, with the indentation before it and the comma and line break after it."""
    line = text.rfind("\n", max(0, start - _LONGEST_INDENT), start) + 1
    start = line if line and not text[line:start].strip() else start
    return Extent("value", start, start, past_separator(text, end), name or '""')


def with_line_feeds(text: str) -> str:
    """For finding lines at the same offsets, also in a file that ends them with a carriage return alone."""
    return text if "\n" in text else text.replace("\r", "\n")


def indentation(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def past_separator(text: str, end: int) -> int:
    return rest.end() if (rest := _REST_OF_LINE.match(text, end)) else end


def past_blank_lines(text: str, end: int) -> int:
    return blank.end() if (blank := _BLANK_LINES.match(text, end)) else end


def _cuts(text: str, start: int, end: int, ends: list[int], depths: list[int]) -> Iterator[int]:
    while end - start > BLOCK_SIZE:
        in_reach = range(bisect_right(ends, start), bisect_right(ends, start + BLOCK_SIZE))
        start = ends[min(reversed(in_reach), key=depths.__getitem__)] if in_reach else _boundary(text, start)
        yield start
    if start < end:
        yield end


def _boundary(text: str, start: int) -> int:
    for boundary in _BOUNDARIES:
        if (found := text.rfind(boundary, start + _SHORTEST, start + BLOCK_SIZE)) >= 0:
            return found + len(boundary)
    return start + BLOCK_SIZE
