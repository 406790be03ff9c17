"""Correct the engine by the order in which the file draws its text, where the places of the text agree with it.

Neither is enough alone. By place, two columns of a page look like two columns of a table, and files draw in any order.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from quoth.conversion.pdf.columns import is_prose
from quoth.conversion.pdf.layout import Layout, Zone, paragraphs
from quoth.conversion.pdf.runs import Line, Run, box_of, lines_of

COLUMN_LINES = 12  # In each of two columns. Fewer may be two cells of one row.
NARROWEST_GUTTER = 0.3  # Times the type's size, of what all the rows leave free.

_LIST_MARK = re.compile(r"\W|\W?(?:\w|[ivx]+|\d+)(?:\.\d+)*\W?")


def find_columns(page: Layout) -> None:
    """Text that is drawn to its foot, and then from the top further right on other baselines, is two columns."""
    runs = sorted((run for line in page.lines for run in line), key=_start)
    for index, (last, first) in enumerate(pairwise(runs), 1):
        if last.top - first.top > COLUMN_LINES * last.height and first.left > last.left:
            _part_columns(page, runs[:index], runs[index:])


def _part_columns(page: Layout, before: list[Run], after: list[Run]) -> None:
    edge = min(run.left for run in after[:COLUMN_LINES])
    left = set(takewhile(lambda run: run.left < edge and run.right < edge + 2 * run.height, reversed(before)))
    right = set(takewhile(lambda run: run.left > edge - 2 * run.height, after))
    baselines = [{round(run.baseline) for run in side} for side in (left, right)]
    fewer = min(map(len, baselines))
    if fewer < COLUMN_LINES or len(baselines[0] & baselines[1]) > 0.9 * fewer:
        return
    mixed = [zone for zone in page.zones if not (left.isdisjoint(zone.runs) or right.isdisjoint(zone.runs))]
    if any(zone.is_ruled for zone in mixed):
        return
    rest = ([run for run in line if run not in right] for line in page.lines)
    page.lines = [*filter(None, rest), *lines_of(sorted(right, key=_start))]
    sides = [zone.runs[0] in right for zone in page.zones if zone.runs[0] in left or zone.runs[0] in right]
    if mixed or sides != sorted(sides):
        page.regroup([piece for side in (left, right) for zone in page.zones for piece in _within(zone, side)])


def _within(zone: Zone, column: set[Run]) -> list[Zone]:
    runs = [run for run in zone.runs if run in column]
    if len(runs) == len(zone.runs):
        return [zone]
    if runs and zone.kind == "heading":
        return [Zone("heading", runs, zone.level)]
    stretches = groupby(lines_of(runs), lambda line: line[0].style.is_bold)  # A bold line heads those under it.
    return [piece for _, lines in stretches for piece in paragraphs(run for line in lines for run in line)]


def find_rows(page: Layout) -> None:
    """Lines that are drawn one after another, each across the same gutter, are a table, whatever its cells hold."""
    for lines in list(_along_gutters(page.lines)):
        owners = {run: zone for zone in page.zones for run in zone.runs}
        runs, rows = [run for line in lines for run in line], [line for line in lines if len(line) > 1]
        zones = list(dict.fromkeys(owners[run] for run in runs))
        is_torn = sum(owners[row[0]] is not owners[row[-1]] for row in rows) > 1
        is_run_together = len(rows) > max(2, 0.6 * len(lines)) and any(zone.kind == "paragraph" for zone in zones)
        in_turn = [_start(row[0]) < _start(row[-1]) < _start(below[0]) for row, below in pairwise(rows)]
        if (
            (is_torn or is_run_together)
            and sum(in_turn) > 0.8 * len(in_turn)
            and not any(zone.is_ruled or zone.is_bookmarked or zone.kind == "contents_item" for zone in zones)
            and sum(all(run.is_fixed_width for run in row) for row in rows) < len(rows) / 2
            and not (_is_justified(rows[0]) or all(is_prose([row[side] for row in rows]) for side in (0, -1)))
            and sum(bool(_LIST_MARK.fullmatch(row[0].text)) for row in rows) < 0.6 * len(rows)
        ):
            runs += [run for zone in zones if zone.kind == "table" for run in zone.runs]
            page.regroup([Zone("table", list(dict.fromkeys(runs)))])


def _along_gutters(lines: list[Line]) -> Iterator[list[Line]]:
    """Stretches of close lines that leave one gutter free. A line that is all on its right is a wrapped cell."""
    stretch: list[Line] = []
    left = right = 0.0
    for line in lines:
        height = line[0].height
        gaps = [(before.right, run.left) for before, run in pairwise(line)]
        shared = [(max(left, start), min(right, end)) for start, end in [(left, line[0].left), *gaps]]
        left, right = max(shared, key=_width)
        if stretch and right - left > NARROWEST_GUTTER * height and abs(line[0].top - stretch[-1][0].bottom) < height:
            stretch.append(line)
            continue
        if len(stretch) > 1:
            yield stretch
        left, right = max(gaps, key=_width, default=(0.0, 0.0))
        stretch = [line] if right - left > height else []
    if len(stretch) > 1:
        yield stretch


def _is_justified(line: Line) -> bool:
    """A line of prose whose spaces were all stretched alike."""
    gaps = sorted(run.left - before.right for before, run in pairwise(line))
    return len(gaps) > 3 and gaps[len(gaps) // 2] < 1.1 * gaps[0]


def restore(page: Layout) -> None:
    """The engine puts off some centred lines. A zone is read before those that lie under it and are drawn after it."""
    placed: list[tuple[Zone, float, int]] = []
    for zone in page.zones:
        left, top, right, bottom = box_of(zone.runs)
        starts, index = list(map(_start, zone.runs)), len(placed)
        while index and placed[index - 1][1] > bottom and placed[index - 1][2] > max(starts) >= 0:
            index -= 1
        if not any(other.left < right and other.right > left for other, _, _ in placed[index : index + 1]):
            index = len(placed)
        placed.insert(index, (zone, top, min(starts)))
    page.zones = [zone for zone, _, _ in placed]


def _start(run: Run) -> int:
    return run.words[0].start


def _width(gap: tuple[float, float]) -> float:
    return gap[1] - gap[0]
