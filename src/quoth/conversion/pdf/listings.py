"""Find code by its fixed-width type, and give it the indentation that a PDF holds only as each line's position."""

import re
from itertools import groupby, pairwise
from statistics import median

from quoth.conversion.pdf.inline import tokens_of
from quoth.conversion.pdf.layout import Layout, Line, Part, Run, lines_of, paragraphs

WIDEST_GAP = 120  # Characters. No line is longer, whatever a tiny font makes of the distance.

_IDEOGRAPHS = re.compile(r"[\u3000-\u30ff\u3400-\u9fff]+")


def find(page: Layout) -> None:
    for part in page.parts:  # Chinese and Japanese prose is all of one width too.
        if part.kind == "code" and 2 * sum(map(len, _IDEOGRAPHS.findall(text := part.text))) > len(text):
            part.kind = "paragraph"
    code = {run for part in page.parts for run in part.runs if run.is_fixed_width and not _IDEOGRAPHS.match(run.text)}
    if not code:
        return
    # On a typewritten page, the type tells nothing.
    if len(code) < sum(len(part.runs) for part in page.parts):
        code = {run for run in code if not run.text.startswith(("http", "www."))}
        page.parts = _merged([piece for part in page.parts for piece in _parted(part, code)])


def text_of(runs: list[Run]) -> str:
    lines = lines_of(runs)
    pitch = median((word.right - word.left) / len(word.text) for run in runs for word in run.words) or 1
    margin = min(line[0].left for line in lines)
    steps = [line[0].middle - above[0].middle for above, line in pairwise(lines)]
    blank_line = 1.7 * sorted(steps)[len(steps) // 4] if steps else 0
    breaks = ["", *("\n\n" if step > blank_line else "\n" for step in steps)]
    return "".join(before + _typed(line, margin, pitch) for before, line in zip(breaks, lines, strict=True))


def _parted(part: Part, code: set[Run]) -> list[Part]:
    """A paragraph, with any lines of code that it swallowed as parts of their own."""
    if part.kind == "table" and code.issuperset(part.runs) and not part.is_ruled:
        return [Part("code", part.runs)]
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
        pieces += [Part("code", runs)] if is_code else paragraphs(runs)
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


def _typed(line: Line, margin: float, pitch: float) -> str:
    pieces: list[str] = []
    end = margin
    for gap, text, word in tokens_of(line):
        spaces = min(WIDEST_GAP, round((word.left - end) / pitch))
        pieces.append(" " * (max(spaces, 1) * len(gap) if pieces else spaces) + text)
        end = word.right
    return "".join(pieces)
