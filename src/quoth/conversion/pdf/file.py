"""A PDF as PDFium reads it: what it says about itself, and its pages as words or as pictures."""

import math
import re
from dataclasses import dataclass
from typing import Self

import pypdfium2
from pypdfium2 import raw

from quoth.conversion.pdf.clipping import is_clipped
from quoth.conversion.pdf.frame import Frame
from quoth.conversion.pdf.runs import Run
from quoth.conversion.pdf.text_layer import TextLayer
from quoth.conversion.pdf.word import Word
from quoth.document import one_line
from quoth.errors import PasswordRequired, Unreadable

OCR_DPI = 200  # Reads 8-point type, in half the time of 300.
DRAWING = 1000  # Shapes from which a page is a drawing, whatever else it has.
MOST_PIXELS = 12_000_000  # A poster is drawn smaller instead.

# What authoring tools write when nobody gave a title or an author.
_PLACEHOLDER = re.compile(
    r"(?i)\(?(untitled|unknown|anonymous|unspecified|none|user|admin(istrator)?|(powerpoint )?presentation|document"
    r"|slide)[ -]?\d*\)?|microsoft \w+ - .*|.*\.(docx?|pptx?|xlsx?|pdf|dvi|tex|indd|qxd|qxp|rtf|odt|e?ps)|\W*"
)


@dataclass(frozen=True, slots=True)
class Bookmark:
    title: str
    level: int
    top: float | None
    """How far down its page it points, in points."""


@dataclass(frozen=True, slots=True)
class PageText:
    words: list[Word]
    frame: Frame
    turn: int
    """By how many degrees clockwise the text appears turned when the page is shown."""


class File:
    def __init__(self, data: bytes) -> None:
        # PDFium would piece together what is left, and pass it off as the whole.
        if data.rfind(b"startxref") <= data.rfind(b"endobj") and data.rfind(b"%%EOF") <= data.rfind(b"endobj"):
            raise Unreadable("The PDF is cut short: its end is missing", "Fetch it again, or try another copy.")
        try:
            self._pdf = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_PASSWORD:
                raise PasswordRequired("The PDF needs a password to open", "Look for an unprotected copy.") from None
            if error.err_code == raw.FPDF_ERR_SECURITY:
                raise PasswordRequired("The PDF is encrypted for certain readers", "Look for an open copy.") from None
            raise Unreadable("The PDF is damaged or cut short, and has no pages to read", "Try another copy.") from None
        self._data = data
        self._open: dict[int, tuple[pypdfium2.PdfPage, pypdfium2.PdfTextPage]] = {}
        self.page_count = len(self._pdf)
        self.title = self._declared("Title")
        self.author = self._declared("Author")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pdf.close()

    def forget_pages(self) -> None:
        """PDFium keeps the fonts and pictures of every page that it has read, until the file is closed."""
        self._pdf.close()
        self._pdf, self._open = pypdfium2.PdfDocument(self._data), {}

    def bookmarks(self, pages: range) -> dict[int, list[Bookmark]]:
        """By page number."""
        found: dict[int, list[Bookmark]] = {}
        for mark in self._pdf.get_toc():
            destination = mark.get_dest()
            index = destination.get_index() if destination else None
            if index is None or index + 1 not in pages or not (title := one_line(_title(mark))):
                continue
            mode, view = destination.get_view()
            above_foot = view[1] if mode == raw.PDFDEST_VIEW_XYZ and len(view) > 1 else None
            top = self._pdf.get_page_size(index)[1] - above_foot if above_foot else None
            found.setdefault(index + 1, []).append(Bookmark(title, mark.level + 1, top))
        return found

    def text(self, number: int) -> PageText:
        page, text = self._page(number)
        layer = TextLayer(page, text)
        words = layer.words()
        return PageText(words, layer.frame, (layer.frame.turn + page.get_rotation()) % 360 if words else 0)

    def unclipped(self, number: int, runs: list[Run]) -> list[Run]:
        return [run for run in runs if not all(is_clipped(self._page(number)[1], word.start) for word in run.words)]

    def artwork(self, number: int) -> tuple[int, float]:
        """How many things other than text a page draws, and the share of it that images cover."""
        page, _ = self._page(number)
        if (count := raw.FPDFPage_CountObjects(page)) > DRAWING:
            return count, 0.0
        drawn = [thing for thing in page.get_objects() if thing.type != raw.FPDF_PAGEOBJ_TEXT]
        # An image inside a form has its bounds in the form's own space, so the form stands for it.
        covering, outer = set(), None
        for thing in drawn:
            outer = thing if thing.level == 0 else outer
            if thing.type == raw.FPDF_PAGEOBJ_IMAGE and outer:
                covering.add(outer.get_bounds())
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in covering)
        return len(drawn), area / max(1.0, math.prod(page.get_size()))

    def picture(self, number: int) -> bytes:
        """A page as a PGM file."""
        page, _ = self._page(number)
        scale = min(OCR_DPI / 72, math.sqrt(MOST_PIXELS / max(1.0, math.prod(page.get_size()))))
        bitmap = page.render(scale=scale, grayscale=True)
        return b"P5 %d %d 255\n" % (bitmap.stride, bitmap.height) + bytes(bitmap.buffer)

    def _page(self, number: int) -> tuple[pypdfium2.PdfPage, pypdfium2.PdfTextPage]:
        """One page stays open, since opening it is most of the cost of looking at it."""
        if number not in self._open:
            for page, _ in self._open.values():
                page.close()
            page = self._pdf[number - 1]
            self._open = {number: (page, page.get_textpage())}
        return self._open[number]

    def _declared(self, key: str) -> str | None:
        try:
            value = one_line(self._pdf.get_metadata_value(key))
        except UnicodeDecodeError:
            return None
        return None if _PLACEHOLDER.fullmatch(value) else value


def _title(mark: pypdfium2.PdfBookmark) -> str:
    try:
        return str(mark.get_title())
    except UnicodeDecodeError:
        return ""
