"""Marks units on blocks: those that a format knows of, and those that show in the Markdown of any format."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from quoth.document import Block, UnitKind, UnitStart, units_of

# A longer line is a paragraph in its own right, rather than a name for what follows.
MAX_LABEL = 200
# Units that lie deeper are merged into the one around them. No reader follows a longer path of labels.
MAX_DEPTH = 24

_ITEM = re.compile(r"([ \t]*+)(?:[-*+]|\d{1,9}[.)]|[a-zA-Z]\.|[ivxIVX]{2,6}\.)[ \t]")
_BOLD_LINE = re.compile(r"\*\*(?:[^*]|\*(?!\*))++\*\*:?")
_LED_IN: dict[str, UnitKind] = {"code": "listing", "table": "table"}


class Extent(NamedTuple):
    """Where a unit lies: its label is `blocks[start:body]`, and its body `blocks[body:end]`."""

    kind: UnitKind
    start: int
    body: int
    end: int
    name: str = ""


def with_units(blocks: Sequence[Block], known: Iterable[Extent] = ()) -> list[Block]:
    """`blocks` with the `known` units, those that they have already, and lists, listings, tables and bold entries."""
    extents = list(known)
    if any(block.opens for block in blocks):
        extents += [Extent(u.kind, u.start, u.body, u.end, u.name) for u in units_of(blocks) if u.kind != "section"]
    taken = {extent.start for extent in extents if extent.body > extent.start}
    taken.update(extent.body - 1 for extent in extents if extent.body > extent.start)
    for extent in _ending_before(list(_by_shape(blocks)), extents):
        if extent.start not in taken or extent.body == extent.start:
            extents.append(extent)
        elif extent.kind == "list":  # The line above it is the label of something larger.
            extents.append(extent._replace(start=extent.body))
    return _marked(blocks, extents)


def _ending_before(guessed: list[Extent], known: Sequence[Extent]) -> list[Extent]:
    """A guessed unit that would end inside a known one, and so cut it short, ends before it instead."""
    ends = sorted({extent.end for extent in guessed})
    around: dict[int, list[int]] = {}
    for extent in known:
        for end in ends[bisect_right(ends, extent.start) : bisect_left(ends, extent.end)]:
            around.setdefault(end, []).append(extent.start)
    return [
        extent._replace(end=min((at for at in around.get(extent.end, ()) if at >= extent.body), default=extent.end))
        if extent.kind == "entry"
        else extent
        for extent in guessed
    ]


def introduces(text: str) -> bool:
    """Whether a line of Markdown means little without the block after it."""
    return text.endswith((":", "：", ":**", ":*")) or _is_bold_line(text)


def _is_bold_line(text: str) -> bool:
    return text.startswith("**") and len(text) <= MAX_LABEL and _BOLD_LINE.fullmatch(text) is not None


def _by_shape(blocks: Sequence[Block]) -> Iterator[Extent]:
    bold = None
    index = 0
    while index < len(blocks):
        block, end = blocks[index], index + 1
        if not block.dropped:
            is_bold = block.kind == "text" and _is_bold_line(block.text)
            if bold is not None and (is_bold or block.kind == "heading"):
                yield Extent("entry", bold, bold + 1, index)
                bold = None
            if is_bold:
                bold = index
            elif block.kind in _LED_IN and (start := _lead_in(blocks, index, bold)) < index:
                yield Extent(_LED_IN[block.kind], start, index, end)
            elif block.kind == "text" and _ITEM.match(block.text):
                end, items = _list(blocks, index)
                yield Extent("list", _lead_in(blocks, index, bold), index, end)
                yield from items
        index = end
    if bold is not None:
        yield Extent("entry", bold, bold + 1, len(blocks))


def _lead_in(blocks: Sequence[Block], index: int, bold: int | None) -> int:
    """The line that introduces the block at `index`, or that block itself."""
    before = blocks[index - 1]
    is_free = index > 0 and index - 1 != bold and before.kind == "text" and not before.dropped
    return index - 1 if is_free and introduces(before.text) and not _ITEM.match(before.text) else index


def _list(blocks: Sequence[Block], start: int) -> tuple[int, list[Extent]]:
    """Where the list ends, and those of its items that have blocks indented under them."""
    entries = []
    open_items: list[tuple[int, int]] = []  # The index and indentation of each.
    index = start
    while True:
        text = blocks[index].text if index < len(blocks) and blocks[index].kind != "heading" else ""
        item = _ITEM.match(text)
        indent = len(item[1]) if item else len(text) - len(text.lstrip(" \t"))
        while open_items and open_items[-1][1] >= indent:
            if (opening := open_items.pop()[0]) + 1 < index:
                entries.append(Extent("entry", opening, opening + 1, index))
        if item:
            open_items.append((index, indent))
        elif not open_items:
            return index, entries
        index += 1


def _marked(blocks: Sequence[Block], extents: list[Extent]) -> list[Block]:
    """A unit that reaches past the end of one that began before it is cut there, so that all nest."""
    starting: dict[int, list[Extent]] = {}
    for extent in sorted(extents, key=lambda extent: (-extent.end, extent.body > extent.start)):
        if extent.end > extent.body or extent.name:
            starting.setdefault(extent.start, []).append(extent)
    marked = list(blocks)
    ends: list[int] = []
    for index, block in enumerate(blocks):
        while ends and ends[-1] <= index:
            ends.pop()
        opens: list[UnitStart] = []
        for kind, _, body, end, name in starting.get(index, ()):
            end = min(end, ends[-1]) if ends else end
            start = UnitStart(kind, body - index, name)
            if len(ends) < MAX_DEPTH and (end > body or name) and not (start in opens and end == ends[-1]):
                opens.append(start)
                ends.append(end)
        if ends or block.depth:
            marked[index] = replace(block, opens=tuple(opens), depth=len(ends))
    return marked
