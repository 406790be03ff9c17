"""CSV and its kin, verbatim, cut between rows. A unit is a row: each block knows the header to show above it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from quoth.conversion import verbatim
from quoth.conversion.source import Source
from quoth.document import Block, Document

DELIMITERS = "\t;,|"
SAMPLE_ROWS = 50  # Enough to outvote the titles and comments above a header.
RUN_CHARS = 250  # Short rows share a block, and no row is cut.
LONGEST_HEADER = 2000  # It is repeated above every passage.

_QUOTED = r'"(?:[^"]++|"")*+"'
# A quote opens a field only at the field's start: elsewhere it means inches.
_ROW = re.compile(rf'(?:(?<![^\r\n{DELIMITERS}]){_QUOTED}|[^"\r\n]++|")*+(?:\r\n?|\n|\Z)')
_NUMBER = re.compile(r"\W{0,3}\d")


class _Row(NamedTuple):
    text: str
    end: int
    cells: int
    width: int
    """The cells that count as filled."""
    has_number: bool


def read(source: Source) -> Document:
    text = source.text()
    labels = _header_rows(_first_rows(text))
    header, body = "\n".join(row.text for row in labels), labels[-1].end if labels else 0
    header = header if len(header) <= LONGEST_HEADER else header[:LONGEST_HEADER] + "…"
    rows = (Block("verbatim", run, "", header=header) for run in _runs_of_rows(text, body))
    return Document((*verbatim.blocks(text[:body]), *rows), format="csv")


def _runs_of_rows(text: str, start: int) -> Iterator[str]:
    for row in _ROW.finditer(text, start):
        if row.end() - start > RUN_CHARS and row.start() > start:
            yield text[start : row.start()]
            start = row.start()
    if start < len(text):
        yield text[start:]


def _first_rows(text: str) -> list[_Row]:
    found = [row for row in islice(_ROW.finditer(text), SAMPLE_ROWS) if row[0].strip() and not row[0].startswith("# ")]
    unquoted = [re.sub(_QUOTED, lambda cell: re.sub(r"\W", "", cell[0][:9]), row[0]) for row in found]
    delimiter = max(DELIMITERS, key=lambda mark: sum(mark in row for row in unquoted))
    return [
        _Row(row[0].rstrip("\r\n"), row.end(), len(cells), _width(cells), any(map(_NUMBER.match, cells)))
        for row, cells in zip(found, (row.split(delimiter) for row in unquoted), strict=True)
    ]


def _header_rows(rows: list[_Row]) -> list[_Row]:
    """The columns' names, with any row of groups above them or of units below."""
    if not rows:
        return []
    width, cells = Counter((row.width, row.cells) for row in rows).most_common(1)[0][0]
    wide = [row for row in rows if row.width >= min(width, max(2, width * 0.6))]
    first_data = next((row for row in wide if row.has_number and row.width >= width and row.cells >= cells), wide[0])
    above_data = wide[: wide.index(first_data)] or wide[:1]
    first, last = above_data[0], above_data[-1]
    # A narrower row, such as `Account,1234`, is a remark above the table.
    if first.cells < last.cells and not last.has_number:
        first = last
    groups = [row for row in rows[: rows.index(first)][-1:] if row.width > 1 and row.cells == first.cells]
    return [*groups, first, *([last] if last is not first and not last.has_number else [])]


def _width(cells: list[str]) -> int:
    """A spreadsheet pads a title with empty cells, which do not count. Those in the corner of `,,2023,2024` do."""
    filled = [bool(cell.strip()) for cell in cells]
    corner = filled.index(True) if filled[-1] and (sum(filled) > 1 or len(filled) <= 3) else 0
    return corner + sum(filled)
