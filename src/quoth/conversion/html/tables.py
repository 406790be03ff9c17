"""Tables: telling data from layout, and laying spanning cells out on a grid."""

from collections.abc import Sequence
from itertools import compress
from math import inf

import msgspec
from turbohtml import Element

from quoth.conversion.html.code import is_gutter, text_of
from quoth.conversion.syntax import MAX_REPEATED_LABEL, table_row, table_rule

# A cell with more text than this is a page's column, unless the table has headers.
MAX_PLAIN_CELL = 600
# Spans and padding may add this many times a table's own size, so that the output stays linear in the input.
MAX_GROWTH = 8
# No real table is wider, whatever its `colspan` says.
MAX_COLSPAN = 100
# What spans may add to any table, however small: characters, and a tenth as many cells.
SPARE = 4000

_ROW_GROUPS = ("thead", "tbody", "tfoot")


class Cell(msgspec.Struct, gc=False):
    text: str
    is_header: bool
    columns: int
    rows: int


def rows_of(table: Element) -> list[Element]:
    """The table's own rows, with those of the head first and of the foot last."""
    groups = sorted(_children(table, _ROW_GROUPS), key=lambda group: _ROW_GROUPS.index(group.tag))
    return [row for group in (*groups, table) for row in _children(group, ("tr",))]


def cells_of(row: Element) -> list[Element]:
    return _children(row, ("td", "th"))


def holds_data(table: Element, rows: list[Element]) -> bool:
    """Whether the table is best read as one. Any other only arranges its contents, and is unwrapped."""
    if table.attr("role") in ("presentation", "none") or not any(len(cells_of(row)) > 1 for row in rows):
        return False
    if any("\n" in text_of(code).strip() or len(rows) == 1 for code in table.iter_elements("pre")):
        return False  # A row cannot hold lines of code.
    if table.has_class("infobox"):
        return True
    if table.select_one("h1, article") or not all(map(_is_small, table.iter_elements("table"))):
        return False
    if any(cell.tag == "th" for row in rows for cell in cells_of(row)):
        return True
    if len(rows) == 1 or table.select_one("table, h2, h3, form, blockquote"):
        return False
    return all(_is_small(cell) for row in rows for cell in cells_of(row))


def remove_gutter(rows: list[Element]) -> None:
    """Highlighters number their lines in a cell beside the code."""
    cells = cells_of(rows[0]) if len(rows) == 1 else []
    if len(cells) == 2 and cells[1].select_one("pre") and is_gutter(cells[0]):
        cells[0].extract()


def cell_of(element: Element, lines: list[str]) -> Cell:
    text = "<br>".join(lines).replace("|", "\\|")
    return Cell(text, element.tag == "th", _span(element.attr("colspan")) or 1, _span(element.attr("rowspan")))


class Grid:
    """Takes a table row by row, and puts a spanning cell in every row that it covers."""

    def __init__(self) -> None:
        self._rows: list[str] = []  # Each row's texts, joined by NULs: a third of the memory of a list of them.
        self._used: set[int] = set()
        self._cells = 0
        self._number = 0
        self._above: dict[int, tuple[str, float]] = {}  # By column: the text, and the last row that it covers.
        # Past the first allowance a span leaves blanks instead of its text. Past the second it is ignored.
        self._characters, self._places = SPARE, SPARE // 10

    def add(self, row: list[Cell]) -> None:
        if not self._rows and len(row) > 1 and row[0].is_header and row[0].text and not row[-1].is_header:
            self._rows.append("")  # Each row names itself, as in a list of specifications, so the first is no header.
        self._characters += MAX_GROWTH * sum([len(cell.text) + 1 for cell in row])
        self._places += MAX_GROWTH * len(row)
        self._number += 1
        if self._above:
            self._above = {
                column: (text if self._characters > 0 else "", last)
                for column, (text, last) in self._above.items()
                if last >= self._number and self._places > 0
            }
        texts = self._spread(row)
        self._characters -= sum(map(len, texts))
        self._places -= len(texts)
        if row and any(texts):
            self._rows.append("\0".join(texts))
            self._used.update(compress(range(len(texts)), texts))
            self._cells += len(texts)

    def finish(self) -> list[str]:
        """The pipe table, without columns that are all empty. It has no lines if no cell has text."""
        rows = self._rows
        columns: Sequence[int] = sorted(self._used)
        if not columns:
            return []
        is_ragged = len(columns) * len(rows) > MAX_GROWTH * self._cells
        if is_ragged:  # Markdown lets a row end early, which saves padding them all.
            columns = range(columns[-1] + 1)
        for number, row in enumerate(rows):
            texts = row.split("\0")
            rows[number] = _line(texts, columns[: len(texts)] if is_ragged and number else columns)
        rows.insert(1, table_rule(len(columns)))
        return rows

    def _spread(self, row: list[Cell]) -> list[str]:
        above = self._above
        texts: list[str] = []
        for cell in row:
            while len(texts) in above:
                texts.append(above[len(texts)][0])
            is_rest_of_row = cell is row[-1] and (len(row) == 1 or cell.columns > MAX_COLSPAN)
            is_label = len(cell.text) <= MAX_REPEATED_LABEL and self._characters > 0
            for column in range(1 if is_rest_of_row or len(texts) > self._places else min(cell.columns, MAX_COLSPAN)):
                text = cell.text if column == 0 or is_label else ""
                if cell.rows != 1:
                    above[len(texts)] = (text, self._number + cell.rows - 1 if cell.rows else inf)
                texts.append(text)
        if above:
            texts += [above[column][0] if column in above else "" for column in range(len(texts), max(above) + 1)]
        return texts


def _line(row: list[str], columns: Sequence[int]) -> str:
    return table_row([row[column] if column < len(row) else "" for column in columns])


def _children(element: Element, tags: tuple[str, ...]) -> list[Element]:
    return [child for child in element.children if isinstance(child, Element) and child.tag in tags]


def _is_small(element: Element) -> bool:
    text = element.text
    return len(text) <= MAX_PLAIN_CELL or sum(map(len, element.stripped_strings)) <= MAX_PLAIN_CELL


def _span(value: str | None) -> int:
    digits = (value or "").strip()[:9]
    return int(digits) if digits.isdecimal() else 1
