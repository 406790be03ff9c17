"""Marks that carry through anydoc what its model has no room for. They are Unicode noncharacters, which no text has.

It has no superscripts, so 10⁶ would read 106; no hidden text, so that would be shown; and no slide boundaries.
"""

from dataclasses import dataclass, field

from lxml.etree import _Element as Element

from quoth.document import Block

RAISED, LOWERED, HIDDEN, END, NEW_SLIDE = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"
ITEM = "\ufdd5"  # Opens a numbered paragraph, once for each level, and closes its number with `NUMBER_END`.
NUMBER_END = "\ufdd6"
EMBEDDED = "\ufdd7"  # With a number, a paragraph that stands for one of `Extras.embedded`.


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


def comment(author: str | None, text: str) -> str:
    """A comment, to stand at the place that it is about."""
    return f" [Comment{f' by {author}' if author else ''}: {' '.join(text.split())}]"


def checkbox(is_checked: bool) -> str:
    return "[x] " if is_checked else "[ ] "
