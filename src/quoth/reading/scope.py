"""The stretch of a document that a call is about."""

from dataclasses import dataclass, replace
from typing import Self

from quoth.document import Document, one_line
from quoth.reading.own_lines import inside_brackets
from quoth.reading.view import View, numbers_lines


@dataclass(frozen=True, slots=True)
class Scope:
    document: Document
    """For some pages of a PDF, only those."""
    view: View
    start: int
    end: int
    notes: tuple[str, ...] = ()
    text_fragment: str = ""
    """The words of `#:~:text=`, which serve as a query."""
    route: str = ""
    missed: str = ""
    """A fragment that names nothing."""
    is_part: bool = False
    """Whether `document` is only a part of the file."""

    @property
    def is_whole(self) -> bool:
        return (self.start, self.end) == (0, len(self.view.text))

    @property
    def ending(self) -> str:
        """What to say of text that runs to the end of the scope."""
        if self.is_whole:
            return self.next_page
        if self.end < len(self.view.text):
            return f"{self.showing(self.end)} The section ends here; for what follows, {self.call(self.end)}."
        return f"{self.showing(self.end)} {self.next_page or 'That is the end.'}"

    @property
    def next_page(self) -> str:
        url = self.document.next_page
        return f"Next page: {inside_brackets(one_line(url, 2000))}" if url else ""

    def showing(self, end: int) -> str:
        view = self.view
        said = f"Showing {self.start:,}–{end:,} of {len(view.text):,} characters"
        if numbers_lines(self.document):
            return f"{said}, lines {view.line_at(self.start)}–{view.line_at(end - 1)}."
        return f"{said}."

    def call(self, start: int) -> str:
        return f"start={start}" + (" and raw=true" if self.view.raw else "")

    def starting_at(self, start: int) -> Self:
        """A `start` beyond the section reads on in the page, so a model need not know to drop the fragment."""
        if start >= self.end:
            return replace(self, start=start, end=len(self.view.text))
        return replace(self, start=max(start, self.start))
