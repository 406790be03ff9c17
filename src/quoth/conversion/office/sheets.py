"""A sheet as people lay it out: titles above the header, empty columns, and several tables one below another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from quoth.conversion import syntax
from quoth.conversion.escaping import escaped
from quoth.document import Block, Document
from quoth.errors import Unreadable

MOST_CELLS = 1_500_000  # In a workbook: what the default deadline has time for.
MOST_SLOTS = 10_000_000  # In a sheet's grid, empty ones included.
MOST_REMARKS = 12  # More rows of two cells are a table of their own.
MARGINS_NOTE = "Page headers and footers are left out; raw shows them."

Rows = list[list[str]]


@dataclass(slots=True)
class Sheet:
    name: str
    is_hidden: bool = False
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    """Only the cells that hold something, so that a far-off one costs no more than a near one."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    text_boxes: list[str] = field(default_factory=list)
    margins: list[str] = field(default_factory=list)
    """The lines of its page header and footer."""
    is_cut: bool = False
    has_bare_formulas: bool = False

    def add(self, row: int, column: int, text: str) -> None:
        cells = self.rows.setdefault(row, {})
        cells[column] = cells.get(column, "") + text


def document(sheets: Iterable[Sheet], format_: str) -> Document:
    found: list[Block] = []
    notes: dict[str, None] = {}
    for sheet in sheets:
        shown, hidden = _shown_and_hidden(sheet)
        if sheet.is_hidden:
            shown, hidden = [], shown + hidden
        if shown or hidden:
            heading = syntax.heading(f"{sheet.name} (hidden)" if sheet.is_hidden else sheet.name, 2)
            found += [replace(heading, dropped=sheet.is_hidden), *shown]
            found += [replace(block, dropped=True) for block in (*hidden, *map(syntax.paragraph, sheet.margins))]
        if hidden:
            notes["Hidden rows, columns or sheets are left out; raw shows them."] = None
        if shown and sheet.margins:
            notes[MARGINS_NOTE] = None
        if sheet.has_bare_formulas:
            notes["A formula that was saved without its value is shown as the formula."] = None
        if sheet.is_cut:
            notes[
                f"The workbook is too large to read whole: sheet {sheet.name} stops after {len(sheet.rows):,} rows."
            ] = None
    if not found:
        raise Unreadable(f"The {format_} file is empty, or holds only pictures and charts", "Try another source.")
    return Document(tuple(found), format=format_, notes=tuple(notes))


def _shown_and_hidden(sheet: Sheet) -> tuple[list[Block], list[Block]]:
    used = sorted({column for cells in sheet.rows.values() for column in cells})
    unseen = {column for column in used if any(column in span for span in sheet.hidden_columns)}
    columns = [column for column in used if column not in unseen]
    numbers = sorted(sheet.rows)
    if len(numbers) * len(used) > MOST_SLOTS:
        numbers, sheet.is_cut = numbers[: MOST_SLOTS // len(used)], True
        sheet.rows = {number: sheet.rows[number] for number in numbers}

    def grid(chosen: list[int], across: list[int]) -> Rows:
        rows: Rows = []
        for before, number in zip([*chosen[:1], *chosen], chosen, strict=False):
            if number - before > 1 and before + 1 not in sheet.hidden_rows:
                rows.append([""] * len(across))
            cells = sheet.rows[number]
            rows.append([_markdown(cells[column]) if column in cells else "" for column in across])
        return rows

    visible = grid([number for number in numbers if number not in sheet.hidden_rows], columns)
    hidden: list[Block] = []
    if rows := [row for row in grid([n for n in numbers if n in sheet.hidden_rows], columns) if any(row)]:
        header = visible[_title_count(visible) :][:1] if visible else []
        hidden += [syntax.paragraph("Hidden rows:"), syntax.table(header + rows)]
    if unseen:
        hidden += [syntax.paragraph("Hidden columns:"), *blocks(grid(numbers, columns[:1] + sorted(unseen)))]
    return [*blocks(visible), *map(syntax.paragraph, sheet.text_boxes)], hidden


def blocks(rows: Rows) -> Iterator[Block]:
    for region in _regions(rows):
        titles = _title_count(region)
        for row in region[:titles]:
            yield syntax.paragraph(" ".join(filter(None, row)))
        if body := region[titles:]:
            used = [index for index, column in enumerate(zip(*body, strict=False)) if any(column)]
            yield syntax.table([[row[index] for index in used] for row in body])


def _regions(rows: Rows) -> list[Rows]:
    """An empty row parts two tables only if a header follows it. Otherwise it is spacing."""
    regions: list[Rows] = []
    for is_filled, group in groupby(rows, any):
        if not is_filled:
            continue
        stretch = list(group)
        if regions and not _opens_with_header(stretch, regions[-1][-1]):
            regions[-1] += stretch
        else:
            regions.append(stretch)
    return regions


def _opens_with_header(rows: Rows, row_before: list[str]) -> bool:
    first = rows[_title_count(rows) :][:2]
    return len(first) == 2 and not _has_figure(first[0]) and _has_figure(first[1]) and _has_figure(row_before)


def _title_count(rows: Rows) -> int:
    """The rows above the header: those far narrower than the table, and remarks such as `Year | 2024`."""
    widths = [sum(map(bool, row)) for row in rows]
    needed = min(max(widths), max(2, max(widths) / 3))
    first = next(index for index, width in enumerate(widths) if width >= needed)
    past_remarks = next((index for index, row in enumerate(rows) if any(row[2:])), first)
    header, *body = rows[past_remarks : past_remarks + 2]
    is_header = body and not _has_figure(header) and _has_figure(body[0]) and all(header[:3])
    return past_remarks if is_header and first < past_remarks <= MOST_REMARKS else first


def _has_figure(row: list[str]) -> bool:
    return any(cell and not any(map(str.isalpha, cell)) for cell in row)


def _markdown(cell: str) -> str:
    """The line breaks in a cell are quoth's own markup."""
    return escaped(cell).replace("\\<br>", "<br>")
