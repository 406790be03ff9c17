"""An OpenDocument spreadsheet, read row by row. Each cell holds its text as it was displayed."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from quoth.conversion import syntax
from quoth.conversion.office import opendocument
from quoth.conversion.office.marks import scripted
from quoth.conversion.office.opendocument import OFFICE, STYLE, TABLE, TEXT
from quoth.conversion.office.package import Package
from quoth.conversion.office.sheets import MOST_CELLS, Sheet
from quoth.conversion.office.trees import integer

_TABLE, _COLUMN, _ROW, _SHAPES = (TABLE + name for name in ("table", "table-column", "table-row", "shapes"))
_VALUES = tuple(f"{OFFICE}{kind}value" for kind in ("string-", "date-", "time-", "boolean-", ""))
_LINK = "{http://www.w3.org/1999/xlink}href"


def sheets(package: Package) -> Iterator[Sheet]:
    hidden_styles, marked_styles = set(), dict[str, str]()
    sheet, room, row, column = Sheet(""), MOST_CELLS, 0, 0
    spans: dict[int, tuple[int, str]] = {}  # By column, the last row and the text of a cell that spans rows.
    for has_ended, element in package.stream(
        "content.xml", f"{STYLE}style", _TABLE, _COLUMN, _ROW, _SHAPES, starts=True
    ):
        if element.tag == _TABLE and not has_ended:
            sheet = Sheet(element.get(f"{TABLE}name", "Sheet"), element.get(f"{TABLE}style-name") in hidden_styles)
            row, column, spans = 0, 0, {}
        elif not has_ended:
            continue
        elif element.tag == _TABLE:
            yield sheet
        elif element.tag == _SHAPES:
            sheet.text_boxes += opendocument.lines_of(element)
        elif element.tag == _COLUMN:
            start, column = column, column + _count(element, "columns-repeated")
            if _is_hidden(element):
                sheet.hidden_columns.append(range(start, column))
        elif element.tag == _ROW:
            repeats = _count(element, "rows-repeated")
            cells = _cells(element, sheet, row, spans, marked_styles) if room >= 0 or len(sheet.rows) <= 20 else {}
            for number in range(row, row + repeats) if cells else ():
                if room < 0 and len(sheet.rows) > 20:
                    break
                sheet.rows[number], room = cells, room - len(cells)
                if _is_hidden(element):
                    sheet.hidden_rows.add(number)
            sheet.is_cut |= room < 0 and len(sheet.rows) > 20
            row += repeats
        elif element.find(f"{STYLE}table-properties[@{TABLE}display='false']") is not None:
            hidden_styles.add(element.get(f"{STYLE}name"))
        else:
            opendocument.add_mark(element, marked_styles)


def _cells(
    row: Element, sheet: Sheet, number: int, spans: dict[int, tuple[int, str]], marked_styles: dict[str, str]
) -> dict[int, str]:
    cells, column = {}, 0
    for cell in row:
        repeats, text = _count(cell, "columns-repeated"), _text(cell, marked_styles)
        if not text and (formula := cell.get(f"{TABLE}formula")) and cell.get(f"{OFFICE}value-type") is None:
            text, sheet.has_bare_formulas = formula.removeprefix("of:"), True
        if (height := _count(cell, "rows-spanned")) > 1:
            spans[column] = (number + height - 1, text)
        elif not text and column in spans and spans[column][0] >= number:
            cells[column] = spans[column][1]
        if text:
            cells |= dict.fromkeys(range(column, min(column + repeats, 16_384)), text)
        column += repeats
    return cells


def _text(cell: Element, marked_styles: dict[str, str]) -> str:
    if not len(cell):
        return next(filter(None, map(cell.get, _VALUES)), "")
    if len(cell) == 1 and not len(cell[0]):  # Nearly all are, and a sheet has millions.
        return (cell[0].text or "").strip()
    opendocument.edit_text(cell, marked_styles)
    for link in cell.iter(f"{TEXT}a"):
        if not len(link):
            link.text = syntax.link(link.text or "", link.get(_LINK, ""))
    return scripted("<br>".join(opendocument.lines_of(cell)))


def _count(element: Element, name: str) -> int:
    return integer(element.get(f"{TABLE}number-{name}")) or 1


def _is_hidden(element: Element) -> bool:
    return element.get(f"{TABLE}visibility") in ("collapse", "filter")
