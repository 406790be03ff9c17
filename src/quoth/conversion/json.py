"""JSON and JSON Lines, verbatim, cut between records. Nothing is parsed, so a cut or invalid file reads as well."""

import re
from collections.abc import Iterator

from quoth.conversion import verbatim
from quoth.conversion.source import Source
from quoth.document import Document

# Up to the next bracket outside a string. It always matches, so no stretch is scanned twice.
_TO_BRACKET = re.compile(
    r"""(?: [^"\[\]{}]++ | "(?:[^"\\\n]++|\\.)*+"? )*+
        (?: (?P<open>[\[{]) | (?P<close>[\]}]) ,?(?:[ \t\r]*+\n|[ ])? | \Z )""",
    re.VERBOSE,
)


def read(source: Source) -> Document:
    text = source.text()
    return Document(verbatim.blocks(text, _record_ends(text)), format="json")


def _record_ends(text: str) -> Iterator[tuple[int, int]]:
    depth = 0
    for match in _TO_BRACKET.finditer(text):
        if match.lastgroup == "open":
            depth += 1
        elif match.lastgroup == "close":
            depth -= 1
            yield match.end(), depth
