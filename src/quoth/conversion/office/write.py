"""anydoc's model of a document as blocks."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import anydoc

from quoth.conversion import syntax
from quoth.conversion.escaping import escaped
from quoth.conversion.office import sheets
from quoth.conversion.office.marks import (
    EMBEDDED,
    END,
    ITEM,
    NEW_SLIDE,
    NUMBER_END,
    STYLE_MARK,
    Extras,
    checkbox,
    scripted,
)
from quoth.conversion.office.numbering import numeral
from quoth.document import Block

_NUMBERED = re.compile(f"({ITEM}+)([^{NUMBER_END}]*){NUMBER_END}")
_FORMATS = {
    "lower_alpha": "lowerLetter",
    "upper_alpha": "upperLetter",
    "lower_roman": "lowerRoman",
    "upper_roman": "upperRoman",
}


class Writer:
    def __init__(self, extras: Extras, *, is_workbook: bool) -> None:
        self._extras = extras
        self._is_workbook = is_workbook
        self._note_numbers: dict[str, int] = {}
        self._mark = END

    def document(self, document: anydoc.Document) -> list[Block]:
        blocks = list(_with_slide_headings(self._blocks(document.blocks)))
        for note in document.notes:
            text = " ".join(block.text for block in self._blocks(note.blocks))
            blocks.append(syntax.paragraph(f"[^{self._note_number(note.id)}]: {text}"))
        return blocks

    def _blocks(self, blocks: Iterable[anydoc.Block] | None) -> Iterator[Block]:
        indents: list[tuple[int, str]] = []  # Of the open levels of a numbered list, and of the text in each.
        for block in blocks or ():
            content = block.content or []
            if content and (numbered := _NUMBERED.match(content[0].text or "")):
                yield from self._numbered(block, len(numbered[1]), numbered[2], indents)
                continue
            indents.clear()
            if content and (content[0].text or "").startswith(EMBEDDED):
                yield from self._extras.embedded[int((content[0].text or "")[1:])]
            elif block.list:
                yield from self._list(block.list)
            elif block.table:
                yield from self._table(block.table)
            elif block.kind == "block_quote":
                for inner in self._blocks(block.blocks):
                    yield syntax.paragraph("> " + inner.text.replace("\n", "\n> "))
            elif block.kind == "code_block":
                yield syntax.code(self._scripted(_NUMBERED.sub(r"\2 ", block.text or "")), block.lang or "")
            elif block.kind == "math":
                yield syntax.paragraph(f"$${block.text}$$")
            elif text := self._line(block.content, styled=block.kind != "heading"):
                yield syntax.heading(text, block.level or 1) if block.kind == "heading" else syntax.paragraph(text)

    def _numbered(self, block: anydoc.Block, depth: int, label: str, indents: list[tuple[int, str]]) -> Iterator[Block]:
        if not (text := self._line(block.content, styled=block.kind != "heading")):
            return
        if block.kind == "heading":
            indents.clear()
            yield syntax.heading(text if label == "-" else f"{label} {text}", block.level or 1)
            return
        joint = "\n" if indents else "\n\n"
        while indents and indents[-1][0] >= depth:
            indents.pop()
        outer = indents[-1][1] if indents else ""
        lead = outer + (f"{label} " if re.fullmatch(r"-|\w+[.)]", label) else f"- {label} ")
        indents.append((depth, " " * (len(outer) + (2 if lead.startswith("-", len(outer)) else len(label) + 1))))
        yield Block("text", lead + syntax.paragraph(text).text.replace("\n", "\n" + indents[-1][1]), joint)

    def _list(self, items: anydoc.List) -> Iterator[Block]:
        joint = "\n\n"
        for number, item in enumerate(items.items, items.start):
            lead = f"{item.marker_label or _marker(items.marker, number)} "
            indent = " " * len(lead)
            for inner in self._blocks(item.blocks):
                if inner.kind == "text":
                    yield Block("text", lead + inner.text.replace("\n", "\n" + indent), joint)
                    lead, joint = indent, "\n"
                else:
                    yield inner
                    joint = "\n\n"

    def _table(self, table: anydoc.Table) -> Iterator[Block]:
        grid = table.grid
        if not self._is_workbook and (table.kind == "layout" or (len(grid) == 1 and len(grid[0]) == 1)):
            yield from self._blocks(block for row in grid for slot in row if slot.cell for block in slot.cell.blocks)
            return
        if self._is_workbook:
            yield from sheets.blocks(self._rows(table))
        elif rows := [row for row in self._rows(table) if any(row)]:
            yield syntax.table(rows)

    def _rows(self, table: anydoc.Table) -> list[list[str]]:
        rows: list[list[str]] = []
        for index, slots in enumerate(table.grid):
            row: list[str] = []
            for slot in slots:
                if cell := slot.cell:
                    row.append(self._cell(cell))
                elif slot.origin_row != index:  # A spanning cell is repeated, so that each row can be read alone.
                    row.append(rows[-1][len(row)] if rows else "")
                else:
                    is_label = len(row[-1]) <= syntax.MAX_REPEATED_LABEL and sum(bool(s.cell) for s in slots) > 1
                    row.append(row[-1] if is_label and not self._is_workbook else "")
            rows.append(row)
        return rows

    def _cell(self, cell: anydoc.Cell) -> str:
        blocks = cell.blocks
        content = blocks[0].content if len(blocks) == 1 else None
        if content and not (content[0].text or "").startswith((ITEM, EMBEDDED)):  # As nearly all are.
            return self._line(content, styled=not self._is_workbook).replace("\n", "<br>")
        return "<br>".join(block.text.replace("\n", "<br>") for block in self._blocks(blocks))

    def _line(self, inlines: list[anydoc.Inline] | None, *, styled: bool) -> str:
        self._mark = END
        return self._inlines(inlines or [], styled).strip()

    def _inlines(self, inlines: list[anydoc.Inline], styled: bool) -> str:
        # Word cuts a bold phrase into several runs, which must share one pair of marks.
        groups = groupby(inlines, _emphasis if styled else lambda _: "")
        return "".join(
            _wrapped(self._scripted("".join(self._inline(inline, styled) for inline in group)), marks)
            for marks, group in groups
        )

    def _inline(self, inline: anydoc.Inline, styled: bool) -> str:
        match inline.kind:
            case "text":
                text = inline.text or ""
                text = text if (styled and _emphasis(inline) == "`") or "://" in text else escaped(text)
                return _NUMBERED.sub("", text) if ITEM in text else text
            case "link":
                text, target = self._inlines(inline.content or [], styled), inline.target
                return syntax.link(text, target.value) if text and target and target.kind == "external" else text
            case "image":
                return f"[Image: {' '.join(inline.alt.split())}]" if inline.alt else ""
            case "note_ref":
                return f"[^{self._note_number(inline.note_id or '')}]"
            case "math":
                return f"${inline.text}$"
            case "checkbox":
                return checkbox(bool(inline.checked))
            case _:
                return "\n" if inline.kind == "line_break" else ""

    def _scripted(self, text: str) -> str:
        """Act on the marks in some text. One may stay open from an earlier run of the line."""
        if self._mark == END and text.isascii():
            return text
        opening, self._mark = self._mark, [self._mark, *STYLE_MARK.findall(text)][-1]
        return scripted(text, opening)

    def _note_number(self, note: str) -> int:
        return self._note_numbers.setdefault(note, len(self._note_numbers) + 1)


def _emphasis(inline: anydoc.Inline) -> str:
    style = inline.style
    if style is None:
        return ""
    return "`" if style.code else "~~" * style.strike + "*" * (2 * style.bold + style.italic)


def _wrapped(text: str, marks: str) -> str:
    core = text.strip()
    return text.replace(core, f"{marks}{core}{marks[::-1]}", 1) if marks and core else text


def _marker(family: str, number: int) -> str:
    return "-" if family == "bullet" else f"{numeral(number, _FORMATS.get(family, family))}."


def _with_slide_headings(blocks: Iterable[Block]) -> Iterator[Block]:
    """Open each slide with its number, and its title if it has one."""
    number, opened = 0, False
    for block in blocks:
        starts_slide = NEW_SLIDE in block.text
        if opened and block.kind == "heading" and not starts_slide:
            yield syntax.heading(f"Slide {number}: {block.text.lstrip('# ')}", 2)
        else:
            if opened:
                yield syntax.heading(f"Slide {number}", 2)
            if not starts_slide:
                yield block
        number, opened = number + starts_slide, starts_slide
    if opened:
        yield syntax.heading(f"Slide {number}", 2)
