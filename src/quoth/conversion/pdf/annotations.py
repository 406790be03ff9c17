"""What lies over a page's text: links, lines through words, and what was entered in a form."""

import re
from collections.abc import Iterator

from liteparse import LayoutBlock, ParsedPage
from liteparse.types import AnnotationRect, FormField

from quoth.conversion.pdf.fonts import Style
from quoth.conversion.pdf.layout import Run
from quoth.conversion.pdf.word import NO_END, Word

ENTRY_SIZE = 10.0  # Points. A form does not say how large its values are shown.
_PASSWORD_FLAG = 1 << 13
_STRUCK = re.compile(r"~~([^~]+)~~")


def mark_links(page: ParsedPage, words: list[Word]) -> None:
    for annotation in page.annotations or ():
        if annotation.uri and annotation.rect:
            for area in annotation.quadpoint_rects or [annotation.rect]:
                top, bottom = area.y, area.y + area.height
                for word in [word for word in words if top < word.baseline - 0.3 * word.style.size < bottom]:
                    if area.x < (word.left + word.right) / 2 < area.x + area.width:
                        word.link = annotation.uri


def mark_struck(block: LayoutBlock, runs: list[Run]) -> None:
    """Only the engine looks at the lines that are drawn through words."""
    cells = (cell.text for row in block.rows or () for cell in row)
    text = block.text or " ".join(cells)
    if "~~" not in text:
        return
    words = [word for run in runs for word in run.words]
    shown = "".join(word.text for word in words)
    position = 0
    for index, piece in enumerate(_STRUCK.split(text)):
        letters = re.sub(r"[\s*\\]", "", piece)
        start = shown.find(letters, position)
        if start < 0 or not letters:
            continue
        position, offset = start + len(letters), 0
        for word in words if index % 2 else ():
            word.is_struck |= start <= offset and offset + len(word.text) <= position
            offset += len(word.text)


def entered_words(page: ParsedPage) -> Iterator[Word]:
    """A form's values and typed-on notes, which are shown on the page without being part of its text."""
    entered = [(_value(field), field.rect) for field in page.form_fields or ()]
    entered += [(note.contents, note.rect) for note in page.annotations or () if note.subtype.lower() == "freetext"]
    for text, area in entered:
        if text and area and area.width and (line := " ".join(text.split())):
            yield _word(line, area)


def _value(field: FormField) -> str | None:
    if field.type in ("checkbox", "radio"):
        return "[x]" if field.checked else "[ ]"
    if field.type in ("pushbutton", "signature") or field.field_flags & _PASSWORD_FLAG:
        return None
    return ", ".join(field.selected_options) or field.value


def _word(text: str, area: AnnotationRect) -> Word:
    baseline = area.y + min(area.height, 2 * ENTRY_SIZE) / 2 + 0.3 * ENTRY_SIZE
    right = area.x + min(area.width, ENTRY_SIZE / 2 * len(text))
    return Word(text, area.x, area.y, right, area.y + area.height, baseline, Style(ENTRY_SIZE), -2, NO_END)
