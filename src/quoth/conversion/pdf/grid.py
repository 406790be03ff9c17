"""A table's rows and cells, from where its runs and rules lie, and whether that grid can be trusted."""

import re
from bisect import bisect_right
from itertools import groupby, pairwise
from statistics import median

from quoth.conversion.pdf.grid_columns import cells_by_line, is_figure
from quoth.conversion.pdf.layout import Cell, Zone
from quoth.conversion.pdf.rules import Rule, Rules
from quoth.conversion.pdf.runs import Run, box_of, lines_of, text_of

_TWO_DECIMALS = re.compile(r"^\S?\d+\.\d+ \S?\d+\.\d+")

Row = list[Cell]


def table_of(runs: list[Run], rules: Rules) -> Zone:
    rules = rules.within(box_of(runs))
    size = median(run.style.size for run in runs)
    vertical = [rule for rule in rules.vertical if rule.end - rule.start > size]
    lines = cells_by_line(lines_of(runs), vertical)
    borders = [rule for rule in rules.horizontal if _is_border(rule, runs)]
    places = sorted({rule.place for rule in borders})
    bands = [list(band) for _, band in groupby(lines, lambda line: bisect_right(places, _middle(line)))]
    are_rows = len(bands) > 2 and (bool(vertical) or len(bands) > 3)
    rows = [
        row
        for index, band in enumerate(bands)
        for row in _rows(band, is_ruled=are_rows or (index == 0 and len(bands) > 1))
    ]
    if vertical and are_rows:
        _join_spanning_cells(rows, borders)
    table = Zone.table([row for row in rows if any(row)])
    if _is_in_doubt(table.rows):
        table.kind, table.rows = "doubtful_table", []
    return table


def column_spans(rows: list[Row]) -> list[tuple[float, float]]:
    """The left and right edge of each column's text."""
    columns = ([run for cell in column for run in cell] for column in zip(*rows, strict=True))
    return [(min(run.left for run in runs), max(run.right for run in runs)) for runs in columns]


def _is_border(rule: Rule, runs: list[Run]) -> bool:
    """As against the line under a link, which is as long as its words."""
    return rule.end - rule.start > 10 and not any(
        run.top < rule.place < run.bottom + 0.15 * run.height
        and run.left - 1.5 < rule.start
        and rule.end < run.right + 1.5
        for run in runs
    )


def _middle(line: Row) -> float:
    return next(cell[0].middle for cell in line if cell)


def _rows(lines: list[Row], *, is_ruled: bool) -> list[Row]:
    """The rows between two rules. If the table is ruled, that is one row unless it plainly holds several."""
    if len(lines) == 1:
        return lines
    if is_ruled and not _holds_several(lines):
        return [[[run for cell in column for run in cell] for column in zip(*lines, strict=True)]]
    size = median(run.style.size for line in lines for cell in line for run in cell)
    steps = [(_middle(line) - _middle(above)) / size for above, line in pairwise(lines)]
    leading = min((step for step in steps if step > 0.95), default=1.2)
    is_spaced = leading < 1.6 and sum(step > leading + 0.2 for step in steps) >= max(1, 0.15 * len(steps))
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    rows = [lines[0]]
    for (above, line), step in zip(pairwise(lines), steps, strict=True):
        is_close = step <= leading + 0.2 and step < 1.75 and not _opens_row(above, line, widths)
        if _goes_on(rows[-1], line, step, is_close=is_close, is_spaced=is_spaced):
            rows[-1] = [cell + more for cell, more in zip(rows[-1], line, strict=True)]
        else:
            rows.append(line)
    return rows


def _opens_row(above: Row, line: Row, widths: list[float]) -> bool:
    """Whether a line is drawn after all of the one above, and is code, a whole record, or did not need to wrap."""
    if not line[0] or any(run.words[0].start > line[0][0].words[0].start for cell in above for run in cell):
        return False
    pairs = [(before, cell, width) for before, cell, width in zip(above, line, widths, strict=True) if before and cell]
    is_code = any(before[0].style.is_fixed_width and cell[0].style.is_fixed_width for before, cell, _ in pairs)
    had_room = any(
        _width(before) + cell[0].words[0].right - cell[0].left + cell[0].height < width for before, cell, width in pairs
    )
    return len(pairs) > 2 or (len(pairs) == 2 and had_room) or (is_code and any(above[1:]))


def _width(cell: Cell) -> float:
    return cell[-1].right - cell[0].left if cell else 0.0


def _holds_several(lines: list[Row]) -> bool:
    """Whether lines that each have a name or figure in the first column, and a figure beside it, are stacked."""
    records = [line for line in lines if sum(map(bool, line)) > 1 and any(map(_is_figure, line[1:]))]
    stacked = [sum(map(_is_figure, column)) > 1 for column in zip(*records, strict=True)]
    if any(stacked) and (sum(bool(line[0]) for line in records) > 1 or sum(stacked) > 1):
        return True
    full = [line for line in lines if all(line) and not any(cell[0].text[0].islower() for cell in line)]
    return len(full) > 3 and len(full) > 0.6 * len(lines)


def _goes_on(row: Row, line: Row, step: float, *, is_close: bool, is_spaced: bool) -> bool:
    """Whether a line is the next of `row`'s wrapped cells. `is_spaced`: rows are set further apart than lines."""
    pairs = [(above, cell) for above, cell in zip(row, line, strict=True) if cell]
    if any(_is_figure(above[-1:]) and _is_figure(cell) and cell[0].text[0] != "(" for above, cell in pairs):
        return False
    if step < 0.9:  # Cells of different heights, each centred.
        return True
    if not is_close:
        return False
    has_figure = any(_is_figure(cell) and cell[0].text[0] != "(" for _, cell in pairs)
    carries_on = [cell[0].text[0].islower() or cell[0].text[0] == "(" for above, cell in pairs if above]
    if is_spaced:
        is_own_record = has_figure and bool(line[0]) and any(map(_is_figure, row[1:]))
        return not is_own_record
    if not line[0]:
        return len(carries_on) == len(pairs) and (any(carries_on) or not has_figure)
    if not (row[0] and carries_on[0]):
        return False
    # A label wraps with its figures on its first or its last line, or else every cell wraps.
    is_label_alone = not any(line[1:]) or not any(row[1:])
    return is_label_alone or (all(carries_on) and not row[0][0].text[0].islower() and not has_figure)


def _join_spanning_cells(rows: list[Row], borders: list[Rule]) -> None:
    """Where no rule parts a cell from the one above it, while one parts their rows, the two are one."""
    for column in range(len(rows[0])):
        filled = [row[column] for row in rows if row[column]]
        above = filled[0] if filled else []
        for cell in filled[1:]:
            between = [rule for rule in borders if above[-1].middle < rule.place < cell[0].middle]
            centre = (cell[0].left + cell[0].right) / 2
            is_near = cell[0].top - above[-1].bottom < cell[0].height
            if between and is_near and not any(r.start < centre < r.end for r in between) and not _is_figure(cell):
                above += cell
                cell.clear()
            else:
                above = cell


def _is_figure(cell: Cell) -> bool:
    return bool(cell) and is_figure(text_of(cell))


def _is_in_doubt(rows: list[Row]) -> bool:
    """Whether figures that stand well apart share a cell, or most of the grid is empty."""
    cells = [cell for row in rows for cell in row if cell]
    crowded = sum(
        any(
            is_figure(one.text) and is_figure(other.text) and other.left - one.right > one.height
            for line in lines_of(cell)
            for one, other in pairwise(line)
        )
        for cell in cells
        if len(cell) > 1
    )
    if any(not all(row[1:]) and any(_TWO_DECIMALS.search(run.text) for cell in row for run in cell) for row in rows):
        return True
    filled = len(cells) / (len(rows) * len(rows[0]))
    is_axis = all(_is_figure(row[0]) for row in rows if row[0])  # Of a chart, whose labels only seem to be in rows.
    return crowded > 0.1 * len(rows) or filled < (0.6 if is_axis else 0.25)
