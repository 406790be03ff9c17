"""A document cut into passages: the pieces that a query is answered with."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from quoth.document import Block, Document, heading_text
from quoth.links import LINK
from quoth.reading.folding import Folded
from quoth.reading.view import View, head_length, view_of

# A sentence or two: enough to be understood alone, and few enough that several places fit in a budget.
PASSAGE_CHARS = 190
# Code up to this size is one passage. Longer code is still shown whole where the budget has room.
CODE_CHARS = 1200
LABEL_REACH = 12
ENTRY_LEVEL = 7
# It opens with a plain set of characters, which the engine can skip ahead to.
_SENTENCE_END = re.compile(
    r"[.!?。！？\n](?:(?<=[.!?])(?<!\b[A-Z]\.)(?<!\bal\.)(?<!e\.g\.)(?<!i\.e\.)"
    r"[\"”’)]* +(?![a-z,;:)])|(?<![.!?])[」』”]?)"
)
_LINE_END = re.compile(r"\n")
_ESCAPE = r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})"  # not the halves of a surrogate pair
_ESCAPED_WORD = re.compile(rf"{_ESCAPE}(?:{_ESCAPE}|\w)*")


class Passages:
    """Side-by-side lists, since a book has tens of thousands and few are ever looked at."""

    def __init__(self, view: View, title: str) -> None:
        self.view = view
        self.title = title
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.block_of: list[int] = []
        self.parents: list[tuple[int, ...]] = []
        """The passages that are the headings above each, outermost first."""
        self.position: list[int] = []
        """How much main content comes before each: its offset in the view without dropped blocks."""
        self.folded = Folded(_as_read(view.text))
        self._levels = _levels(view.blocks)
        self._cut()

    def __len__(self) -> int:
        return len(self.starts)

    def at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def block(self, passage: int) -> Block:
        return self.view.blocks[self.block_of[passage]]

    def text(self, passage: int) -> str:
        return self.folded.original[self.starts[passage] : self.ends[passage]]

    def path(self, passage: int) -> list[str]:
        """Its page and headings, without the one that repeats the title."""
        blocks = map(self.block, self.parents[passage])
        names = [re.split(r"[(\n]", heading_text(b))[0] if b.kind == "text" else heading_text(b) for b in blocks]
        pages = self._pages
        page = [pages[index - 1][1]] if (index := bisect_right(pages, (passage, "\uffff"))) else []
        return page + [name for rank, name in enumerate(names) if rank or name not in self.title]

    def heads(self, passage: int) -> bool:
        """Whether it is a heading, or the term of an entry."""
        return self.block_of[passage] in self._levels

    def label_of(self, passage: int) -> int | None:
        """The list item that this one is nested under, which says what it is."""
        indent = _indent(self.block(passage))
        nearby = range(passage - 1, max(passage - LABEL_REACH, -1), -1) if indent else ()
        return next((other for other in nearby if _indent(self.block(other)) < indent), None)

    @cached_property
    def has_sections(self) -> bool:
        return len(self.view.outline) > 2

    @cached_property
    def is_manual(self) -> bool:
        marks = (
            b.kind == "code" or (b.anchors and self._levels.get(i, 0) >= ENTRY_LEVEL)
            for i, b in enumerate(self.view.blocks)
        )
        return sum(map(bool, marks)) >= 3

    @cached_property
    def _pages(self) -> list[tuple[int, str]]:
        marked = zip(self.view.starts, self.view.blocks, strict=True)
        return [(self.at(start), f"page {block.level}") for start, block in marked if block.kind == "page"]

    def _cut(self) -> None:
        parents: tuple[int, ...] = ()
        position = None
        for index, (offset, block) in enumerate(zip(self.view.starts, self.view.blocks, strict=True)):
            if not block.dropped:
                position = 0 if position is None else position + len(block.joint)
            above = parents
            if level := self._levels.get(index):
                above = tuple(parent for parent in parents if self._levels[self.block_of[parent]] < level)
                parents = (*above, len(self.starts))
            start = 0
            for end in _ends(block, self.folded.original, offset):
                self.starts.append(offset + start)
                self.ends.append(offset + end)
                self.block_of.append(index)
                self.parents.append(parents if start else above)
                self.position.append((position or 0) + (0 if block.dropped else start))
                start = end
            if position is not None and not block.dropped:
                position += len(block.text)


def _as_read(text: str) -> str:
    """What the text says, at the same offsets: without the targets of links, and with JSON's escapes as letters."""

    def unescaped(word: re.Match[str]) -> str:
        return re.sub(_ESCAPE, lambda escape: chr(int(escape[1], 16)), word[0]).ljust(len(word[0]))

    return _ESCAPED_WORD.sub(unescaped, LINK.sub(lambda link: f"[{link[1]}".ljust(len(link[0])), text))


def _levels(blocks: Sequence[Block]) -> dict[int, int]:
    """The rank of each block that heads others.

    So does the term of a definition list, as each function or option in a reference is. It ranks below all headings,
    and below the entry whose member it is.
    """
    levels = {}
    for index, block in enumerate(blocks):
        if block.dropped:
            continue
        if block.kind == "heading":
            levels[index] = block.level
        elif index and block.text.startswith(": ") and (term := blocks[index - 1]).kind == "text":
            levels[index - 1] = ENTRY_LEVEL + (term.anchors[0].count(".") if term.anchors else 9)
    return levels


def _indent(block: Block) -> int:
    return len(block.text) - len(block.text.lstrip(" ")) if block.kind == "text" else 0


def _ends(block: Block, text: str, offset: int) -> Iterator[int]:
    size = len(block.text)
    is_prose = block.kind == "text" or (block.kind == "verbatim" and not block.header and ". " in block.text)
    target = PASSAGE_CHARS if is_prose or block.kind == "table" else CODE_CHARS
    boundary = _SENTENCE_END if block.kind == "text" else _LINE_END
    start = 0
    while block.kind != "heading" and size - start > target * 1.3:
        # The first boundary past two thirds of the target; a row or a line of code is never cut if it can be helped.
        floor = offset + max(start + target * 2 // 3, head_length(block))
        reach = min(floor + (target * 2 if is_prose else CODE_CHARS * 2), offset + size)
        found = boundary.search(text, floor, reach) or (is_prose and _SENTENCE_END.search(text, floor, reach))
        if not found and reach == offset + size:
            break
        start = (found.end() if found else text.rfind(" ", floor, reach) + 1 or reach) - offset
        if size - start < target // 5:
            break
        yield start
    yield size


def passages_of(document: Document, view: View | None = None) -> Passages:
    """Of the whole visible page, unless `view` is some pages of a PDF."""
    view = view or view_of(document, True)
    if ("passages", view) not in document.memo:
        document.memo["passages", view] = Passages(view, document.title or "")
    passages: Passages = document.memo["passages", view]
    return passages
