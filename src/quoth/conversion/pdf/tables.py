"""Mend tables: give back the columns that were read as paragraphs, and join the lines of one row."""

from itertools import pairwise
from statistics import median

from quoth.conversion.pdf.layout import Line, Page, Part, Run, lines_of, text_of, unwrapped

FEWEST_ROWS = 3
PROSE_LINE = 30  # Characters. A longer line that opens in lower case belongs to a column of prose.


def mend(page: Page) -> None:
    for table in [part for part in page.parts if part.rows and part.runs]:
        table.rows = [row for row in table.rows if any(row)]
        if lines := _first_lines(table):
            _adopt_columns(page, table, lines, on_left=True)
            _adopt_columns(page, table, lines, on_left=False)
            _join_wrapped_rows(table, lines)


def _first_lines(table: Part) -> list[Line]:
    """The line on which each row begins, or nothing if some row cannot be placed."""
    lines = iter(lines_of(table.runs))
    found = []
    for row in table.rows:
        openings = [cell.strip("*_ ").split()[0] for cell in row if cell.strip("*_ ")]
        line = next((line for line in lines if any(opening in text_of(line) for opening in openings)), None)
        if line is None:
            return []
        found.append(line)
    return found


def _adopt_columns(page: Page, table: Part, lines: list[Line], *, on_left: bool) -> None:
    """Short lines beside a table, each level with a row, are more of its columns."""
    left_edge, right_edge = min(run.left for run in table.runs), max(run.right for run in table.runs)
    top, bottom = table.top, table.bottom
    beside = [
        run
        for part in page.parts
        if not part.rows and all(run.right < left_edge if on_left else run.left > right_edge for run in part.runs)
        for run in part.runs
        if top < run.middle < bottom
    ]
    by_row = [[run for run in beside if abs(run.middle - line[0].middle) < run.height / 2] for line in lines]
    level = [run for runs in by_row for run in runs]
    if (
        sum(map(bool, by_row)) < max(FEWEST_ROWS, 0.7 * len(lines))
        or len(level) < len(beside)
        or sum(len(run.text) > PROSE_LINE and run.text[0].islower() for run in level) > len(level) / 4
    ):
        return
    spans = column_spans(level)
    for row, runs in zip(table.rows, by_row, strict=True):
        cells = [" ".join(run.text for run in runs if left <= run.left <= right) for left, right in spans]
        row[:] = cells + row if on_left else row + cells
    page.replace(level, [])
    table.runs += level


def column_spans(runs: list[Run]) -> list[tuple[float, float]]:
    spans: list[tuple[float, float]] = []
    for run in sorted(runs, key=lambda run: run.left):
        if spans and run.left < spans[-1][1] + run.height / 2:
            spans[-1] = (spans[-1][0], max(spans[-1][1], run.right))
        else:
            spans.append((run.left, run.right))
    return spans


def _join_wrapped_rows(table: Part, lines: list[Line]) -> None:
    """A row with gaps, set closer under the one above than rows are, is that row's next line."""
    all_lines = lines_of(table.runs)
    above = {line[0]: line[0].middle - before[0].middle for before, line in pairwise(all_lines)}
    steps = [next((above[run] for run in line if run in above), 0.0) for line in lines]
    whole = [step for row, step in zip(table.rows[1:], steps[1:], strict=True) if row[0]]
    if not whole:
        return
    row_step = median(whole)
    rows = table.rows[:1]
    for (before, row), line, step in zip(pairwise(table.rows), lines[1:], steps[1:], strict=True):
        in_header = len(rows) == 1 and rows[0][0] and not row[0] and max(map(len, row)) < PROSE_LINE
        if step < (1.4 * line[0].height if in_header else 0.85 * row_step) and _continues(before, row):
            rows[-1] = [unwrapped(pair) for pair in zip(rows[-1], row, strict=True)]
        else:
            rows.append(row)
    table.rows = rows


def _continues(above: list[str], row: list[str]) -> bool:
    if len(above) != len(row) or all(row):
        return False
    filled = [(upper, cell) for upper, cell in zip(above, row, strict=True) if cell]
    # Two figures are never one cell.
    return all(upper and any(map(str.isalpha, upper)) for upper, _ in filled) and any(
        any(map(str.isalpha, cell)) for _, cell in filled
    )
