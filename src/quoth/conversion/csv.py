"""CSV and its kin, verbatim, cut between rows. Each block knows the header row, to show above it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from quoth.conversion import verbatim
from quoth.conversion.source import Source
from quoth.document import Document

DELIMITERS = "\t;,|"
SAMPLE_ROWS = 50  # Enough to outvote the titles and comments above a header.
LONGEST_HEADER = 2000  # It is repeated above every passage.

_QUOTED = r'"(?:[^"]++|"")*+"'
# A quote opens a field only at the field's start: elsewhere it means inches.
_ROW = re.compile(rf'(?:(?<![^\r\n{DELIMITERS}]){_QUOTED}|[^"\r\n]++|")*+(?:\r\n?|\n|\Z)')


def read(source: Source) -> Document:
    text = source.text()
    header, body = _header(text)
    above, rows = text[:body], text[body:]
    blocks = verbatim.blocks(above) + verbatim.blocks(rows, _row_ends(rows), header)
    return Document(blocks, format="csv")


def _row_ends(text: str) -> Iterator[tuple[int, int]]:
    return ((row.end(), 0) for row in _ROW.finditer(text))


def _header(text: str) -> tuple[str, int]:
    """The first row that is as wide as most are, and where it ends."""
    rows = [row for row in islice(_ROW.finditer(text), SAMPLE_ROWS) if row[0].strip() and not row[0].startswith("# ")]
    if not rows:
        return "", 0
    unquoted = [re.sub(_QUOTED, "x", row[0]) for row in rows]
    delimiter = max(DELIMITERS, key=lambda mark: sum(mark in row for row in unquoted))
    # A spreadsheet pads a title with empty cells, so only filled ones count.
    widths = [sum(bool(cell.strip()) for cell in row.split(delimiter)) for row in unquoted]
    usual = Counter(widths).most_common(1)[0][0]
    header = next(row for row, width in zip(rows, widths, strict=True) if width >= min(usual, max(2, usual * 0.6)))
    line = header[0].rstrip("\r\n")
    return line if len(line) <= LONGEST_HEADER else line[:LONGEST_HEADER] + "…", header.end()
