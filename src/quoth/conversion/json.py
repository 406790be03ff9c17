"""JSON and JSON Lines, verbatim. A unit is a value under its key. A cut or invalid file reads as well."""

from collections.abc import Iterator

from quoth.conversion import verbatim
from quoth.conversion.source import Source
from quoth.conversion.units import MAX_DEPTH, Extent
from quoth.document import Document
from quoth.json_text import JsonText

# So many keys at the top are units however small their values, so that a list of them is complete.
TOP_KEYS = 100


def read(source: Source) -> Document:
    text = source.text()
    scanned = JsonText(text)
    records = ((verbatim.past_separator(text, end), depth) for end, depth in scanned.closings)
    return Document(verbatim.blocks(text, records, list(_values(scanned, scanned.root, 0))), format="json")


def _values(scanned: JsonText, container: int, depth: int) -> Iterator[Extent]:
    text = scanned.text
    is_top = not depth and len(text) > verbatim.BLOCK_SIZE and container >= 0 and text[container] == "{"
    for number, member in enumerate(scanned.members(container)):
        size = member.end - member.start
        if size >= verbatim.SMALLEST_VALUE or (is_top and number < TOP_KEYS):
            yield verbatim.value(text, member.key, member.start, member.end)
        if size > verbatim.BLOCK_SIZE and depth < MAX_DEPTH:
            yield from _values(scanned, member.value, depth + 1)
