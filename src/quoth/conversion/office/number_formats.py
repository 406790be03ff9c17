"""Numbers as Excel displays them. anydoc knows its format codes, so it is given a workbook of just these numbers."""

from collections.abc import Iterator
from xml.sax.saxutils import escape

import anydoc
from lxml import etree

from quoth.conversion.office.package import Package, zipped
from quoth.conversion.office.trees import ON

BATCH = 50_000  # anydoc takes 2 KB a cell.
ROW = 50

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_EDGE = '<c t="inlineStr"><is><t>|</t></is></c>'  # anydoc trims empty columns, and a format can show nothing.

Number = tuple[str, str]
"""The index of a cell's style, and its value as saved."""


def displayed(numbers: list[Number], package: Package, workbook: str) -> Iterator[str]:
    settings = package.tree(workbook).find("{*}workbookPr")
    epoch = "1" if settings is not None and settings.get("date1904") in ON else "0"
    styles = package.tree(next(iter(package.related(workbook, "styles")), "xl/styles.xml"))
    frame = {
        "_rels/.rels": _relations(officeDocument="xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": _relations(worksheet="sheet.xml", styles="styles.xml"),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><workbookPr date1904="{epoch}"/>'
        '<sheets><sheet name="A" sheetId="1" r:id="worksheet"/></sheets></workbook>',
        "xl/styles.xml": etree.tostring(styles, encoding="unicode"),
    }
    for start in range(0, len(numbers), BATCH):
        cells = [f'<c s="{style}"><v>{escape(value)}</v></c>' for style, value in numbers[start : start + BATCH]]
        rows = "".join(f"<row>{_EDGE}{''.join(cells[n : n + ROW])}{_EDGE}</row>" for n in range(0, len(cells), ROW))
        sheet = f"<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>"
        parsed = anydoc.to_document(zipped({**frame, "xl/sheet.xml": sheet}), "xlsx")
        slots = [slot for block in parsed.blocks if block.table for row in block.table.grid for slot in row[1:-1]]
        yield from map(_text, slots[: len(cells)])


def _text(slot: anydoc.CellSlot) -> str:
    blocks = slot.cell.blocks if slot.cell else []
    return "".join(inline.text or "" for block in blocks for inline in block.content or ())


def _relations(**targets: str) -> str:
    listed = (f'<Relationship Id="{kind}" Type="{_RELATIONS}/{kind}" Target="{to}"/>' for kind, to in targets.items())
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{"".join(listed)}</Relationships>'
