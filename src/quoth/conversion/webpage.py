"""HTML, which has a package of its own."""

from quoth.conversion.html import parse
from quoth.conversion.source import Source
from quoth.document import Document


def read(source: Source) -> Document:
    return parse(source.data, source.charset, source.url)
