"""Find all of each table on a page: the engine misses some tables, and some columns of others."""

from itertools import groupby, pairwise

from quoth.conversion.pdf.grid import column_spans, table_of
from quoth.conversion.pdf.grid_columns import is_figure
from quoth.conversion.pdf.layout import Layout, Line, Part, Run, box_of, lines_of, paragraphs, text_of

FEWEST_ROWS = 3
PROSE_LINE = 30  # Characters. A longer line that opens in lower case belongs to a column of prose.


def find_ruled(page: Layout) -> None:
    """What lies in a lattice of rules is one table, unless it is as empty as a chart."""
    for left, top, right, bottom in page.rules.lattices():
        inside = [
            run
            for part in page.parts
            for run in part.runs
            if top < run.middle < bottom and left < (run.left + run.right) / 2 < right
        ]
        if len(inside) < 4:
            continue
        inner = page.rules.within((left + 5, top + 5, right - 5, bottom - 5))
        cells = (len({r.place for r in inner.horizontal}) + 1) * (len({r.place for r in inner.vertical}) + 1)
        rows = table_of(inside, page.rules).rows
        if len(rows) > 1 and len(rows[0]) > 1 and sum(bool(cell) for row in rows for cell in row) >= 0.25 * cells:
            page.regroup([Part("table", inside, is_ruled=True)])


def adopt_columns(page: Layout) -> None:
    """Short lines beside a table, each level with one of its lines, are more of its columns."""
    for table in [part for part in page.parts if part.kind == "table" and not part.is_ruled]:
        left, top, right, bottom = box_of(table.runs)
        lines = lines_of(table.runs)
        others = [part for part in page.parts if part.kind != "table"]
        for side in ([part for part in others if part.right < left], [part for part in others if part.left > right]):
            beside = [run for part in side for run in part.runs if top < run.middle < bottom]
            by_line = [[run for run in beside if abs(run.middle - line[0].middle) < run.height / 2] for line in lines]
            level = list(dict.fromkeys(run for runs in by_line for run in runs))
            if (
                sum(map(bool, by_line)) >= max(FEWEST_ROWS, 0.6 * len(lines))
                and len(level) == len(beside)
                and sum(len(run.text) > PROSE_LINE and run.text[0].islower() for run in level) <= len(level) / 4
            ):
                table = Part("table", table.runs + level)
                page.regroup([table])


def adopt_lines(page: Layout) -> None:
    """Lines just above or below a table that keep to its columns are its header, or more of its rows."""
    for table in [part for part in page.parts if part.kind == "table" and not part.is_ruled]:
        spans = column_spans(table_of(table.runs, page.rules).rows) if table in page.parts else []
        if len(spans) < 2:
            continue
        left, top, right, bottom = box_of(table.runs)
        free = {run for part in page.parts if not (part.is_ruled or part.is_bookmarked) for run in part.runs}
        near = lines_of(run for line in page.lines for run in line if run.left < right and run.right > left)
        above, below = [n for n in reversed(near) if n[0].middle < top], [n for n in near if n[0].middle > bottom]
        adopted: list[Run] = []
        for lines, edge in ((above, top), (below, bottom)):
            for line in lines:
                is_close = min(abs(line[0].top - edge), abs(line[0].bottom - edge)) < 1.2 * line[0].height
                if not (is_close and free.issuperset(line) and _keeps_to(line, spans, is_below=lines is below)):
                    break
                adopted += line
                edge = line[0].bottom if lines is below else line[0].top
        if adopted:
            page.regroup([Part("table", table.runs + adopted)])


def _keeps_to(line: Line, spans: list[tuple[float, float]], *, is_below: bool) -> bool:
    columns = [[n for n, (left, right) in enumerate(spans) if run.left < right and run.right > left] for run in line]
    if any(len(each) != 1 for each in columns):
        return False
    filled = {each[0] for each in columns}
    return len(filled) > 1 or (is_below and 0 not in filled and abs(line[0].left - spans[min(filled)][0]) < 2)


def find_unruled(page: Layout) -> None:
    """The engine reads some tables one column at a time, which parts each figure from its row."""
    owners = {
        run: part for part in page.parts if part.kind in ("paragraph", "list_item", "heading") for run in part.runs
    }

    def is_torn(line: Line) -> bool:
        parts = {owners.get(run) for run in line}
        return len(parts) > 1 and None not in parts

    for torn, group in groupby(page.lines, is_torn):
        if torn and len(lines := list(group)) > FEWEST_ROWS and _is_evenly_set(lines):
            runs = [run for line in lines for run in line]
            if _is_of_figures([[text_of(cell) for cell in row] for row in table_of(runs, page.rules).rows]):
                page.regroup([Part("table", runs)])


def fill(page: Layout) -> None:
    """Give each table its cells. One with a single row or column is only text."""
    parts: list[Part] = []
    for part in page.parts:
        table = table_of(part.runs, page.rules) if part.kind == "table" else part
        parts += paragraphs(part.runs) if table.rows and len(table.rows[0]) < 2 else [table]
    page.parts = parts


def _is_of_figures(rows: list[list[str]]) -> bool:
    """Short cells, few of them empty, with a column of figures. Two lists side by side have none."""
    cells = [cell for row in rows for cell in row if cell]
    figures = [sum(map(is_figure, column)) for column in zip(*rows, strict=True)]
    return (
        len(figures) > 1
        and len(cells) >= 0.8 * len(rows) * len(figures)
        and sum(map(len, cells)) < PROSE_LINE * len(cells)
        and max(figures) >= 0.7 * len(rows)
    )


def _is_evenly_set(lines: list[Line]) -> bool:
    return all(line[0].top - above[0].bottom < 2.5 * line[0].height for above, line in pairwise(lines))
