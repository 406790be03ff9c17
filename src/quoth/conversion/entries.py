"""A feed of any kind as dated, linked entries, each a section."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from html import escape
from urllib.parse import urljoin

from quoth.conversion import syntax
from quoth.conversion.html import fragment
from quoth.document import Block, Document, one_line

ENTRY_LEVEL = 2


@dataclass(frozen=True, slots=True)
class Entry:
    title: str | None
    link: str | None
    date: str | None
    author: str | None
    html: str
    attachment: str | None = None


def document(
    title: str | None, about: str | None, entries: Iterable[Entry], url: str | None, notes: tuple[str, ...] = ()
) -> Document:
    listed = [block for entry in entries for block in _blocks(entry, url)]
    name = one_line(title or "")
    blocks = [syntax.heading(name, 1)] if name else []
    blocks += fragment(about, url) if about else []
    blocks += listed or [syntax.paragraph("The feed has no entries.")]
    return Document(tuple(blocks), title=name or None, format="feed", notes=notes)


def as_html(text: str) -> str:
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in text.split("\n\n"))


def _blocks(entry: Entry, url: str | None) -> Iterator[Block]:
    link = _absolute(entry.link, url)
    day = _day(entry.date or "")
    title = one_line(entry.title or "") or day or "Untitled"
    yield syntax.heading(syntax.link(title.replace("[", "(").replace("]", ")"), link), ENTRY_LEVEL)
    attachment = entry.attachment and syntax.link("Attachment", _absolute(entry.attachment, url))
    if byline := " · ".join(filter(None, (day, one_line(entry.author or ""), attachment))):
        yield syntax.paragraph(byline)
    for block in fragment(entry.html, link or url) if entry.html else ():
        # An entry's own headings stay inside its section.
        yield syntax.heading(block.text.lstrip("#"), block.level + ENTRY_LEVEL) if block.kind == "heading" else block


def _absolute(link: str | None, base: str | None) -> str:
    with suppress(ValueError):
        return urljoin(base or "", link.strip()) if link else ""
    return ""


def _day(date: str) -> str:
    if iso := re.match(r"\s*(\d{4}-\d\d-\d\d)", date):
        return iso[1]
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(date).date().isoformat()
    return one_line(date, 40)
