"""Make the headings agree with the file's own outline, which its author wrote.

A bookmark only marks words that are on its page. In an extract, those of the absent pages point at whatever is left.
"""

import re

from quoth.conversion.pdf.file import Bookmark
from quoth.conversion.pdf.layout import Layout, Part, lines_of, text_of

_NUMBERING = re.compile(r"(?i)^\W*(?:(?:chapter|section|part|appendix) )?(?:[\d.]+|[A-Z][\d.]*|[IVX]+\.?)[:)]? ")


def apply(page: Layout, marks: list[Bookmark]) -> None:
    placed: set[Part] = set()
    for mark in marks:
        if part := _find(page, mark, placed):
            part.kind, part.level, part.is_bookmarked = "heading", mark.level, True
            placed.add(part)


def _find(page: Layout, mark: Bookmark, placed: set[Part]) -> Part | None:
    title = _key(mark.title)
    parts = [part for part in page.parts if part not in placed and part.kind != "contents_item"]
    short = [part for part in parts if sum(len(run.text) for run in part.runs) < 2 * len(mark.title) + 30]
    if same := [part for part in short if _key(part.text) == title]:
        return min(same, key=lambda part: (part.kind != "heading", abs(part.top - (mark.top or 0))))
    # A heading in the body's own type is read as a line of a paragraph.
    lines = [line for part in parts if not (part.is_ruled or part.kind == "code") for line in lines_of(part.runs)[:1]]
    for line in lines:
        if _key(text_of(line)) == title:
            page.regroup([heading := Part("heading", line)])
            return heading
    return next((part for part in parts if part.kind == "heading" and title in _key(part.text)), None)


def _key(title: str) -> str:
    """Outlines and pages differ in numbering, case and punctuation."""
    return re.sub(r"[\W_]+", "", _NUMBERING.sub("", title)).casefold() or title
