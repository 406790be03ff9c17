"""A sheet as people lay it out: titles above the header, empty columns, and several tables one below another."""

from collections.abc import Iterator
from itertools import groupby

from quoth.conversion import syntax
from quoth.document import Block

Rows = list[list[str]]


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
    """The rows above the header: those with a single cell, or far fewer than the table is wide."""
    widths = [sum(map(bool, row)) for row in rows]
    needed = min(max(widths), max(2, max(widths) / 3))
    return next(index for index, width in enumerate(widths) if width >= needed)


def _has_figure(row: list[str]) -> bool:
    return any(cell and not any(map(str.isalpha, cell)) for cell in row)
