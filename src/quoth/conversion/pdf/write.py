"""A page's zones as blocks."""

import re

from msgspec.structs import replace

from quoth.conversion import syntax
from quoth.conversion.pdf import contents, inline, listings
from quoth.conversion.pdf.layout import Layout, Zone
from quoth.conversion.pdf.line_ends import Vocabulary
from quoth.conversion.pdf.runs import Line, lines_of
from quoth.document import Block, UnitStart

DOUBT = "[A table whose columns could not be told apart for certain. These are its lines, with | at each wide gap.]"
FORMULAS = "[From here on, this page has formulas whose parts may be out of order or misread.]"

_BULLET = re.compile(r"[•◦▪▫■□●○‣⁃·∙*−–—➢➤►▶❖◆♦§o\ue000-\uf8ff\ufffd-]")
_NUMBER = re.compile(r"\(?\w{1,4}(?:\.\d+)*[.)]")
_PAGE_NUMBER = re.compile(r"(?<=[ .…])(\d{1,4}|[ivxl]{1,6})(?=\W*$)")


def blocks_of(page: Layout, vocabulary: Vocabulary) -> list[Block]:
    blocks = [_furniture(line, vocabulary) for line in page.header]
    if page.table_began:
        blocks.append(syntax.paragraph(f"[The rows that open this page are in the table on page {page.table_began}.]"))
    in_list = False
    first_formula = next(filter(_has_tall_math, page.zones), None)
    for zone in page.zones:
        if zone is first_formula:
            blocks.append(syntax.paragraph(FORMULAS))
        first, *rest = _blocks(zone, vocabulary, in_list=in_list)
        opens = (UnitStart("entry", 1),) if zone.is_term else ()
        blocks += [replace(first, opens=opens, depth=zone.depth), *(replace(b, depth=zone.depth) for b in rest)]
        in_list = zone.kind in ("list_item", "contents_item")
    return blocks + [_furniture(line, vocabulary) for line in reversed(page.footer)]


def _has_tall_math(zone: Zone) -> bool:
    """A large bracket alone changes no order."""
    return any(word.style.is_tall_math and word.text.strip("()[]{}|") for run in zone.runs for word in run.words)


def _furniture(line: Line, vocabulary: Vocabulary) -> Block:
    return replace(syntax.paragraph(inline.markdown([line], vocabulary, styled=False)), dropped=True)


def _blocks(zone: Zone, vocabulary: Vocabulary, *, in_list: bool) -> list[Block]:
    match zone.kind:
        case "table":
            rows = [[inline.markdown(lines_of(cell), vocabulary, styled=False) for cell in row] for row in zone.rows]
            return [syntax.table(rows)]
        case "doubtful_table":
            lines = ([inline.markdown([[run]], vocabulary, styled=False) for run in line] for line in zone.lines)
            return [syntax.paragraph(DOUBT), syntax.paragraph("\n".join(map(" | ".join, lines)))]
        case "code":
            return [syntax.code(listings.text_of(zone.runs))]
        case "heading":
            return [syntax.heading(inline.markdown(zone.lines, vocabulary, styled=False), zone.level)]
        case "list_item" | "contents_item":
            indent = "    " * zone.level if in_list else ""
            return [syntax.paragraph(indent + _item(zone, vocabulary), "\n" if in_list else "\n\n")]
        case _:
            return [syntax.paragraph(inline.markdown(zone.lines, vocabulary))]


def _item(zone: Zone, vocabulary: Vocabulary) -> str:
    """An item keeps its own number. A bullet becomes Markdown's, and a row of dots an ellipsis."""
    if zone.kind == "contents_item":
        text = _PAGE_NUMBER.sub(
            r"… \1", contents.LEADER.sub(" ", inline.markdown(zone.lines, vocabulary, styled=False))
        )
        return text if re.match(r"\d{1,3}\. ", text) else f"- {text}"
    words = [word for run in zone.lines[0] for word in run.words]
    opening = words[0].text if len(words) > 1 else ""
    if _BULLET.fullmatch(opening):
        return f"- {inline.markdown(zone.lines, vocabulary, skip=1)}"
    if _NUMBER.fullmatch(opening) and words[0].end != words[1].start:
        return f"{opening} {inline.markdown(zone.lines, vocabulary, skip=1)}"
    return f"- {inline.markdown(zone.lines, vocabulary).removeprefix('•')}"
