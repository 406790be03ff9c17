"""Blocks laid end to end. Offsets such as `start` count in a view's text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, groupby

from quoth.document import Block, Document, Heading, outline_of
from quoth.fragments import has_lines
from quoth.links import plain_text
from quoth.reading.own_lines import escaped

# Dropped text that is longer than a line leaves a mark.
LINE_CHARS = 80

Span = tuple[int, int]
"""The offsets at which a stretch of a view's text starts and ends."""

_OPENING_FENCE = re.compile(r"([ \t>]*(?:(?:[-*+]|\d+[.)]) +)?)(`{3,}|~{3,})[^\n]{0,40}")


class View:
    def __init__(self, blocks: Sequence[Block], *, raw: bool = False, among: Sequence[Block] = ()) -> None:
        """`among` has the dropped blocks too, if `blocks` are the main content."""
        self.blocks = blocks
        self._among = among
        self.raw = raw
        """Whether it takes `raw` to ask for these offsets."""
        parts = [part for block in blocks for part in (block.joint, block.text)][1:]
        self.text = "".join(parts)
        self.starts = list(accumulate(map(len, parts), initial=0))[::2] if blocks else []

    @cached_property
    def outline(self) -> tuple[Heading, ...]:
        return outline_of(self.blocks)

    @cached_property
    def main_starts(self) -> list[int]:
        """For each block, how much main content comes before it."""
        if not self.raw:
            return self.starts
        starts, end = [], None
        for block in self.blocks:
            starts.append(0 if end is None else end if block.dropped else end + len(block.joint))
            if not block.dropped:
                end = starts[-1] + len(block.text)
        return starts

    @cached_property
    def _gaps(self) -> dict[int, tuple[int, list[Block]]]:
        """By the index of the kept block after them: blocks that were dropped, and their offset in the raw view."""
        gaps: dict[int, tuple[int, list[Block]]] = {}
        kept, offset = 0, -len(self._among[0].joint) if self._among else 0
        for block in self._among:
            offset += len(block.joint)
            if not block.dropped:
                kept += 1
            elif 0 < kept < len(self.blocks):
                gaps.setdefault(kept, (offset, []))[1].append(block)
            offset += len(block.text)
        return gaps

    def main_offset(self, offset: int) -> int:
        """Where an offset of this view is in the main content."""
        index = self.index_at(offset)
        return self.main_starts[index] + (0 if self.blocks[index].dropped else offset - self.starts[index])

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def shown(self, start: int, end: int, prose: Callable[[str], str] = str) -> str:
        """A stretch as the model sees it: with marks for what was dropped, and no line that passes for quoth's."""
        parts: list[tuple[str, str]] = []
        for index in range(self.index_at(start), self.index_at(end - 1) + 1 if end > start else 0):
            kind = self.blocks[index].kind
            following = self.starts[index + 1] if index + 1 < len(self.starts) else len(self.text)
            text = self.text[max(start, self.starts[index]) : min(end, following)]
            parts.append(("code" if kind in ("code", "verbatim") else "own" if kind == "page" else "prose", text))
            if following <= end and (mark := self._gap_mark(index + 1)):
                parts.append(("own", mark if text.endswith("\n") else f"\n{mark}"))
        joined = ((kind, "".join(text for _, text in run)) for kind, run in groupby(parts, lambda part: part[0]))
        return "".join(
            text if kind == "own" else escaped(text, is_code=True) if kind == "code" else escaped(prose(text))
            for kind, text in joined
        )

    def _gap_mark(self, index: int) -> str:
        offset, dropped = self._gaps.get(index, (0, []))
        size = sum(len(plain_text(block.text)) for block in dropped)
        return f"[… {size:,} characters left out: start={offset} raw=true]\n\n" if size > LINE_CHARS else ""

    def index_at(self, offset: int) -> int:
        """The block that holds this offset, or whose trailing joint does."""
        return bisect_right(self.starts, offset) - 1

    def end_of(self, index: int) -> int:
        return self.starts[index] + len(self.blocks[index].text)

    def opening(self, offset: int) -> str:
        """What text that begins here needs before it: its table's header, or its code's fence."""
        index = self.index_at(offset)
        block, inside = self.blocks[index], offset - self.starts[index]
        if block.header:
            return "" if offset < len(block.header) else block.header.rstrip("\r\n") + "\n"
        if block.kind not in ("table", "code") or not 0 < inside < len(block.text):
            return ""
        if block.kind == "code":
            return f"{fence[0]}\n" if (fence := _OPENING_FENCE.match(block.text)) else ""
        return block.text[: head_length(block)] if inside >= head_length(block) else ""

    def closing(self, offset: int) -> str:
        """What text that ends here needs after it."""
        index = self.index_at(offset)
        block = self.blocks[index]
        if block.kind != "code" or not self.starts[index] < offset < self.end_of(index):
            return ""
        fence = _OPENING_FENCE.match(block.text)
        indent = re.sub(r"[^\s>]", " ", fence[1]) if fence else ""
        return ("" if self.text[offset - 1] == "\n" else "\n") + indent + fence[2] if fence else ""


def head_length(block: Block) -> int:
    """The length of a table's header and rule, or of the line that opens a fence."""
    first = block.text.find("\n") + 1
    return {"code": first, "table": block.text.find("\n", first) + 1}.get(block.kind, 0)


def numbers_lines(document: Document) -> bool:
    """Whether its lines are worth citing by number, as those of source code and data are."""
    if not has_lines(document.format) or any(block.joint for block in document.blocks[:9]):
        return False
    return document.format != "markdown" and view_of(document, False).text.find("\n", 0, -1) >= 0


def view_of(document: Document, raw: bool) -> View:
    return document.derived(("view", raw), lambda: _new_view(document, raw))


def _new_view(document: Document, raw: bool) -> View:
    kept = [block for block in document.blocks if not block.dropped]
    if not raw:
        return View(kept, among=document.blocks)
    return view_of(document, False) if len(kept) == len(document.blocks) else View(document.blocks, raw=True)
