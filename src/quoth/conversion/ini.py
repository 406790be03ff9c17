"""TOML and INI, verbatim. A unit is a `[table]` with its comment, since the same key stands in many."""

import re

from quoth.conversion import verbatim
from quoth.conversion.source import Source
from quoth.conversion.units import Extent
from quoth.document import Document

_TABLE = r"\[\[?([^\s\[\],=][^\n\[\],=]{0,200})\]\]?[ \t\r]*+(?:[#;].*+)?$"
_OPENING = re.compile(rf"(?:\s*+[#;].*+)*+\s*+{_TABLE}(?:\s*+[#;].*+)*+\s*+[\w.\"' -]++=", re.MULTILINE)
# A run of comments or a long string is taken in one step, also where no table follows.
_PART = re.compile(rf"""^(?:[#;].*+\n)*+{_TABLE}|^(?:[#;].*+\n)++|= *+("{{3}}|'{{3}})(?s:.*?)(?:\2|\Z)""", re.MULTILINE)


def read(source: Source) -> Document:
    return document(source.text())


def opens(text: str) -> bool:
    """Whether a file with another name, such as `.conf` or `.service`, begins as these do."""
    return _OPENING.match(text) is not None


def document(text: str) -> Document:
    tables = [(part.start(), part[1].strip()) for part in _PART.finditer(verbatim.with_line_feeds(text)) if part[1]]
    ends = [*(start for start, _ in tables[1:]), len(text)]
    units = [Extent("value", start, start, end, name) for (start, name), end in zip(tables, ends, strict=False)]
    return Document(verbatim.blocks(text, units=units))
