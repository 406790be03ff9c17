"""Make the headings agree with the file's own outline, which its author wrote.

A bookmark only marks words that are on its page. In an extract, those of the absent pages point at whatever is left.
"""

import re

from quoth.conversion.pdf.file import Bookmark
from quoth.conversion.pdf.layout import Layout, Zone
from quoth.conversion.pdf.runs import lines_of, text_of

_NUMBERING = re.compile(r"(?i)^\W*(?:(?:chapter|section|part|appendix) )?(?:[\d.]+|[A-Z][\d.]*|[IVX]+\.?)[:)]? ")


def apply(page: Layout, marks: list[Bookmark]) -> None:
    placed: set[Zone] = set()
    for mark in marks:
        if zone := _find(page, mark, placed):
            zone.kind, zone.level, zone.is_bookmarked = "heading", mark.level, True
            placed.add(zone)


def _find(page: Layout, mark: Bookmark, placed: set[Zone]) -> Zone | None:
    title = _key(mark.title)
    zones = [zone for zone in page.zones if zone not in placed and zone.kind != "contents_item"]
    short = [zone for zone in zones if sum(len(run.text) for run in zone.runs) < 2 * len(mark.title) + 30]
    if same := [zone for zone in short if _key(zone.text) == title]:
        return min(same, key=lambda zone: (zone.kind != "heading", abs(zone.top - (mark.top or 0))))
    # A heading in the body's own type is read as a line of a paragraph.
    lines = [line for zone in zones if not (zone.is_ruled or zone.kind == "code") for line in lines_of(zone.runs)[:1]]
    for line in lines:
        if _key(text_of(line)) == title:
            page.regroup([heading := Zone("heading", line)])
            return heading
    return next((zone for zone in zones if zone.kind == "heading" and title in _key(zone.text)), None)


def _key(title: str) -> str:
    """Outlines and pages differ in numbering, case and punctuation."""
    return re.sub(r"[\W_]+", "", _NUMBERING.sub("", title)).casefold() or title
