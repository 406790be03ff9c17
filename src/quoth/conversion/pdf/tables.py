"""Find all of each table on a page: the engine misses some tables, and some rows of others."""

from functools import partial
from itertools import groupby, pairwise

from quoth.conversion.pdf.grid import column_spans, table_of
from quoth.conversion.pdf.grid_columns import is_figure
from quoth.conversion.pdf.layout import Layout, Zone
from quoth.conversion.pdf.runs import Line, Run, box_of, lines_of, text_of

FEWEST_ROWS = 3
PROSE_LINE = 30  # Characters. A longer line that opens in lower case belongs to a column of prose.


def find_ruled(page: Layout) -> None:
    """What lies in a lattice of rules is one table, unless it is as empty as a chart."""
    for left, top, right, bottom in page.rules.lattices():
        inside = [
            run
            for zone in page.zones
            for run in zone.runs
            if top < run.middle < bottom and left < (run.left + run.right) / 2 < right
        ]
        if len(inside) < 4:
            continue
        inner = page.rules.within((left + 5, top + 5, right - 5, bottom - 5))
        cells = (len({r.place for r in inner.horizontal}) + 1) * (len({r.place for r in inner.vertical}) + 1)
        rows = table_of(inside, page.rules).rows
        if len(rows) > 1 and len(rows[0]) > 1 and sum(bool(cell) for row in rows for cell in row) >= 0.25 * cells:
            page.regroup([Zone("table", inside, is_ruled=True)])


def find_between_rules(page: Layout) -> None:
    """Many tables have only horizontal rules: above the header, under it, and at the foot."""
    for stack in page.rules.stacks():
        left, right = stack[0].start, stack[0].end
        zones = [zone for zone in page.zones if not zone.is_ruled and zone.kind != "contents_item"]
        free = [run for zone in zones for run in zone.runs if run.left < right and run.right > left]
        bands = ([run for run in free if top.place < run.middle < foot.place] for top, foot in pairwise(stack))
        for is_tabular, group in groupby(bands, partial(_is_tabular, left=left, right=right)):
            if is_tabular and len(found := list(group)) > 1:
                page.regroup([Zone("table", [run for band in found for run in band], is_ruled=True)])


def _is_tabular(runs: list[Run], left: float, right: float) -> bool:
    if not runs or any(run.left < left - 5 or run.right > right + 5 for run in runs):
        return False
    lines = lines_of(runs)
    parted = sum(any(b.left - a.right > 0.9 * b.height for a, b in pairwise(line)) for line in lines)
    is_prose = sum(len(run.text) > PROSE_LINE for run in runs) > len(runs) / 2
    is_code = all(run.is_fixed_width for run in runs)
    return parted >= 0.5 * len(lines) and not is_prose and not is_code


def adopt_lines(page: Layout) -> None:
    """Lines just above or below a table that keep to its columns are its header, or more of its rows."""
    for table in [zone for zone in page.zones if zone.kind == "table" and not zone.is_ruled]:
        spans = column_spans(table_of(table.runs, page.rules).rows) if table in page.zones else []
        if len(spans) < 2:
            continue
        left, top, right, bottom = box_of(table.runs)
        free = {run for zone in page.zones if not (zone.is_ruled or zone.is_bookmarked) for run in zone.runs}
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
            page.regroup([Zone("table", table.runs + adopted)])


def _keeps_to(line: Line, spans: list[tuple[float, float]], *, is_below: bool) -> bool:
    columns = [[n for n, (left, right) in enumerate(spans) if run.left < right and run.right > left] for run in line]
    if any(len(each) != 1 for each in columns):
        return False
    filled = {each[0] for each in columns}
    return len(filled) > 1 or (is_below and 0 not in filled and abs(line[0].left - spans[min(filled)][0]) < 2)


def find_unruled(page: Layout) -> None:
    """The engine reads some tables one column at a time, which parts each figure from its row."""
    owners = {
        run: zone for zone in page.zones if zone.kind in ("paragraph", "list_item", "heading") for run in zone.runs
    }

    def is_torn(line: Line) -> bool:
        zones = {owners.get(run) for run in line}
        return len(zones) > 1 and None not in zones

    for torn, group in groupby(page.lines, is_torn):
        if torn and len(lines := list(group)) > FEWEST_ROWS and _is_evenly_set(lines):
            runs = [run for line in lines for run in line]
            if _is_of_figures([[text_of(cell) for cell in row] for row in table_of(runs, page.rules).rows]):
                page.regroup([Zone("table", runs)])


def find_figures(page: Layout) -> None:
    """Lines of figures are a table however ragged they are, since as a paragraph their rows would run together."""
    free = {run for zone in page.zones if zone.kind in ("paragraph", "list_item") for run in zone.runs}

    def is_of_figures(line: Line) -> bool:
        if line[-1] not in free or not line[-1].text[-1].isdigit() or not free.issuperset(line):
            return False
        words = text_of(line).split()
        return sum(map(is_figure, words)) >= max(4, 0.75 * len(words))

    for found, group in groupby(page.lines, is_of_figures):
        if found and len(lines := list(group)) >= FEWEST_ROWS and _is_evenly_set(lines):
            page.regroup([Zone("table", [run for line in lines for run in line])])


def fill(page: Layout) -> None:
    """Give each table its cells. One with a single column is only paragraphs."""
    zones: list[Zone] = []
    for zone in page.zones:
        table = table_of(zone.runs, page.rules) if zone.kind == "table" else zone
        if table.rows and len(table.rows[0]) < 2:
            zones += [Zone("paragraph", row[0]) for row in table.rows]
        else:
            zones.append(table)
    page.zones = zones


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
