"""Find the headings that liteparse took for bold paragraphs."""

import re
from itertools import pairwise
from statistics import median

from quoth.conversion.pdf.layout import Page

LONGEST_HEADING = 100  # Characters.
LARGER = 1.15  # Times the size of the text below.

_SECTION_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.? [^\W\d]")
_CAPTION = re.compile(r"(?i)(?:fig|tab)\w*\.? ?\d")


def mend(page: Page) -> None:
    for part, below in pairwise(page.parts):
        text = part.text
        if part.kind != "paragraph" or part.emphasis != "**" or below.emphasis or not (part.runs and below.runs):
            continue
        if len(text) > LONGEST_HEADING or len(below.text) < LONGEST_HEADING or text.endswith((".", ",", ":")):
            continue
        numbered = _SECTION_NUMBER.match(text)
        is_larger = part.runs[0].height > LARGER * median(run.height for run in below.runs)
        if (numbered or is_larger) and any(map(str.isalpha, text)) and not _CAPTION.match(text):
            part.kind, part.level = "heading", 2 + (numbered[1].count(".") if numbered else 0)
