"""Find the tables without rules that liteparse read one column at a time, which parts each figure from its row."""

from itertools import groupby, pairwise

from quoth.conversion.pdf.layout import Line, Page, Part, text_of
from quoth.conversion.pdf.tables import PROSE_LINE, column_spans

FEWEST_ROWS = 4


def mend(page: Page) -> None:
    owners = {
        run: part for part in page.parts if part.kind in ("paragraph", "list_item", "heading") for run in part.runs
    }

    def is_torn(line: Line) -> bool:
        parts = {owners.get(run) for run in line}
        return len(parts) > 1 and None not in parts

    for torn, group in groupby(page.lines, is_torn):
        lines = list(group)
        if torn and len(lines) >= FEWEST_ROWS and _is_table(rows := _rows(lines)) and _is_evenly_set(lines):
            runs = [run for line in lines for run in line]
            page.replace(runs, [Part("table", "", runs, rows=rows)])


def _rows(lines: list[Line]) -> list[list[str]]:
    spans = column_spans([run for line in lines for run in line])
    cells = ([[run for run in line if left <= run.left <= right] for left, right in spans] for line in lines)
    return [[text_of(cell) if cell else "" for cell in row] for row in cells]


def _is_table(rows: list[list[str]]) -> bool:
    """Short cells, few of them empty, with a column of figures. Two lists side by side have none."""
    cells = [cell for row in rows for cell in row if cell]
    figures = [sum(map(_is_figure, column)) for column in zip(*rows, strict=True)]
    return (
        len(figures) > 1
        and len(cells) >= 0.8 * len(rows) * len(figures)
        and sum(map(len, cells)) < PROSE_LINE * len(cells)
        and max(figures) >= 0.7 * len(rows)
    )


def _is_figure(cell: str) -> bool:
    return sum(map(str.isdigit, cell)) > sum(map(str.isalpha, cell))


def _is_evenly_set(lines: list[Line]) -> bool:
    return all(line[0].top - above[0].bottom < 2.5 * line[0].height for above, line in pairwise(lines))
