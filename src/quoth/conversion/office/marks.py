"""Marks that carry through anydoc what its model has no room for. They are Unicode noncharacters, which no text has.

It has no superscripts, so 10⁶ would read 106; no hidden text, so that would be shown; and no slide boundaries.
"""

import re
from dataclasses import dataclass, field
from itertools import groupby

from lxml.etree import _Element as Element

from quoth.conversion import syntax
from quoth.document import Block

RAISED, LOWERED, HIDDEN, END, NEW_SLIDE = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"
ITEM = "\ufdd5"  # Opens a numbered paragraph, once for each level, and closes its number with `NUMBER_END`.
NUMBER_END = "\ufdd6"
EMBEDDED = "\ufdd7"  # With a number, a paragraph that stands for one of `Extras.embedded`.
STYLE_MARK = re.compile(f"([{RAISED}{LOWERED}{HIDDEN}{END}])")


@dataclass(slots=True)
class Extras:
    """What was taken out of a file before anydoc saw it."""

    margins: list[str] = field(default_factory=list)
    """The lines of its page headers and footers."""
    embedded: list[list[Block]] = field(default_factory=list)


def mark(element: Element, opening: str) -> None:
    """Mark all the text in an element."""
    for inner in element.iter():
        if inner.text:
            inner.text = f"{opening}{inner.text}{END}"
        if inner.tail and inner is not element:
            inner.tail = f"{opening}{inner.tail}{END}"


def scripted(text: str, opening: str = END) -> str:
    """`text` with its marked superscripts written as such, and without what is marked as hidden."""
    pieces = [opening, *STYLE_MARK.split(text)]
    spans = groupby((pair for pair in zip(pieces[::2], pieces[1::2], strict=True) if pair[1]), lambda pair: pair[0])
    return "".join(_script(mark, "".join(piece for _, piece in span)) for mark, span in spans)


def _script(mark: str, text: str) -> str:
    if mark == HIDDEN:
        return ""
    if mark == END or text.isspace() or text.startswith("[^"):
        return text
    return syntax.raised(text) if mark == RAISED else syntax.lowered(text)


def comment(author: str | None, text: str) -> str:
    """A comment, to stand at the place that it is about."""
    return f" [Comment{f' by {author}' if author else ''}: {' '.join(text.split())}]"


def checkbox(is_checked: bool) -> str:
    return "[x] " if is_checked else "[ ] "
