"""Find the headings that the engine took for bold paragraphs."""

import re
from itertools import pairwise
from statistics import median

from quoth.conversion.pdf.layout import Layout

LONGEST_HEADING = 100  # Characters.
LARGER = 1.15  # Times the size of the text below.

_SECTION_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.? [^\W\d]")
_CAPTION = re.compile(r"(?i)(?:fig|tab)\w*\.? ?\d")


def demote(page: Layout) -> None:
    """The engine also takes a full line of the body for a heading, if it opens with a bold word."""
    size = median([run.style.size for line in page.lines for run in line] or [0])
    for part in page.parts:
        if part.kind == "heading" and not part.is_bookmarked and part.runs[0].style.size < 1.05 * size:
            words = [word for run in part.runs for word in run.words]
            if len(words) > 8 and sum(word.style.is_bold for word in words) < len(words) / 2:
                part.kind = "paragraph"


def find(page: Layout) -> None:
    for part, below in pairwise(page.parts):
        if part.kind != "paragraph" or not all(run.is_bold for run in part.runs):
            continue
        text = part.text
        if len(text) > LONGEST_HEADING or text.endswith((".", ",", ":")) or not any(map(str.isalpha, text)):
            continue
        if len(below.text) < LONGEST_HEADING or all(run.is_bold for run in below.runs) or _CAPTION.match(text):
            continue
        numbered = _SECTION_NUMBER.match(text)
        if numbered or part.runs[0].height > LARGER * median(run.height for run in below.runs):
            part.kind, part.level = "heading", 2 + (numbered[1].count(".") if numbered else 0)
