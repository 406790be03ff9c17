"""CSV and its kin, verbatim, cut between rows. A unit is a row: each block knows the header to show above it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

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


def read(source: Source) -> Document:
    text = source.text()
    header, body = _header(text)
    rows = (Block("verbatim", run, "", header=header) for run in _runs_of_rows(text, body))
    return Document((*verbatim.blocks(text[:body]), *rows), format="csv")


def _runs_of_rows(text: str, start: int) -> Iterator[str]:
    for row in _ROW.finditer(text, start):
        if row.end() - start > RUN_CHARS and row.start() > start:
            yield text[start : row.start()]
            start = row.start()
    if start < len(text):
        yield text[start:]


def _header(text: str) -> tuple[str, int]:
    """The first row that is as wide as most are, and where it ends."""
    rows = [row for row in islice(_ROW.finditer(text), SAMPLE_ROWS) if row[0].strip() and not row[0].startswith("# ")]
    if not rows:
        return "", 0
    unquoted = [re.sub(_QUOTED, "x", row[0]) for row in rows]
    delimiter = max(DELIMITERS, key=lambda mark: sum(mark in row for row in unquoted))
    widths = [_width([bool(cell.strip()) for cell in row.split(delimiter)]) for row in unquoted]
    usual = Counter(widths).most_common(1)[0][0]
    header = next(row for row, width in zip(rows, widths, strict=True) if width >= min(usual, max(2, usual * 0.6)))
    line = header[0].rstrip("\r\n")
    return line if len(line) <= LONGEST_HEADER else line[:LONGEST_HEADER] + "…", header.end()


def _width(filled: list[bool]) -> int:
    """A spreadsheet pads a title with empty cells, which do not count. Those in the corner of `,,2023,2024` do."""
    corner = filled.index(True) if filled[-1] and (sum(filled) > 1 or len(filled) <= 3) else 0
    return corner + sum(filled)
