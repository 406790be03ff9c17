"""Make the headings agree with the file's own outline, which its author wrote."""

import re

from quoth.conversion.pdf.file import Bookmark
from quoth.conversion.pdf.layout import Page, Part, lines_of, text_of

_NUMBERING = re.compile(r"(?i)^\W*(?:(?:chapter|section|part|appendix) )?(?:[\d.]+|[A-Z][\d.]*|[IVX]+\.?)[:)]? ")
# Left by scanners and word processors, and no title of anything.
_MACHINE_MADE = re.compile(r"(?i)_.*|OLE_LINK\d+|((page|slide|bookmark|slide number) ?)?\d+|.*\.(pdf|docx?|tiff?|jpg)")


def apply(page: Page, marks: list[Bookmark]) -> None:
    placed: set[Part] = set()
    for mark in marks:
        if part := _find(page, mark, placed) or _insert(page, mark):
            part.text = f"{part.marker} {part.text}" if part.marker != "-" else part.text
            part.kind, part.level, part.marker = "heading", mark.level, "-"
            placed.add(part)


def _find(page: Page, mark: Bookmark, placed: set[Part]) -> Part | None:
    title = _key(mark.title)
    parts = [part for part in page.parts if part not in placed and part.text and part.kind != "code"]
    same = [part for part in parts if len(part.text) < 2 * len(mark.title) + 30 and _key(part.text) == title]
    if same:
        return min(same, key=lambda part: (part.kind != "heading", abs(part.top - (mark.top or 0))))
    # A heading in the body's own type is read as the first line of its paragraph.
    for part in parts:
        lines = lines_of(part.runs)
        if len(lines) > 1 and _key(text_of(lines[0])) == title:
            heading = Part("heading", text_of(lines[0]), lines[0])
            page.replace(lines[0], [heading])
            return heading
    return next((part for part in parts if part.kind == "heading" and title in _key(part.text)), None)


def _insert(page: Page, mark: Bookmark) -> Part | None:
    if _MACHINE_MADE.fullmatch(mark.title):
        return None
    below = (index for index, part in enumerate(page.parts) if part.runs and part.bottom > (mark.top or 0))
    heading = Part("heading", mark.title, [])
    page.parts.insert(next(below, len(page.parts)), heading)
    return heading


def _key(title: str) -> str:
    """Outlines and pages differ in numbering, case and punctuation."""
    return re.sub(r"[\W_]+", "", _NUMBERING.sub("", title)).casefold() or title
