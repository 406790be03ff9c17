"""Where a document's units lie in its text, and what each is called."""

import re
from functools import cached_property

from quoth.document import Document, Unit, one_line
from quoth.links import plain_text
from quoth.reading.own_lines import inside_brackets
from quoth.reading.view import Span, view_of

# The label of these is a sentence that leads into them, which is no use as a name.
LED_IN = ("list", "table", "listing")
LABEL_CHARS = 70
_LINE_MARKS = re.compile(r"^(?:\s*(?:>|[-:*] ))+")


class Labels:
    """Offsets count in the view of the whole visible page. A unit is given by its index in `Document.units`."""

    def __init__(self, document: Document) -> None:
        self.view = view_of(document, True)
        self.units = document.units
        self._title = document.title or ""
        self._chains: dict[int | None, tuple[int, ...]] = {None: ()}
        self.innermost: list[int | None] = [None] * len(document.blocks)
        """For each block, the smallest unit that it lies in."""
        for number, unit in enumerate(self.units):
            self.innermost[unit.start : unit.end] = [number] * (unit.end - unit.start)

    def chain(self, unit: int | None) -> tuple[int, ...]:
        """A unit and those that it lies in, outermost first."""
        if unit is not None and unit not in self._chains:
            self._chains[unit] = (*self.chain(self.units[unit].parent), unit)
        return self._chains[unit]

    def around(self, block: int) -> tuple[int, ...]:
        return self.chain(self.innermost[block])

    def span(self, unit: int) -> Span:
        return self.view.starts[self.units[unit].start], self.view.end_of(self.units[unit].end - 1)

    def label_span(self, number: int) -> Span:
        """Empty for a label that is not in the text, such as the index of an item."""
        unit, view = self.units[number], self.view
        start = view.starts[unit.start]
        if not unit.name:
            return start, view.end_of(unit.body - 1) if unit.body > unit.start else start
        # A name is on the last line of the label, under any comment that repeats it.
        if unit.body > unit.start:
            end = view.end_of(unit.body - 1)
            first = max(start, view.text.rfind("\n", start, end - 1))
        else:
            first, end = start, view.end_of(unit.start)
        for name in (unit.name, unit.name.rpartition(" ")[2]):
            if (at := view.text.find(name, first, end)) >= 0:
                return at, at + len(name)
        return start, start

    def text(self, number: int) -> str:
        unit = self.units[number]
        blocks = self.view.blocks[unit.start : unit.body]
        lines = (block.text.strip().lstrip("#") if block.kind == "heading" else block.text for block in blocks)
        return unit.name or ", ".join(plain_text(_LINE_MARKS.sub("", line[:1000])) for line in lines)

    def name(self, unit: int) -> str:
        """Short, and safe in a marker or notice."""
        text = self.text(unit)
        if self.units[unit].kind == "entry" and len(text) > LABEL_CHARS / 2:
            text = re.split(r"\(| \[", text)[0] or text
        return inside_brackets(one_line(text, LABEL_CHARS))

    def is_title(self, number: int) -> bool:
        """Whether it is the section of the page's own title, which is above everything."""
        unit = self.units[number]
        is_first = unit.kind == "section" and unit.parent is None and number == self._first_section
        return is_first and self.text(number) in self._title

    def path(self, offset: int) -> list[str]:
        return list(filter(None, map(self.name, self.placing(offset))))

    def placing(self, offset: int) -> list[int]:
        """The units whose labels place the line at `offset`. An entry whose label is that very line needs none."""
        around = self.around(self.view.index_at(offset))
        return [number for number in around if self._places(self.units[number], offset) and not self.is_title(number)]

    def _places(self, unit: Unit, offset: int) -> bool:
        if unit.kind == "section" or unit.name:
            return True
        return unit.kind not in LED_IN and offset > self.view.starts[unit.start]

    @cached_property
    def _first_section(self) -> int | None:
        kept = (n for n, u in enumerate(self.units) if u.kind == "section" and not self.view.blocks[u.start].dropped)
        return next(kept, None)


def labels_of(document: Document) -> Labels:
    return document.derived("labels", lambda: Labels(document))
