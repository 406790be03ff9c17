"""Join the pieces of a table that runs over pages."""

import re

from quoth.conversion.pdf.grid import column_spans
from quoth.conversion.pdf.layout import Cell, Layout, Zone
from quoth.conversion.pdf.runs import lines_of, text_of

PAGE_END = 0.7  # Of a page's height. A table that stops above this had room to go on.

_CONTINUED = re.compile(r"(?i)\bcont(?:inu|[.’']?d\b|\.)|\bsuite\b|fortsetzung|[续続]")


class LongTables:
    def __init__(self) -> None:
        self._open: Zone | None = None
        self.open_since = 0
        """The page on which a table began that may yet go on."""
        self._spans: list[tuple[float, float]] = []

    def join(self, page: Layout) -> None:
        """Move the table that opens `page` to the one that ended the page before, if it is the same table."""
        zones = [zone for zone in page.zones if not _says_continued(zone)]
        table, first, last = self._open, next(iter(zones), None), next(reversed(zones), None)
        if table and first and first.rows and self._goes_on(table, first):
            repeated = _repeated_rows(table, first)
            page.header += lines_of(run for row in first.rows[:repeated] for cell in row for run in cell)
            table.rows += first.rows[repeated:]
            table.runs += [run for row in first.rows[repeated:] for cell in row for run in cell]
            page.zones.remove(first)
            page.table_began = self.open_since
        if not (last and last.rows and last.bottom > PAGE_END * page.height):
            self._open, self.open_since = None, 0
            return
        self._spans = column_spans(last.rows)
        if last in page.zones:
            self._open, self.open_since = last, page.number

    def _goes_on(self, table: Zone, piece: Zone) -> bool:
        if len(piece.rows[0]) != len(table.rows[0]):
            return False
        if _repeated_rows(table, piece):
            return True
        has_own_header = _is_bold(piece.rows[0]) and not all(map(_is_bold, piece.rows))
        spans = zip(self._spans, column_spans(piece.rows), strict=True)
        return not has_own_header and all(one[0] < other[1] and other[0] < one[1] for one, other in spans)


def _says_continued(zone: Zone) -> bool:
    return not zone.rows and len(zone.runs) < 4 and len(text := zone.text) < 100 and bool(_CONTINUED.search(text))


def _repeated_rows(table: Zone, piece: Zone) -> int:
    same = [
        list(map(text_of, one)) == list(map(text_of, other))
        for one, other in zip(table.rows[:3], piece.rows, strict=False)
    ]
    return [*same, False].index(False)


def _is_bold(row: list[Cell]) -> bool:
    return all(run.style.is_bold for cell in row for run in cell)
