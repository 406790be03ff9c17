"""XML, verbatim, cut between elements. Nothing is parsed, so no entity is ever expanded or fetched."""

import re
from collections.abc import Iterator

from quoth.conversion import verbatim
from quoth.conversion.source import Source
from quoth.document import Document

_MARKUP = re.compile(
    r"""<(?: !--.*?(?:-->|\Z) | !\[CDATA\[.*?(?:\]\]>|\Z)
           | (?P<close> /[^<>]*+> (?:[ \t\r]*+\n)? )
           | (?P<empty> \w[^<>]*+(?<=/)> (?:[ \t\r]*+\n)? )
           | (?P<open> \w ) )""",
    re.VERBOSE | re.DOTALL,
)


def read(source: Source) -> Document:
    text = source.text()
    return Document(verbatim.blocks(text, _element_ends(text)), format="xml")


def _element_ends(text: str) -> Iterator[tuple[int, int]]:
    depth = 0
    for match in _MARKUP.finditer(text):
        if match.lastgroup == "open":
            depth += 1
        elif match.lastgroup:
            depth -= match.lastgroup == "close"
            yield match.end(), depth
