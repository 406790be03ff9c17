"""A document cut into passages: the pieces that a query is answered with."""

import re
import weakref
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from quoth.document import Block, Document, heading_text
from quoth.links import LINK
from quoth.reading.folding import Folded
from quoth.reading.labels import labels_of
from quoth.reading.view import Span, head_length

# A sentence or two: enough to be understood alone, and few enough that several places fit in a budget.
PASSAGE_CHARS = 190
# Code up to this size is one passage. Longer code is still shown whole where the budget has room.
CODE_CHARS = 1200
ENTRIES = ("entry", "card", "definition", "value")
# It opens with a plain set of characters, which the engine can skip ahead to.
_SENTENCE_END = re.compile(
    r"[.!?。！？\n](?:(?<=\n)(?=[ \t\r]*\n|[ \t]*[-*•] )|(?<=[.!?])(?<!\b[A-Z]\.)(?<!\bal\.)(?<!e\.g\.)(?<!i\.e\.)"
    r"[\"”’)]*(?: *\r?\n| ++(?![a-z,;:)]))|(?<![.!?\n])[」』”]?)"
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_LINE_END = re.compile(r"\n")
_ESCAPE = r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})"  # not the halves of a surrogate pair
_ESCAPED_WORD = re.compile(rf"{_ESCAPE}(?:{_ESCAPE}|\w)*")


class Passages:
    """Of the whole visible page. Side-by-side lists, since a book has tens of thousands and few are ever looked at."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.labels = labels_of(document)
        self.view = view = self.labels.view
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.block_of: list[int] = []
        self._menus: dict[int, bool] = {}
        self.folded = Folded(_as_read(view.text))
        for index, (offset, block) in enumerate(zip(view.starts, view.blocks, strict=True)):
            start = offset
            for end in (len(block.text),) if len(block.text) <= PASSAGE_CHARS else _ends(block, self.folded, offset):
                self.starts.append(start)
                self.ends.append(start := offset + end)
                self.block_of.append(index)

    def __len__(self) -> int:
        return len(self.starts)

    def at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def first_of(self, block: int) -> int:
        """A block's first passage; past the last block, the number of passages."""
        return bisect_left(self.block_of, block)

    def block(self, passage: int) -> Block:
        return self.view.blocks[self.block_of[passage]]

    def span(self, passage: int) -> Span:
        return self.starts[passage], self.ends[passage]

    def text(self, passage: int) -> str:
        return self.folded.original[self.starts[passage] : self.ends[passage]]

    def position(self, passage: int) -> int:
        """How much main content comes before it."""
        return self.view.main_offset(self.starts[passage])

    def entry_of(self, passage: int) -> int | None:
        """The smallest unit around it that stands for one thing under a label: an option, a function, a value."""
        unit = self.labels.innermost[self.block_of[passage]]
        while unit is not None and self.labels.units[unit].kind not in ENTRIES:
            unit = self.labels.units[unit].parent
        return unit

    def opens_entry(self, passage: int) -> bool:
        """Whether it is the first under an entry's label, and so says what the entry is."""
        entry = self.entry_of(passage)
        return entry is not None and passage == self.first_of(self.labels.units[entry].body)

    def is_menu(self, passage: int) -> bool:
        """Whether extraction dropped it, or it is a part of a table of contents: its lines repeat headings."""
        if passage not in self._menus:
            block, text = self.block(passage), self.text(passage).strip()
            lines = text.split("\n") if block.kind == "text" and not text.endswith((".", ":")) else []
            repeats = sum(_letters(line) in self._headings for line in lines if len(line) < PASSAGE_CHARS)
            self._menus[passage] = block.dropped or repeats * 2 > len(lines)
        return self._menus[passage]

    @cached_property
    def _headings(self) -> set[str]:
        return {_letters(heading_text(block)) for block in self.view.blocks if block.kind == "heading"} - {""}

    @cached_property
    def has_sections(self) -> bool:
        return sum(block.kind == "heading" for block in self.view.blocks) > 2

    @cached_property
    def is_reference(self) -> bool:
        """Whether it is for looking things up in, as a manual or a data file is, rather than for reading through."""
        entries = sum(unit.kind in ENTRIES for unit in self.labels.units)
        listings = sum(block.kind == "code" for block in self.view.blocks)
        return listings >= 3 or entries >= max(8, len(self.view.text) / 1500)

    @cached_property
    def label_spans(self) -> dict[int, list[tuple[int, Span]]]:
        """By block: the units whose label is in it, and where."""
        spans: dict[int, list[tuple[int, Span]]] = {}
        for number, unit in enumerate(self.labels.units):
            if unit.name or unit.body > unit.start:
                span = self.labels.label_span(number)
                for block in range(unit.start, max(unit.body, unit.start + 1)):
                    spans.setdefault(block, []).append((number, span))
        return spans


def _letters(line: str) -> str:
    return _NOT_LETTERS.sub("", line)


def _as_read(text: str) -> str:
    """What the text says, at the same offsets: without the targets of links, and with JSON's escapes as letters."""

    def unescaped(word: re.Match[str]) -> str:
        return re.sub(_ESCAPE, lambda escape: chr(int(escape[1], 16)), word[0]).ljust(len(word[0]))

    text = LINK.sub(lambda link: f"[{link[1]}".ljust(len(link[0])), text) if "](" in text else text
    return _ESCAPED_WORD.sub(unescaped, text)


def _is_prose(text: str) -> bool:
    """As opposed to code and data, which have signs where prose has sentences."""
    return (". " in text or ".\n" in text) and sum(map(text.count, '{}=;<"')) < len(text) / 100


def _ends(block: Block, folded: Folded, offset: int) -> Iterator[int]:
    size, text = len(block.text), folded.original
    is_prose = block.kind == "text" or (block.kind == "verbatim" and not block.header and _is_prose(block.text))
    target = PASSAGE_CHARS if is_prose or block.kind == "table" else CODE_CHARS
    boundary = _SENTENCE_END if is_prose else _LINE_END
    start = 0
    while block.kind != "heading" and size - start > target * 1.3:
        # The first boundary past two thirds of the target; a row or a line of code is never cut if it can be helped.
        floor = offset + max(start + target * 2 // 3, head_length(block))
        reach = min(floor + (target * 2 if is_prose else CODE_CHARS * 2), offset + size)
        found = boundary.search(text, floor, reach) or (
            is_prose and reach < offset + size and _LINE_END.search(text, floor, reach)
        )
        if not found and reach == offset + size:
            break
        start = (found.end() if found else text.rfind(" ", floor, reach) + 1 or reach) - offset
        if size - start < target // 5:
            break
        yield start
    yield size


def passages_of(document: Document) -> Passages:
    # With a strong reference back, a large document would be freed only by a full collection.
    return document.derived("passages", lambda: Passages(weakref.proxy(document)))
