"""What stands between two inline elements that touch in the markup, but are set apart on the screen."""

import re

from turbohtml import Element

from quoth.conversion.html.inline import Line
from quoth.conversion.html.sheet import Sheet

# Where two elements meet and a new word plainly starts. Elsewhere they may be halves of one word or number.
_SEAM = re.compile(r"[a-zß-ÿа-я\d.:!?)%][A-ZÀ-ÞА-Я$€£]|[a-z)%]\d|\d[a-z]{2}|[A-Z][A-Z][a-z]")


def seam(line: Line, element: Element, sheet: Sheet) -> str:
    """What to write between the end of `line` and `element`."""
    last, before = line.last_character(), element.previous_sibling
    follows_element = type(before) is Element
    if not follows_element and not last.isdigit():
        return ""
    text = next(element.strings, "")
    if last.isdigit() and text[:1].isdigit():
        if element.select_one("sup, sub"):
            return ""
        if line.is_cents(text.strip(), len(line.parts)):
            return "."
        # An editor splits a number between plain spans, and a counter has a box for each digit.
        is_counter = len(text) == 1 and before is not None and len(before.text) == 1
        is_styled = any(isinstance(side, Element) and _is_set_apart(side) for side in (element, before))
        is_styled = is_styled or _is_box(element, sheet)
        return " " if is_styled and not is_counter else ""
    if follows_element and (_SEAM.match(last + text[:2]) or (last.isalnum() and text[1:2] and _is_box(element, sheet))):
        return " "
    return ""


def _is_box(element: Element, sheet: Sheet) -> bool:
    """Whether it is laid out apart from the text beside it, by its own style or as an item of a row."""
    row = element.parent
    around = f"{row.attr('class')} {row.attr('style')}" if isinstance(row, Element) else ""
    return "flex" in around or "grid" in around or "block" in (element.attr("style") or "") or sheet.makes_box(element)


def _is_set_apart(element: Element) -> bool:
    style = element.attr("style") or ""
    return bool(element.attr("class")) or element.tag in ("small", "a") or "display" in style or "margin" in style
