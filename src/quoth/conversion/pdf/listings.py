"""Find code by its fixed-width type, and give it the indentation that a PDF holds only as each line's position."""

import re
from itertools import groupby, pairwise
from statistics import median

from quoth.conversion.pdf.inline import tokens_of
from quoth.conversion.pdf.layout import Layout, Zone, paragraphs
from quoth.conversion.pdf.runs import Line, Run, lines_of

WIDEST_GAP = 120  # Characters. No line is longer, whatever a tiny font makes of the distance.

_IDEOGRAPHS = re.compile(r"[\u3000-\u30ff\u3400-\u9fff]+")


def find(page: Layout) -> None:
    for zone in page.zones:
        if zone.kind == "code" and _is_prose(zone):
            zone.kind = "paragraph"
    code = {run for zone in page.zones for run in zone.runs if run.is_fixed_width and not _IDEOGRAPHS.match(run.text)}
    code = {run for run in code if not run.text.startswith(("http", "www."))}
    if code:
        page.zones = _merged([piece for zone in page.zones for piece in _parted(zone, code)])
        _join_torn(page, code)


def text_of(runs: list[Run]) -> str:
    lines = lines_of(runs)
    pitch = median((word.right - word.left) / len(word.text) for run in runs for word in run.words) or 1
    margin = min(line[0].left for line in lines)
    steps = [line[0].middle - above[0].middle for above, line in pairwise(lines)]
    blank_line = 1.7 * sorted(steps)[len(steps) // 4] if steps else 0
    breaks = ["", *("\n\n" if step > blank_line else "\n" for step in steps)]
    return "".join(before + _typed(line, margin, pitch) for before, line in zip(breaks, lines, strict=True))


def _is_prose(zone: Zone) -> bool:
    """The engine takes a line for code if it opens with some. Chinese and Japanese are all of one width too."""
    if 2 * sum(map(len, _IDEOGRAPHS.findall(text := zone.text))) > len(text):
        return True
    fixed = [word.style.is_fixed_width for run in zone.runs for word in run.words for _ in word.text]
    return len(zone.runs) == 1 and 0 < sum(fixed) < len(fixed) / 2


def _join_torn(page: Layout, code: set[Run]) -> None:
    """The engine reads a program's printed table one column at a time."""
    owners = {run: zone for zone in page.zones if not zone.is_ruled for run in zone.runs if run in code}
    for is_code, group in groupby(page.lines, lambda line: all(run in owners for run in line)):
        lines = list(group)
        if is_code and sum(len({owners[run] for run in line}) > 1 for line in lines) > 1:
            page.regroup([Zone("code", [run for line in lines for run in line])])


def _parted(zone: Zone, code: set[Run]) -> list[Zone]:
    """A paragraph, with any lines of code that it swallowed as zones of their own."""
    if zone.kind in ("table", "list_item") and code.issuperset(zone.runs) and not zone.is_ruled:
        return [Zone("code", zone.runs)]
    if zone.kind != "paragraph" or code.isdisjoint(zone.runs):
        return [zone]
    lines = lines_of(zone.runs)
    stretches = [(is_code, list(stretch)) for is_code, stretch in groupby(lines, code.issuperset)]
    # One such line in the margin of its paragraph is only a long name or address.
    margin = min(line[0].left for line in lines)
    if len(stretches) > 1 and not any(
        is_code and (len(s) > 1 or s[0][0].left > margin + 3) for is_code, s in stretches
    ):
        return [zone]
    pieces = []
    for is_code, stretch in stretches:
        runs = [run for line in stretch for run in line]
        pieces += [Zone("code", runs)] if is_code else paragraphs(runs)
    return pieces if any(is_code for is_code, _ in stretches) else [zone]


def _merged(zones: list[Zone]) -> list[Zone]:
    merged: list[Zone] = []
    for zone in zones:
        # A listing that goes on at the top of the next column must not be read across.
        if merged and zone.kind == merged[-1].kind == "code" and zone.top >= merged[-1].top - 1:
            merged[-1].runs += zone.runs
        else:
            merged.append(zone)
    return merged


def _typed(line: Line, margin: float, pitch: float) -> str:
    pieces: list[str] = []
    end = margin
    for gap, text, word in tokens_of(line):
        spaces = min(WIDEST_GAP, round((word.left - end) / pitch))
        pieces.append(" " * (max(spaces, 1) * len(gap) if pieces else spaces) + text)
        end = word.right
    return "".join(pieces)
