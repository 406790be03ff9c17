"""The stretch of a document that a fragment names."""

import re
from dataclasses import dataclass, replace
from typing import Self

from quoth.document import Document, one_line, slug
from quoth.errors import UsageError
from quoth.fragments import is_route, page_span
from quoth.reading.view import View, view_of

# Anchors that a generator numbers, for index entries and footnotes: they begin nothing.
_NUMBERED = re.compile(r"(?:index-|id-?|cite_ref-|fnref)\d")


@dataclass(frozen=True, slots=True)
class Scope:
    view: View
    start: int
    end: int
    notes: tuple[str, ...] = ()
    quoted: str = ""
    """The words of a text fragment (`#:~:text=`), which serve as a query."""

    @property
    def text(self) -> str:
        return self.view.opening(self.start) + self.view.text[self.start : self.end] if self.end else ""

    @property
    def is_whole(self) -> bool:
        return (self.start, self.end) == (0, len(self.view.text))

    @property
    def closing(self) -> str:
        """The notice for text that runs to the end of the scope."""
        if self.is_whole:
            return ""
        if self.end == len(self.view.text):
            return f"[{self.showing(self.end)} That is the end.]"
        return f"[{self.showing(self.end)} The section ends here; for what follows, {self.call(self.end)}.]"

    def showing(self, end: int) -> str:
        return f"Showing {self.start:,}–{end:,} of {len(self.view.text):,} characters."

    def call(self, start: int) -> str:
        return f"start={start}" + (" and raw=true" if self.view.raw else "")

    def starting_at(self, start: int) -> Self:
        """A `start` beyond the section reads on in the page, so a model need not know to drop the fragment."""
        if start >= self.end:
            return replace(self, start=start, end=len(self.view.text))
        return replace(self, start=max(start, self.start))


def select(document: Document, fragment: str | None, raw: bool) -> Scope:
    view = view_of(document, raw)
    whole = Scope(view, 0, len(view.text))
    name, _, quoted = (fragment or "").removeprefix("#").partition(":~:text=")
    if quoted:
        return replace(whole, quoted=quoted)
    if not name or is_route(name):
        return whole
    if document.format == "pdf" and (pages := page_span(name)):
        return _pages(document, view, *pages)
    for searched in (view, view_of(document, True)):
        if (index := _find(searched, name)) is not None:
            return Scope(searched, searched.starts[index], _end(searched, index, name))
    if name.lower() == "top":
        return whole
    return replace(whole, notes=(f"There is no section #{one_line(name, 60)}, so this is the whole page.",))


def _pages(document: Document, view: View, first: int, last: int) -> Scope:
    """A view of its own, so that offsets are the same whether all of the file was converted or only these pages."""
    if not 1 <= first <= last:
        raise UsageError("Pages count up from 1", "Write #page=3 or #page=3-5.")
    key = ("pages", view.raw, first, last)
    if key not in document.memo:
        blocks, number = [], 1
        for block in view.blocks:
            number = block.level if block.kind == "page" else number
            if first <= number <= last:
                blocks.append(block)
        if not blocks:
            raise UsageError(f"The PDF has only {number} page{'s' * (number > 1)}", "Ask for an earlier one.")
        document.memo[key] = View(blocks, raw=view.raw)
    return Scope(document.memo[key], 0, len(document.memo[key].text))


def _find(view: View, name: str) -> int | None:
    """By anchor as written; failing that, by anchor or heading in any case and punctuation."""
    outline = view.outline
    listed = (view.index_at(heading.start) for heading in outline if heading.anchor == name)
    anchored = (index for index, block in enumerate(view.blocks) if name in block.anchors)
    loose = _loose(name)
    titled = (view.index_at(heading.start) for heading in outline if _loose(heading.text) == loose)
    similar = (index for index, block in enumerate(view.blocks) if loose in map(_loose, block.anchors))
    numbered = (view.index_at(h.start) for h in outline if _loose(h.text.lstrip("0123456789. ")) == loose)
    ways = (listed, anchored, titled, similar, numbered) if loose else (listed, anchored)
    return next((index for way in ways for index in way), None)


def _loose(name: str) -> str:
    return re.sub(r"[-_]", "", slug(name.removeprefix("user-content-")))


def _end(view: View, index: int, name: str) -> int:
    """A section runs to the next heading of its rank; an entry of a reference, to the next that is not its member."""
    first = view.blocks[index]
    has_body = False
    for following in range(index + 1, len(view.blocks)):
        block = view.blocks[following]
        names = [anchor for anchor in block.anchors if not _NUMBERED.match(anchor)]
        if first.kind == "heading":
            ends = block.kind == "heading" and block.level <= first.level
        else:
            is_member = any(anchor.startswith(f"{name}.") for anchor in names)
            ends = block.kind == "heading" or (has_body and bool(names) and not is_member)
        if ends:
            return view.starts[following]
        has_body = has_body or not names
    return len(view.text)
