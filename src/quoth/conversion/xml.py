"""XML, verbatim. A unit is an element under its name. Nothing is parsed, so no entity is ever expanded or fetched."""

import re

from quoth.conversion import verbatim
from quoth.conversion.source import Source
from quoth.conversion.units import MAX_DEPTH, Extent
from quoth.document import Document

_MARKUP = re.compile(
    r"""<(?: !--.*?(?:-->|\Z) | !\[CDATA\[.*?(?:\]\]>|\Z)
           | (?P<close> /[^<>]*+> (?:[ \t\r]*+\n)? )
           | (?P<empty> \w[^<>]*+(?<=/)> (?:[ \t\r]*+\n)? )
           | (?P<open> \w ) )""",
    re.VERBOSE | re.DOTALL,
)
# Of many elements with one tag, an attribute tells which this is.
_NAME = re.compile(r"""<([^\s<>/]{1,100})(?:[^<>]{0,500}?\s(?:\w+:)?(?:name|id|key)=["']([^"'<>]{1,100}))?""")


def read(source: Source) -> Document:
    text = source.text()
    ends: list[tuple[int, int]] = []
    # The elements that are open: where each starts, and the units found in it so far.
    stack: list[tuple[int, list[Extent]]] = [(0, [])]

    def close(end: int) -> None:
        start, inner = stack.pop()
        if end - start >= verbatim.SMALLEST_VALUE and (name := _NAME.match(text, start)):
            own = verbatim.value(text, " ".join(filter(None, name.groups())), start, end)._replace(end=end)
            stack[-1][1].extend(
                [own, *inner] if end - start > verbatim.BLOCK_SIZE and len(stack) < MAX_DEPTH else [own]
            )

    for match in _MARKUP.finditer(text):
        if match.lastgroup in ("open", "empty"):
            stack.append((match.start(), []))
        if match.lastgroup in ("close", "empty") and len(stack) > 1:
            close(match.end())
            ends.append((match.end(), len(stack)))
    while len(stack) > 1:
        close(len(text))
    return Document(verbatim.blocks(text, ends, stack[0][1]), format="xml")
