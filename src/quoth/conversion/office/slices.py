"""Read a large Excel workbook some rows at a time. anydoc takes 2 KB a cell, so a whole one would not fit."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from posixpath import join, normpath

from quoth.conversion import syntax
from quoth.conversion.office import sheets
from quoth.document import Block

SLICE_SIZE = 3_000_000  # Bytes of a sheet's XML: about 80,000 cells.
MOST_READ = 50_000_000  # Over a million cells, which is what the default deadline has time for.

_SHEET = re.compile(rb"<(?:\w+:)?sheet ([^>]*)>")
_RELATION = re.compile(rb"<Relationship ([^>]*)>")
_ATTRIBUTE = re.compile(rb'(\w+)="([^"]*)"')
_ROWS_START = re.compile(rb"<(\w+:|)sheetData>")
# anydoc trims empty columns, so each slice ends with a cell in the first to keep them in line.
_ANCHOR = "\ufdd5"
_ENDING = f'<@row><@c t="inlineStr"><@is><@t>{_ANCHOR}</@t></@is></@c></@row></@sheetData></@worksheet>'.encode()
_EMPTY_SHEET = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData/></worksheet>'

Parts = Mapping[str, bytes]


def are_needed(parts: Parts) -> bool:
    return sum(len(parts[path]) for path in _sheet_names(parts)) > SLICE_SIZE


def read(parts: Parts, rows_of: Callable[[Parts], sheets.Rows]) -> tuple[list[Block], tuple[str, ...]]:
    """The blocks, and notes on what is left out. `rows_of` reads a workbook with some of its parts replaced."""
    names = _sheet_names(parts)
    blocks: list[Block] = []
    notes = []
    spent = 0
    for path, name in names.items():
        rows: sheets.Rows = []
        for index, xml in enumerate(_slices(parts[path])):
            if index and spent > MOST_READ:
                notes.append(f"The workbook is too large to read whole: sheet {name} stops after {len(rows):,} rows.")
                break
            spent += len(xml)
            rows += rows_of({**dict.fromkeys(names, _EMPTY_SHEET), path: xml})
            if rows and _ANCHOR in rows[-1]:
                rows.pop()
        if any(map(any, rows)):
            width = max(map(len, rows))
            blocks += [syntax.heading(name, 2), *sheets.blocks([row + [""] * (width - len(row)) for row in rows])]
    return blocks, tuple(notes)


def _sheet_names(parts: Parts) -> dict[str, str]:
    """By the path of each sheet's part, in the workbook's order."""
    relations = _attributes(_RELATION, parts.get("xl/_rels/workbook.xml.rels", b""))
    paths = {each.get("Id"): normpath(join("/xl", each.get("Target", ""))).lstrip("/") for each in relations}
    listed = _attributes(_SHEET, parts.get("xl/workbook.xml", b""))
    return {path: sheet.get("name", "Sheet") for sheet in listed if (path := paths.get(sheet.get("id"), "")) in parts}


def _attributes(element: re.Pattern[bytes], xml: bytes) -> Iterator[dict[str, str]]:
    for tag in element.findall(xml):
        yield {key.decode(): html.unescape(value.decode(errors="replace")) for key, value in _ATTRIBUTE.findall(tag)}


def _slices(xml: bytes) -> Iterator[bytes]:
    opening = _ROWS_START.search(xml)
    if opening is None or len(xml) <= SLICE_SIZE:
        yield xml
        return
    row_end = b"</%brow>" % opening[1]
    start, last = opening.end(), xml.rfind(row_end)
    while start <= last:
        end = xml.index(row_end, min(start + SLICE_SIZE, last)) + len(row_end)
        yield xml[: opening.end()] + xml[start:end] + _ENDING.replace(b"@", opening[1])
        start = end
