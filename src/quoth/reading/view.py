"""Blocks laid end to end. Offsets such as `start` count in a view's text."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from quoth.document import Block, Document, Heading, outline_of

_OPENING_FENCE = re.compile(r"([ \t>]*(?:(?:[-*+]|\d+[.)]) +)?)(`{3,}|~{3,})[^\n]{0,40}")


class View:
    def __init__(self, blocks: Sequence[Block], *, raw: bool = False) -> None:
        self.blocks = blocks
        self.raw = raw
        """Whether it takes `raw` to ask for these offsets."""
        parts = [part for block in blocks for part in (block.joint, block.text)][1:]
        self.text = "".join(parts)
        self.starts = list(accumulate(map(len, parts), initial=0))[::2] if blocks else []

    @cached_property
    def outline(self) -> tuple[Heading, ...]:
        return outline_of(self.blocks)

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


def view_of(document: Document, raw: bool) -> View:
    if ("view", raw) not in document.memo:
        kept = [block for block in document.blocks if not block.dropped]
        if raw and len(kept) == len(document.blocks):
            return view_of(document, False)
        document.memo["view", raw] = View(document.blocks if raw else kept, raw=raw)
    view: View = document.memo["view", raw]
    return view
