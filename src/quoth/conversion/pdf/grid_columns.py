"""Where a table's columns part: at its vertical rules, and at the gutters that its lines leave."""

import re
from bisect import bisect_right
from itertools import groupby, pairwise

from quoth.conversion.pdf.layout import Cell
from quoth.conversion.pdf.rules import Rule
from quoth.conversion.pdf.runs import Line, Run, unbroken
from quoth.conversion.pdf.word import Word

# Times the type's size, the gaps that part two cells. A space after a full stop can be wider than the first.
FIGURE_GAP = 0.4
WORD_GAP = 0.6

_PREFIX = re.compile(r"[^\w%)\]–—-]")  # A currency sign or a bullet, which may be set far from what it belongs to.


def is_figure(text: str) -> bool:
    return sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))


def cells_by_line(lines: list[Line], rules: list[Rule]) -> list[list[Cell]]:
    """Each line's runs by column. A run that spans columns is in the first of them."""
    lines = [[piece for run in line for piece in _parted(run, rules)] for line in lines]
    ruled = sorted({rule.place for rule in rules})
    borders = sorted(ruled + [x for x in _gutters(lines) if _is_needed(x, ruled, lines)])
    grid: list[list[Cell]] = [[[] for _ in range(len(borders) + 1)] for _ in lines]
    for line, cells in zip(lines, grid, strict=True):
        for run in line:
            cells[bisect_right(borders, _anchor(run))].append(run)
    columns: list[list[Cell]] = []
    edge = 0
    for index, column in enumerate(map(list, zip(*grid, strict=True))):
        if not any(column):
            continue
        is_ruled_off = any(border in ruled for border in borders[edge:index])
        if columns and _are_one(columns[-1], column, is_ruled_off=is_ruled_off):
            columns[-1] = [one + other for one, other in zip(columns[-1], column, strict=True)]
        else:
            columns.append(column)
        edge = index
    return list(map(list, zip(*columns, strict=True)))


def _anchor(run: Run) -> float:
    return run.left + min((run.right - run.left) / 2, run.height)


def _parted(run: Run, rules: list[Rule]) -> list[Run]:
    """In a tight table, the next cell is hardly further than the next word."""
    crossing = [r.place for r in rules if run.left < r.place < run.right and r.start < run.middle < r.end]
    if len(run.words) == 1:
        return [run]
    groups = unbroken(run.words)
    pieces: list[list[Word]] = [groups[0]]
    for before, group in pairwise(groups):
        left, right = before[-1].right, group[0].left
        one, other = before[0].text, group[0].text
        gap = FIGURE_GAP if one[-1].isdigit() and is_figure(other) else WORD_GAP
        is_wide = right - left > gap * run.height and not run.style.is_fixed_width
        is_phrase = one[-1] == "," or other[0].islower()
        if (is_wide and not is_phrase) or any(left - 2 < x < right + 2 for x in crossing):
            pieces.append([])
        pieces[-1] += group
    return list(map(Run, pieces)) if len(pieces) > 1 else [run]


def _gutters(lines: list[Line]) -> list[float]:
    """Places that more lines leave a gap at than run across."""
    events: list[tuple[float, int, int]] = []
    for line in lines:
        for run in line:
            events += [(run.left, 1, 0), (run.right, -1, 0)]
        for before, run in pairwise(line):
            if run.left > before.right:
                events += [(before.right, 0, 1), (run.left, 0, -1)]
    events.sort()
    stretches = []
    across = gaps = 0
    for (x, crossing, gap), (following, _, _) in pairwise(events):
        across, gaps = across + crossing, gaps + gap
        if following - x > 0.5:
            stretches.append((across, x, following, gaps))
    gutters = []
    # A gutter is a valley: fewer runs cover it than cover the places on either side.
    levels = [list(group) for _, group in groupby(stretches, lambda stretch: stretch[0])]
    for index in range(1, len(levels) - 1):
        level = levels[index]
        across, gaps = level[0][0], max(stretch[3] for stretch in level)
        if levels[index - 1][0][0] > across < levels[index + 1][0][0] and (not across or gaps > 1.5 * across):
            gutters.append((level[0][1] + level[-1][2]) / 2)
    return gutters


def _is_needed(gutter: float, ruled: list[float], lines: list[Line]) -> bool:
    """Between rules, a gutter parts columns only if most lines there have something on both sides of it."""
    if not ruled:
        return True
    index = bisect_right(ruled, gutter)
    left, right = ruled[index - 1] if index else float("-inf"), ruled[index] if index < len(ruled) else float("inf")
    sides = [{run.left < gutter for run in line if left < (run.left + run.right) / 2 < right} for line in lines]
    both = sum(len(side) == 2 for side in sides)
    return both >= max(2, 0.6 * sum(map(bool, sides)))


def _are_one(one: list[Cell], other: list[Cell], *, is_ruled_off: bool) -> bool:
    """A header that is aligned otherwise than its figures looks like a column of its own, and so do their signs."""
    if is_ruled_off:
        return False
    if all(_PREFIX.fullmatch(run.text) for cell in one for run in cell):
        return all(after for cell, after in zip(one, other, strict=True) if cell)
    shared = [cell for cell, after in zip(one, other, strict=True) if cell and after]
    if shared:
        return all(cell[-1].text in "$€£¥" for cell in shared)
    filled = [bool(cell) for cell, after in zip(one, other, strict=True) if cell or after]
    return len(list(groupby(filled))) <= 2 or min(sum(filled), len(filled) - sum(filled)) == 1
