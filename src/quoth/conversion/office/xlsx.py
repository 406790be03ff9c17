"""An Excel workbook, read row by row so that its size costs time but little memory."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lxml.etree import _Element as Element

from quoth.conversion import syntax
from quoth.conversion.office import marks, number_formats, trees
from quoth.conversion.office.package import Package
from quoth.conversion.office.sheets import MOST_CELLS, Sheet
from quoth.conversion.office.trees import ON, integer, value_of

_CELL = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_HEADER_CODE = re.compile(r'&(?:"[^"]*"|\d+|K[\w+-]{6}|[A-Z])')
_TAGS = tuple(f"{{*}}{name}" for name in ("row", "col", "mergeCell", "hyperlink", "headerFooter"))


class Workbook:
    def __init__(self, package: Package, main: str) -> None:
        self._package, self._main = package, main
        names = package.related(main, "sharedStrings") or ["xl/sharedStrings.xml"]
        self._strings = [_rich_text(item) for _, item in package.stream(names[0], "{*}si")]
        styles = package.tree(next(iter(package.related(main, "styles")), "xl/styles.xml"))
        formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        self._formatted = {str(index) for index, style in formats if style.get("numFmtId", "0") != "0"}
        self._room = MOST_CELLS

    def sheets(self) -> Iterator[Sheet]:
        relations = self._package.relations(self._main)
        for listed in self._package.tree(self._main).iter("{*}sheet"):
            if relation := relations.get(trees.attribute(listed, "id") or ""):
                sheet = Sheet(listed.get("name", "Sheet"), listed.get("state", "visible") != "visible")
                if relation.target not in self._package:
                    sheet.text_boxes.append("[This sheet's cells are missing from the file.]")
                self._read_cells(sheet, relation.target)
                self._read_overlays(sheet, relation.target)
                yield sheet

    def _read_cells(self, sheet: Sheet, part: str) -> None:
        waiting: dict[number_formats.Number, list[tuple[dict[int, str], int]]] = {}
        merged, links, number = [], [], 0
        for _, element in self._package.stream(part, *_TAGS):
            name = trees.name_of(element)
            if name == "row" and len(element) and self._room < 0 and len(sheet.rows) > 20:
                sheet.is_cut = True
                break
            if name == "row":
                number = integer(element.get("r")) or number + 1
                self._read_row(sheet, element, number, waiting)
            elif name == "col" and element.get("hidden") in ON:
                sheet.hidden_columns.append(range(integer(element.get("min")), integer(element.get("max")) + 1))
            elif name == "mergeCell":
                merged.append(_places(element.get("ref")))
            elif name == "hyperlink":
                links.append((_places(element.get("ref")), trees.attribute(element, "id")))
            elif name == "headerFooter":
                lines = (" ".join(_HEADER_CODE.sub(" ", each.text or "").split()) for each in element)
                sheet.margins += [line for line in lines if line not in ("", "Page", "Page of")]
        shown = number_formats.displayed(list(waiting), self._package, self._main)
        for places, text in zip(waiting.values(), shown, strict=True):
            for cells, column in places:
                cells[column] = text
        relations = self._package.relations(part)
        for corners, key in links:
            for row, column in corners[:1]:
                if (label := sheet.rows.get(row, {}).get(column)) and key in relations:
                    sheet.rows[row][column] = syntax.link(label, relations[key].target)
        for corners in merged:
            self._repeat_down(sheet, corners)

    def _read_row(
        self,
        sheet: Sheet,
        row: Element,
        number: int,
        waiting: dict[number_formats.Number, list[tuple[dict[int, str], int]]],
    ) -> None:
        cells: dict[int, str] = {}
        column = 0
        for cell in row:
            place = cell.get("r")
            column = _column(place.rstrip("0123456789")) if place else column + 1
            if not len(cell):
                continue
            last, kind = cell[-1], cell.get("t", "n")
            value = last.text if str(last.tag).endswith("}v") else cell.findtext("{*}v")
            if kind == "inlineStr" and (inline := cell.find("{*}is")) is not None:
                text = _rich_text(inline)
            elif not value:
                formula = cell.find("{*}f") if value is None or kind != "str" else None
                text = "" if formula is None else f"={formula.text or '(a formula filled from another cell)'}"
                sheet.has_bare_formulas |= bool(text)
            elif kind == "s":
                text = self._strings[index] if (index := integer(value.strip())) < len(self._strings) else ""
            elif kind == "n":
                style, text = cell.get("s", "0"), value
                if style in self._formatted or len(value) > 10 or "E" in value or value.endswith(".0"):
                    waiting.setdefault((style if style in self._formatted else "0", value), []).append((cells, column))
            else:
                text = ("FALSE", "TRUE")[value in ON] if kind == "b" else _unescaped(value)
            if text:
                cells[column] = text
        if row.get("hidden") in ON:
            sheet.hidden_rows.add(number)
        if cells:
            sheet.rows[number] = cells
        self._room -= len(row) // 8 + len(cells)

    def _repeat_down(self, sheet: Sheet, corners: list[tuple[int, int]]) -> None:
        """A cell that spans rows is repeated, so that each row can be read alone."""
        if len(corners) == 2 and (text := sheet.rows.get(corners[0][0], {}).get(corners[0][1])):
            for row in range(corners[0][0] + 1, min(corners[1][0] + 1, corners[0][0] + max(self._room, 0))):
                self._room -= 1
                if row in sheet.rows:
                    sheet.rows[row][corners[0][1]] = text

    def _read_overlays(self, sheet: Sheet, part: str) -> None:
        """What lies over the cells: comments, checkboxes and text boxes."""
        package = self._package
        for root in map(package.tree, package.related(part, "comments")):
            authors = [author.text for author in root.iter("{*}author")]
            for comment in root.iter("{*}comment"):
                author = next(iter(authors[integer(comment.get("authorId")) :]), None) or ""
                text = "".join(map(_rich_text, comment.iterfind("{*}text"))).replace("<br>", " ")
                # A threaded comment is saved a second time as a plain one, after a notice for old versions.
                text = text.partition("Comment:")[2] if author.startswith("tc=") else text.removeprefix(f"{author}:")
                for row, column in _places(comment.get("ref"))[:1]:
                    sheet.add(row, column, marks.comment(None if author.startswith("tc=") else author, text))
        for root in map(package.tree, package.related(part, "vmlDrawing")):
            for control in root.iterfind(".//{*}ClientData[@ObjectType]"):
                anchor = [integer(n.strip()) for n in (control.findtext("{*}Anchor") or "").split(",")]
                if control.get("ObjectType") in ("Checkbox", "Radio") and len(anchor) > 2:
                    label = " ".join(
                        "".join(str(t) for box in control.iterfind("../{*}textbox") for t in box.itertext()).split()
                    )
                    sheet.add(
                        anchor[2] + 1, anchor[0] + 1, f" {marks.checkbox(control.findtext('{*}Checked') == '1')}{label}"
                    )
        for root in map(package.tree, package.related(part, "drawing")):
            sheet.text_boxes += [
                line for anchor in root if anchor.find(".//{*}Fallback") is None for line in trees.paragraphs(anchor)
            ]


def _rich_text(item: Element) -> str:
    pieces = []
    for child in item:
        name = trees.name_of(child)
        if name == "t":
            pieces.append(child.text or "")
        elif name == "r":
            text, script = child.findtext("{*}t") or "", value_of(child, "rPr/vertAlign")
            write = {"superscript": syntax.raised, "subscript": syntax.lowered}.get(script or "", str)
            pieces.append(write(text) if text.strip() else text)
    return _unescaped("".join(pieces))


def _unescaped(text: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
    return text.strip().replace("\n", "<br>")


def _places(reference: str | None) -> list[tuple[int, int]]:
    """The row and column of `B3`, or of each corner of `B3:C9`."""
    return [(int(row), _column(letters)) for letters, row in _CELL.findall(reference or "")]


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters.upper()[:3])))
