"""The rows and cells of a list of targets, as an editor or a spreadsheet saves it. Pure."""

import csv
import re
from collections.abc import Iterator

from quoth.conversion import convert
from quoth.errors import UsageError
from quoth.links import LINK
from quoth.net.url import shown

Row = list[str]

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ADDRESS = re.compile(r"://|\w\.[^\W\d_]{2}")
_REMARK = re.compile(r"\s*#+(?: (?!\d+\W)|https?:)")


def rows_of(data: bytes, name: str) -> list[Row]:
    """Without empty rows and `# remarks`."""
    lines = convert(data, "text/plain").markdown.splitlines()
    lines = [line for line in lines if line.strip() and not _REMARK.match(line)]
    if data.startswith(_WORKBOOK_SIGNATURES):  # now a Markdown table
        rows = [_table_cells(line) for line in lines if line.strip("|-: ")]
    else:
        tables = (_table(lines, separator, is_csv=name.lower().endswith(".csv")) for separator in "\t;,")
        rows = next((table for table in tables if table), [[line] for line in lines])
    return [[cell.strip() for cell in row] for row in rows if any(map(str.strip, row))]


def _table_cells(line: str) -> Row:
    cells = (LINK.sub(r"\2", cell).replace("<br>", "\n") for cell in re.split(r"(?<!\\)\|", line.removeprefix("|")))
    return [re.sub(r"\\([^\w\s]|_)", r"\1", cell) for cell in cells]


def _table(lines: list[str], separator: str, *, is_csv: bool) -> list[Row] | None:
    """A URL may hold commas and semicolons, so they part columns only where something outside the URLs shows it."""
    if not any(separator in line for line in lines):
        return None
    rows = list(_records(lines, separator))
    body = [row for row in rows if any(map(_ADDRESS.search, row))]
    parted = [row for row in body if len(row) > 1]
    if 2 * len(parted) <= len(body):
        return None
    if separator == "\t":
        return rows
    first = rows.index(body[0])
    header = rows[first - 1] if first else []
    # Before the first slash, at the end, beside a quote, or before a cell of several words.
    outside = re.compile(rf'^[^/]*{separator}|{separator}$|"{separator}|{separator}"|{separator}[^\s{separator}]*+ ')
    if len(header) > 1 or any(outside.search(line) for line in lines if _ADDRESS.search(line)):
        _check_widths(parted, len(header) if len(header) > 1 else min(map(len, parted)), separator)
        return rows
    if is_csv and not header and len(parted) == len(body):
        raise UsageError(
            f'In this list, "{separator}" may part columns or belong to the URLs',
            "Add a first row that names the columns.",
        )
    return None


def _records(lines: list[str], separator: str) -> Iterator[Row]:
    start = 0
    while start < len(lines):
        rest = (f"{lines[index]}\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield next(reader)
            start += reader.line_num
        except csv.Error:  # A stray quote must not swallow the rows after it.
            yield lines[start].split(separator)
            start += 1


def _check_widths(rows: list[Row], width: int, separator: str) -> None:
    """A row with a cell too many may be a URL that was cut at its comma."""
    for row in rows:
        if any(row[width:]) and (cut := next((cell for cell in row[:-1] if "/" in cell), None)):
            raise UsageError(
                f'The row with {shown(cut)} has more cells than the others, so its URL may hold a "{separator}"',
                "Put that URL in double quotes, or name every column in the first row.",
            )
