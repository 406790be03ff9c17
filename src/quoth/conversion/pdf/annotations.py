"""What lies over a page's text: links, lines through words, and what was entered in a form."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from liteparse import ParsedPage
from liteparse.types import AnnotationRect, FormField

from quoth.conversion.pdf.fonts import Style
from quoth.conversion.pdf.rules import Rules
from quoth.conversion.pdf.runs import box_of
from quoth.conversion.pdf.word import NO_END, Word

ENTRY_SIZE = 10.0  # Points. A form does not say how large its values are shown.
LARGEST_RISE = 12.0  # Points above the baseline, of a line through the largest type that is struck out.
_PASSWORD_FLAG = 1 << 13


def mark_links(page: ParsedPage, words: list[Word]) -> None:
    for annotation in page.annotations or ():
        if annotation.uri and annotation.rect:
            for area in annotation.quadpoint_rects or [annotation.rect]:
                top, bottom = area.y, area.y + area.height
                for word in [word for word in words if top < word.baseline - 0.3 * word.style.size < bottom]:
                    if area.x < (word.left + word.right) / 2 < area.x + area.width:
                        word.link = annotation.uri


def mark_struck(rules: Rules, words: list[Word]) -> None:
    """A line through words ends where they do. A chart's grid line runs on past them."""
    by_baseline = sorted(words, key=attrgetter("baseline")) if rules.horizontal else []
    for rule in rules.horizontal:
        start = bisect_left(by_baseline, rule.place, key=attrgetter("baseline"))
        end = bisect_left(by_baseline, rule.place + LARGEST_RISE, key=attrgetter("baseline"))
        crossed = [
            word
            for word in by_baseline[start:end]
            if 0.15 < (word.baseline - rule.place) / word.style.size < 0.45
            and rule.start < (word.left + word.right) / 2 < rule.end
        ]
        if crossed:
            left, _, right, _ = box_of(crossed)
            for word in crossed:
                word.is_struck = max(abs(left - rule.start), abs(right - rule.end)) < 0.4 * word.style.size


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
