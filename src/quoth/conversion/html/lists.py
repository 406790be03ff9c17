"""Ordered lists: the number, letter or numeral of each item. Clauses and steps are referred to by these."""

import re

from turbohtml import Document, Element

from quoth.conversion.syntax import roman

_STYLE = re.compile(r"(lower|upper)-(alpha|latin|roman)")
# Browsers fall back to digits past this.
_LAST_NUMERAL = 3999


class Numbering:
    def __init__(self, ordered: Element) -> None:
        self._step = 1 if ordered.attr("reversed") is None else -1
        count = sum(isinstance(child, Element) for child in ordered.children) if self._step < 0 else 1
        self._number = _number(ordered.attr("start"), count)
        self._is_first = True
        self._type = ordered.attr("type") or "1"
        if styles := _STYLE.findall(f"{ordered.attr('class')} {ordered.attr('style')}"):
            case, system = styles[-1]
            letter = "i" if system == "roman" else "a"
            self._type = letter.upper() if case == "upper" else letter

    def next_marker(self, item: Element) -> tuple[str, bool]:
        """Also whether the item may follow a line of text directly, which Markdown allows a first item only at 1."""
        number = _number(item.attr("value"), self._number)
        may_follow_text = number == 1 or not self._is_first
        self._number, self._is_first = number + self._step, False
        return f"{_spelled(max(number, 0), self._type)}. ", may_follow_text


def nest_stray_lists(tree: Document) -> None:
    """Editors put a sub-list beside its item rather than in it. Browsers indent it all the same."""
    for stray in tree.select(":is(ul, ol) > :is(ul, ol)"):
        item = next((node for node in stray.previous_siblings if isinstance(node, Element)), None)
        if item is not None and item.tag == "li":
            item.append(stray)


def _number(value: str | None, default: int) -> int:
    digits = (value or "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 9 else default


def _spelled(number: int, list_type: str) -> str:
    if list_type not in ("a", "A", "i", "I") or not 0 < number <= _LAST_NUMERAL:
        return str(number)
    text = ""
    if list_type in "aA":
        while number:
            number, letter = divmod(number - 1, 26)
            text = chr(ord("a") + letter) + text
    else:
        text = roman(number)
    return text.upper() if list_type.isupper() else text
