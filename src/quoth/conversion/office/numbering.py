"""The numbers that Word shows before paragraphs and headings, which a file holds only as rules (ECMA-376, 17.9)."""

import re
from dataclasses import dataclass, replace

from lxml.etree import _Element as Element

from quoth.conversion.office.trees import ON, attribute, integer, namespace_of, value_of
from quoth.conversion.syntax import roman

_IDEOGRAPHS = "一二三四五六七八九"


@dataclass(frozen=True, slots=True)
class _Level:
    start: int
    format: str
    text: str
    style: str | None
    is_legal: bool
    """Whether it shows every level's number in digits."""
    restarts_after: int | None


class Numbering:
    def __init__(self, root: Element) -> None:
        w = namespace_of(root)
        abstracts = {attribute(each, "abstractNumId"): each for each in root.iter(f"{w}abstractNum")}
        by_style = {value_of(each, "styleLink"): key for key, each in abstracts.items() if value_of(each, "styleLink")}
        self._lists: dict[str | None, tuple[str | None, dict[int, _Level]]] = {}
        self._restarts: set[tuple[str | None, int]] = set()
        self._counts: dict[str | None, dict[int, int]] = {}
        for instance in root.iter(f"{w}num"):
            number, key = attribute(instance, "numId"), value_of(instance, "abstractNumId")
            if key not in abstracts:
                continue
            key = by_style.get(value_of(abstracts[key], "numStyleLink"), key)
            defined = (*abstracts[key].iter(f"{w}lvl"), *instance.iter(f"{w}lvl"))
            levels = {integer(attribute(level, "ilvl")): _level(level) for level in defined}
            for override in instance.iter(f"{w}lvlOverride"):
                depth, start = integer(attribute(override, "ilvl")), value_of(override, "startOverride")
                if start is not None and depth in levels:
                    levels[depth] = replace(levels[depth], start=integer(start))
                    self._restarts.add((number, depth))
            self._lists[number] = key, levels

    def depth_for(self, number: str | None, style: str | None) -> int | None:
        """The level of a list that is tied to a paragraph style."""
        levels = self._lists.get(number, (None, {}))[1]
        return next((depth for depth, level in levels.items() if style and level.style == style), None)

    def next_label(self, number: str | None, depth: int) -> str | None:
        """Counts one more paragraph. A bullet is "-", and a paragraph in no list has None."""
        key, levels = self._lists.get(number, (None, {}))
        if (level := levels.get(depth)) is None:
            return None
        counts = self._counts.setdefault(key, {})  # Lists of one definition count on from each other.
        if (number, depth) in self._restarts:
            self._restarts.remove((number, depth))
            counts.pop(depth, None)
        counts[depth] = counts.get(depth, level.start - 1) + 1
        for other, rule in levels.items():
            if other < depth:
                counts.setdefault(other, rule.start)
            elif other > depth and (rule.restarts_after is None or depth < rule.restarts_after):
                counts.pop(other, None)

        def shown(place: re.Match[str]) -> str:
            rule = levels.get(at := int(place[1]) - 1, level)
            return numeral(counts.get(at, rule.start), "decimal" if level.is_legal else rule.format)

        return "-" if level.format == "bullet" else re.sub(r"%([1-9])", shown, level.text).strip()


def numeral(number: int, format_: str) -> str:
    """`format_` is one of Word's names, such as `lowerRoman`."""
    label = str(number)
    if format_.endswith("Letter") and 0 < number <= 780:
        label = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif format_.endswith("Roman") and 0 < number < 4000:
        label = roman(number)
    elif "Counting" in format_ and 0 < number < 100:
        tens, ones = divmod(number, 10)
        label = (
            (_IDEOGRAPHS[tens - 1] if tens > 1 else "")
            + ("十" if tens else "")
            + (_IDEOGRAPHS[ones - 1] if ones else "")
        )
    elif format_ == "decimalZero":
        label = f"{number:02}"
    elif format_ == "none":
        label = ""
    return label.upper() if format_.startswith("upper") else label.lower()


def _level(level: Element) -> _Level:
    restart = value_of(level, "lvlRestart")
    return _Level(
        integer(value_of(level, "start")),
        value_of(level, "numFmt") or "decimal",
        value_of(level, "lvlText") or "",
        value_of(level, "pStyle"),
        value_of(level, "isLgl") in ON,
        None if restart is None else integer(restart),
    )
