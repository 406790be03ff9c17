"""Read a table of contents line by line. The engine takes its page numbers for a second column."""

import re
from itertools import pairwise

from quoth.conversion.pdf.layout import Layout, Zone, ZoneKind
from quoth.conversion.pdf.runs import Line, text_of

FEWEST_ENTRIES = 4
ALIGNMENT = 14.0  # Points by which page numbers in one column may differ at their right edge: two digits.

_PAGE_NUMBER = re.compile(r"(?:^|(?<=[ .…]))(\d{1,4}|[ivxl]{1,6})$")
LEADER = re.compile(r"(?: ?[.…·_]){3,} ?")  # The row of dots between a title and its page.


def find(page: Layout) -> None:
    entries = [index for index, line in enumerate(page.lines) if _is_entry(line)]
    if len(entries) < FEWEST_ENTRIES or not _looks_like_contents(page, entries):
        return
    zones: list[Zone] = []
    wrapped: list[Line] = []
    listed = set(entries)
    for index in range(entries[0], entries[-1] + 1):
        line = page.lines[index]
        if wrapped and not _runs_on(wrapped[-1], line):
            zones.append(_zone("paragraph", wrapped))
            wrapped = []
        wrapped.append(line)
        if index in listed:
            zones.append(_zone("contents_item", wrapped))
            wrapped = []
    page.regroup(zones)


def _is_entry(line: Line) -> bool:
    last = line[-1]
    number = _PAGE_NUMBER.search(last.text.strip()[-8:])
    if not number:
        return False
    set_apart = len(line) > 1 and number[0] == last.text.strip() and last.left - line[-2].right > last.height
    text = text_of(line)
    return (set_apart or bool(LEADER.search(text))) and sum(map(str.isalpha, text)) > len(number[0])


def _looks_like_contents(page: Layout, entries: list[int]) -> bool:
    """Most lines are one title and a number, and the numbers line up and count up."""
    lines = [page.lines[index] for index in entries]
    edges = sorted(line[-1].right for line in lines)
    aligned = sum(abs(edge - edges[len(edges) // 2]) <= ALIGNMENT for edge in edges)
    numbers = [int(found[0]) for line in lines if (found := re.search(r"\d{1,4}$", line[-1].text.strip()))]
    rising = sum(a <= b for a, b in pairwise(numbers))
    in_tables = {run for zone in page.zones if zone.kind == "table" for run in zone.runs}
    return (
        aligned >= 0.8 * len(lines)
        and len(numbers) > 1
        and rising >= 0.85 * (len(numbers) - 1)
        and len(entries) >= 0.4 * (entries[-1] - entries[0] + 1)
        and sum(map(_has_columns, lines)) <= 0.2 * len(lines)
        # Where a table holds both title and number, nothing has come apart.
        and not all(line[0] in in_tables and line[-1] in in_tables for line in lines)
    )


def _has_columns(line: Line) -> bool:
    words = [run for run in line[:-1] if any(map(str.isalnum, run.text))]
    return any(b.left - a.right > 3 * b.height for a, b in pairwise(words) if len(a.text) > 12 or a is not words[0])


def _runs_on(line: Line, following: Line) -> bool:
    """Whether a title wraps, rather than heads the entries below it."""
    close = following[0].top - line[0].bottom < 0.4 * line[0].height
    return close and abs(following[0].height - line[0].height) < 0.5 and line[-1].right > 0.6 * following[-1].right


def _zone(kind: ZoneKind, lines: list[Line]) -> Zone:
    return Zone(kind, [run for line in lines for run in line])
