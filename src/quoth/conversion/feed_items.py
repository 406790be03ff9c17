"""A feed of any kind as dated, linked entries, each a post under its title, date and author."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from urllib.parse import urljoin

from msgspec.structs import replace

from quoth.conversion import syntax
from quoth.conversion.html import fragment
from quoth.conversion.units import Extent, with_units
from quoth.dates import first_day
from quoth.document import Block, Document, one_line

ENTRY_LEVEL = 2

_BLANK_LINE = re.compile(r"\n\s*\n")


@dataclass(frozen=True, slots=True)
class FeedItem:
    title: str | None
    link: str | None
    date: str | None
    author: str | None
    html: str
    attachments: tuple[str, ...] = ()


def document(
    title: str | None, about: str | None, entries: Iterable[FeedItem], url: str | None, notes: tuple[str, ...] = ()
) -> Document:
    name = one_line(title or "")
    blocks = [syntax.heading(name, 1)] if name else []
    blocks += fragment(about, url) if about else []
    posts = []
    for entry in entries:
        start, label = len(blocks), list(_label(entry, url))
        blocks += [*label, *_body(entry, url)]
        posts.append(Extent("post", start, start + len(label), len(blocks)))
    if not posts:
        blocks.append(syntax.paragraph("The feed has no entries."))
    return Document(tuple(with_units(blocks, posts)), title=name or None, format="feed", notes=notes)


def as_html(text: str) -> str:
    paragraphs = (escape(each, quote=False).replace("\n", "<br>") for each in _BLANK_LINE.split(text.strip()))
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs if paragraph)


def _label(entry: FeedItem, url: str | None) -> Iterator[Block]:
    link = _absolute(entry.link, url)
    day = first_day(entry.date or "") or one_line(entry.date or "", 40)
    title = one_line(entry.title or "") or day or "Untitled"
    yield syntax.heading(syntax.link(title.replace("[", "(").replace("]", ")"), link), ENTRY_LEVEL)
    attachments = (syntax.link("Attachment", _absolute(each, url)) for each in entry.attachments)
    if byline := " · ".join(filter(None, (day, one_line(entry.author or ""), *attachments))):
        yield syntax.paragraph(byline)


def _body(entry: FeedItem, url: str | None) -> Iterator[Block]:
    for block in fragment(entry.html, _absolute(entry.link, url) or url) if entry.html else ():
        # An entry's own headings stay inside its section.
        if block.kind == "heading":
            lower = syntax.heading(block.text.lstrip("#"), block.level + ENTRY_LEVEL)
            block = replace(block, text=lower.text, level=lower.level)
        yield block


def _absolute(link: str | None, base: str | None) -> str:
    link = (link or "").strip()
    # Most are absolute, and joining is a fifth of a short entry's cost.
    if not link or link.startswith(("https://", "http://")):
        return link
    with suppress(ValueError):
        return urljoin(base or "", link)
    return ""
