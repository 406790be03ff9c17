"""Finds the values in JSON text without parsing it, so that a cut or invalid file serves as far as it goes."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
# Up to the next bracket outside a string. It always matches, so no stretch is scanned twice.
_TO_BRACKET = re.compile(rf'(?:[^"\[\]{{}}]++|{_STRING})*+(?:(?P<open>[\[{{])|(?P<close>[\]}}])|\Z)')
_GAP = r"(?:[\s,]++|//[^\n]*+)*+"
_KEY = re.compile(rf"{_GAP}({_STRING})\s*+:\s*+")
_ITEM = re.compile(rf"{_GAP}()")
_SCALAR = re.compile(rf'{_STRING}|[^\s,\[\]{{}}"]++')


class Member(NamedTuple):
    key: str
    """For an item of an array, its index."""
    start: int
    value: int
    """Where its value starts, after the key."""
    end: int


class JsonText:
    def __init__(self, text: str) -> None:
        self.text = text
        self.ends: dict[int, int] = {}
        """Where each object and array ends, by where it starts."""
        self.closings: list[tuple[int, int]] = []
        """Where each ends, in order, with how deeply it is nested."""
        opened: list[int] = []
        for match in _TO_BRACKET.finditer(text):
            if match.lastgroup == "open":
                opened.append(match.end() - 1)
            elif match.lastgroup and opened:
                self.ends[opened.pop()] = match.end()
                self.closings.append((match.end(), len(opened)))
        self.ends.update(dict.fromkeys(opened, len(text)))

    @property
    def root(self) -> int:
        """Where the one value starts. It is -1 for JSON Lines, whose values are the items of no array."""
        first = min(self.ends, default=-1)
        return first if first >= 0 and not self.text[self.ends[first] :].lstrip().startswith(("{", "[")) else -1

    def members(self, start: int) -> Iterator[Member]:
        """Of the object or array that starts there."""
        if start >= 0 and start not in self.ends:
            return
        is_object = start >= 0 and self.text[start] == "{"
        position, index = start + 1, 0
        while head := (_KEY if is_object else _ITEM).match(self.text, position):
            value = head.end()
            if value in self.ends:
                position = self.ends[value]
            elif scalar := _SCALAR.match(self.text, value):
                position = scalar.end()
            else:
                return
            yield Member(_unquoted(head[1]) if is_object else str(index), head.start(1), value, position)
            index += 1


def value_span(text: str, keys: Sequence[str]) -> tuple[int, int] | None:
    """Where the value under these keys is, with its own key."""
    scanned = JsonText(text)
    start, found = scanned.root, None
    for key in keys:
        if not (found := next((member for member in scanned.members(start) if member.key == key), None)):
            return None
        start = found.value
    return (found.start, found.end) if found else None


def _unquoted(key: str) -> str:
    if "\\" in key:
        with suppress(ValueError):
            return str(json.loads(key)).encode(errors="replace").decode()
    return key[1:-1]
