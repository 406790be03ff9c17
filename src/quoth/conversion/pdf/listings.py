"""Find code by its fixed-width type, and give it the indentation that a PDF holds only as each line's position."""

import re
from itertools import groupby, pairwise
from statistics import median

from quoth.conversion.pdf.layout import Line, Page, Part, Run, lines_of, paragraphs

WIDEST_GAP = 120  # Characters. No line is longer, whatever a tiny font makes of the distance.

_PROSE = re.compile(r"(?: [a-z]+[,.]?){3}")


def mend(page: Page) -> None:
    runs = [run for line in page.lines for run in line]
    # On a typewritten page, the type tells nothing.
    if 0 < sum(run.is_fixed_width for run in runs) < len(runs):
        code = _code_runs(runs)
        page.parts = _merged([piece for part in page.parts for piece in _parted(part, code)])
    for part in page.parts:
        if part.kind == "code" and (lines := lines_of(part.runs)):
            part.text = _laid_out(lines) or part.text


def _code_runs(runs: list[Run]) -> set[Run]:
    """A run has the font of its first letter. So one that reads like prose must also be as wide as code is."""
    fixed = [run for run in runs if run.is_fixed_width and not run.text.startswith(("http", "www."))]
    pitches = {round(_pitch(run), 1) for run in fixed if not _PROSE.search(run.text)}
    return {run for run in fixed if any(abs(_pitch(run) - pitch) < 0.04 * pitch for pitch in pitches)}


def _pitch(run: Run) -> float:
    return (run.right - run.left) / len(run.text)


def _parted(part: Part, code: set[Run]) -> list[Part]:
    """A paragraph, with any lines of code that it swallowed as parts of their own."""
    if part.kind != "paragraph" or code.isdisjoint(part.runs):
        return [part]
    lines = lines_of(part.runs)
    stretches = [(is_code, list(stretch)) for is_code, stretch in groupby(lines, code.issuperset)]
    # One such line in the margin of its paragraph is only a long name or address.
    margin = min(line[0].left for line in lines)
    if len(stretches) > 1 and not any(
        is_code and (len(s) > 1 or s[0][0].left > margin + 3) for is_code, s in stretches
    ):
        return [part]
    pieces = []
    for is_code, stretch in stretches:
        runs = [run for line in stretch for run in line]
        pieces += [Part("code", part.text, runs)] if is_code else paragraphs(runs)
    return pieces if any(is_code for is_code, _ in stretches) else [part]


def _merged(parts: list[Part]) -> list[Part]:
    merged: list[Part] = []
    for part in parts:
        # A listing that goes on at the top of the next column must not be read across.
        if merged and part.kind == merged[-1].kind == "code" and part.top >= merged[-1].top - 1:
            merged[-1].runs += part.runs
        else:
            merged.append(part)
    return merged


def _laid_out(lines: list[Line]) -> str:
    pitch = median(_pitch(run) for line in lines for run in line)
    if pitch <= 0:
        return ""
    margin = min(line[0].left for line in lines)
    steps = [line[0].middle - above[0].middle for above, line in pairwise(lines)]
    blank_line = 1.7 * sorted(steps)[len(steps) // 4] if steps else 0
    breaks = ["", *("\n\n" if step > blank_line else "\n" for step in steps)]
    return "".join(before + _typed(line, margin, pitch) for before, line in zip(breaks, lines, strict=True))


def _typed(line: Line, margin: float, pitch: float) -> str:
    ends = [margin, *(run.right for run in line)]
    gaps = (min(WIDEST_GAP, round((run.left - end) / pitch)) for run, end in zip(line, ends, strict=False))
    return "".join(" " * gap + run.text for gap, run in zip(gaps, line, strict=True))
