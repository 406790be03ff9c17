"""YAML, verbatim. A unit is a value under its key, found by indentation. Nothing is parsed, so no alias expands."""

import re
from dataclasses import dataclass, field

from quoth.conversion import verbatim
from quoth.conversion.source import Source
from quoth.conversion.units import MAX_DEPTH, Extent
from quoth.document import Document

_LINE = re.compile(r"^( *+)([^\s].*)\n?", re.MULTILINE)
_DASH = re.compile(r"-(?: ++|\r?$)")
_KEY = re.compile(r"""(?:"([^"]*+)"|'([^']*+)'|([^\s"'{\[#](?:[^:]|:(?=\S)){0,200}?)) *+:(?:\s|$)""")
_BLOCK_SCALAR = re.compile(r"(?:^|\s)[|>][-+\d]{0,2}\s*+(?:#.*)?$")


@dataclass(slots=True)
class _Open:
    indent: int
    name: str
    start: int
    is_item: bool = False
    items: int = 0
    members: list[Extent] = field(default_factory=list)


def read(source: Source) -> Document:
    text = source.text()
    return Document(verbatim.blocks(text, units=_values(verbatim.with_line_feeds(text))))


def _values(text: str) -> list[Extent]:
    stack = [_Open(-1, "", 0)]
    end = 0  # Of the last line that is no comment.
    comment = None  # Where the comment above this line starts.
    scalar_indent = None  # Deeper lines are text, whatever they look like.

    def close() -> None:
        closed = stack.pop()
        if end - closed.start > verbatim.BLOCK_SIZE:
            stack[-1].members += closed.members
        if end - closed.start >= verbatim.SMALLEST_VALUE or (len(stack) == 1 and not closed.is_item):
            last = verbatim.past_blank_lines(text, end)
            stack[-1].members.append(Extent("value", closed.start, closed.start, last, closed.name or '""'))

    for line in _LINE.finditer(text):
        indent, rest = len(line[1]), line[2]
        if scalar_indent is not None and indent > scalar_indent:
            end = line.end()
            continue
        if rest.startswith("#"):
            comment = line.start() if comment is None else comment
            continue
        start, dash = line.start() if comment is None else comment, _DASH.match(rest)
        # A list may stand as far left as its key.
        while stack[-1].indent > indent or (stack[-1].indent == indent and (not dash or stack[-1].is_item)):
            close()
        if dash and len(stack) <= MAX_DEPTH:
            stack.append(_Open(indent, str(stack[-1].items), start, is_item=True))
            stack[-2].items += 1
            indent, rest = indent + dash.end(), rest[dash.end() :]
        if (key := _KEY.match(rest)) and len(stack) <= MAX_DEPTH:
            stack.append(_Open(indent, key[1] or key[2] or key[3] or "", start))
        scalar_indent = stack[-1].indent if _BLOCK_SCALAR.search(rest) and len(stack) > 1 else None
        end, comment = line.end(), None
    while len(stack) > 1:
        close()
    return stack[0].members
