"""A mended page as blocks."""

import re

from msgspec.structs import replace

from quoth.conversion import syntax
from quoth.conversion.pdf.layout import Page, Part
from quoth.document import Block

_SCRIPT = re.compile(r"<(sup|sub)>([^<]*)</\1>")
_UNDERLINE = re.compile(r"</?u>")
_LINK = re.compile(r"\[([^\[\]]*)\]\(<?((?:[^()\s<>]|\([^()\s]*\))+)>?\)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": None})


def blocks_of(page: Page) -> list[Block]:
    blocks = [replace(syntax.paragraph(text), dropped=True) for text in page.header]
    in_list = False
    for part in page.parts:
        if part.text.strip() or any(map(any, part.rows)):
            blocks.append(_block(part, in_list))
            in_list = part.kind == "list_item"
    return blocks + [replace(syntax.paragraph(text), dropped=True) for text in reversed(page.footer)]


def _block(part: Part, in_list: bool) -> Block:
    if part.rows:
        return syntax.table([[_inline(cell) for cell in row] for row in part.rows if any(row)])
    if part.kind in ("code", "grid_fallback"):
        return syntax.code(part.text, part.language)
    if part.kind == "heading":
        return syntax.heading(_inline(part.text), part.level)
    text = _inline(part.emphasised)
    if part.kind == "list_item":
        indent = "    " * part.level if in_list else ""
        return syntax.paragraph(f"{indent}{part.marker} {text}", "\n" if in_list else "\n\n")
    return syntax.paragraph(text)


def _inline(text: str) -> str:
    if "<" in text:
        text = _UNDERLINE.sub("", text)
        text = _SCRIPT.sub(lambda m: syntax.raised(m[2]) if m[1] == "sup" else syntax.lowered(m[2]), text)
    if "](" in text:
        text = _LINK.sub(lambda m: syntax.link(m[1], m[2]), text)
    return text if text.isascii() else text.translate(_LIGATURES)
