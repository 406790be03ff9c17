"""Take out running headers, footers and page numbers: what repeats in the margins, or counts up with the pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from quoth.conversion.pdf.layout import Layout
from quoth.conversion.pdf.runs import Line, lines_of, text_of

REACH = 2  # Pages to compare on each side. Left and right pages often have different headers.
MARGIN = 0.14  # Of a page's height. LaTeX sets its page numbers this far in.
MOST_LINES = 3
TOP_OF_BODY = 55.0  # Points. On a page of a few lines, one that is further down than this is the first of them.
FEW_LINES = 8
TITLE_SIZE = 1.35  # Times the body's. A slide's title may repeat, but is content.

_NUMBER = re.compile(r"(\d{1,6}|\b(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3})\b)")
_MID_SENTENCE = re.compile(r"[a-zA-Z] \d+(?:[.:,]$|[.:,]? (?!of \d)[a-zA-Z])")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:(page )\d+|(\w+))(?: ?(?:of|/) ?\d+)?[-–— ]*")


@dataclass(frozen=True, slots=True)
class _Candidate:
    line: Line
    text: str
    at_top: bool
    offset: float
    """From the nearer edge of the page."""


def remove(pages: list[Layout]) -> None:
    margins = [[*_candidates(page, at_top=True), *_candidates(page, at_top=False)] for page in pages]
    for index, page in enumerate(pages):
        around = [
            (other - index, candidate)
            for other in range(max(0, index - REACH), min(len(pages), index + REACH + 1))
            for candidate in margins[other]
            if other != index
        ]
        reached_content = set()
        for candidate in margins[index]:
            repeats = any(_is_same(candidate, other, distance) for distance, other in around)
            if candidate.at_top not in reached_content and (repeats or _is_page_number(candidate.text, page)):
                page.move_to_margin(candidate.line, at_top=candidate.at_top)
            else:
                reached_content.add(candidate.at_top)


def _candidates(page: Layout, *, at_top: bool) -> Iterator[_Candidate]:
    """The outermost lines, if they are in the margin and a gap parts them from the body."""
    lines = page.lines if at_top else page.lines[::-1]
    if len(lines) < 2:
        return
    body_size = median(line[0].height for line in lines)
    in_tables = {
        run
        for zone in page.zones
        if zone.kind == "table" and len(lines_of(zone.runs)) > MOST_LINES
        for run in zone.runs
    }
    depth = TOP_OF_BODY if at_top and len(lines) < FEW_LINES else MARGIN * page.height
    # The head of a long table repeats too, but is no further from the next row than the rows are from each other.
    spacing = median(abs(a[0].middle - b[0].middle) for a, b in pairwise(lines)) if len(lines) >= FEW_LINES else 0
    pending = []
    for line, inner in pairwise(lines[: MOST_LINES + 1]):
        tallest = max(line, key=lambda run: run.height)
        offset = tallest.middle if at_top else page.height - tallest.middle
        is_title = at_top and tallest.height > TITLE_SIZE * body_size
        if offset > depth or is_title or tallest in in_tables:
            return
        pending.append(_Candidate(line, text_of(line), at_top, offset))
        if abs(inner[0].middle - tallest.middle) > max(1.8 * tallest.height, 1.2 * spacing):
            yield from pending
            pending = []


def _is_same(one: _Candidate, other: _Candidate, distance: int) -> bool:
    """Whether two lines, `distance` pages apart, differ in nothing but a page number."""
    if one.at_top != other.at_top or abs(one.offset - other.offset) > one.line[0].height / 2:
        return False
    if one.text == other.text:
        return True
    ours, theirs = _NUMBER.split(one.text), _NUMBER.split(other.text)
    if ours[::2] == theirs[::2]:
        steps = [_value(b) - _value(a) for a, b in zip(ours[1::2], theirs[1::2], strict=True) if a != b]
        if steps == [distance] and not (one.at_top and _MID_SENTENCE.search(one.text)):
            return True
    # A header that names its section changes its words, but keeps the page number apart at one end.
    return any(b - a == distance for a in _end_numbers(one.line) for b in _end_numbers(other.line))


def _end_numbers(line: Line) -> list[int]:
    if len(line) == 1:
        ends = line
    else:
        pairs = ((line[0], line[1].left - line[0].right), (line[-1], line[-1].left - line[-2].right))
        ends = [run for run, gap in pairs if gap > 2 * run.height]
    return [_value(run.text.strip()) for run in ends if _NUMBER.fullmatch(run.text.strip())]


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    digits = [_ROMAN[letter] for letter in number]
    return sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=False))


def _is_page_number(text: str, page: Layout) -> bool:
    match = _PAGE_NUMBER.fullmatch(text)
    return bool(match and (match[1] or match[2] in (str(page.number), page.label)))
