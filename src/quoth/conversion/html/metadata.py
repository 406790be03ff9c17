"""What a page declares about itself: title, author, date, site and kind."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from turbohtml import Document, unescape

from quoth.document import one_line

Item = dict[str, Any]

# A refresh that waits longer lets the reader read this page first.
MAX_REFRESH_DELAY = 10
# Every block is looked for in the summary, so it is kept short.
MAX_SUMMARY = 4000

_TITLES = ("og:title", "twitter:title", "dc.title", "dcterms.title", "citation_title")
_AUTHORS = ("author", "article:author", "dc.creator", "dcterms.creator", "citation_author", "parsely-author")
_DATES = (
    *("article:published_time", "datepublished", "dc.date.issued", "dcterms.issued", "dc.date", "dcterms.date"),
    *("dcterms.created", "citation_publication_date", "citation_date", "date", "pubdate", "parsely-pub-date"),
)
_CHANGES = ("article:modified_time", "og:updated_time", "dcterms.modified", "datemodified")
_SITES = ("og:site_name", "application-name", "dc.publisher", "dcterms.publisher", "citation_journal_title")
_BODIES = ("articleBody", "text", "reviewBody")
_WORKS = re.compile(r"Article|Posting|Report|Recipe|Review|HowTo|Question|Book|Product|Course|Dataset")
_ISO_DAY = re.compile(r"(\d{4})[-/.]?(0[1-9]|1[0-2])[-/.]?(0[1-9]|[12]\d|3[01])(?!\d)")


class Metadata(msgspec.Struct):
    title: str | None
    author: str | None
    date: str | None
    site: str | None
    summary: str
    """Its descriptions of itself, and the start of any text that its JSON-LD holds."""
    body: str
    """The text of the article or post that its JSON-LD describes."""
    kinds: str
    """Its Open Graph and schema.org types and its generator, in lower case."""
    items: list[Item]
    """Its JSON-LD objects."""


def read_metadata(tree: Document) -> Metadata:
    tags: dict[str, str] = {}
    for tag in tree.iter_elements("meta"):
        name = tag.attr("property") or tag.attr("name") or tag.attr("itemprop")
        if name and (content := tag.attr("content")):
            tags.setdefault(name.lower(), content)
    items = list(_items(tree))
    types = [str(item.get("@type", "")) for item in items]
    works = [item for item, kind in zip(items, types, strict=True) if _WORKS.search(kind)]
    works += [item for item, kind in zip(items, types, strict=True) if "Page" in kind]
    sites = [item for item, kind in zip(items, types, strict=True) if kind == "WebSite"]
    names = {item["@id"]: item.get("name") for item in items if isinstance(item.get("@id"), str)}

    def declared(key: str, among: list[Item] = works) -> Iterator[str]:
        return (_name(item[key], names) for item in among if key in item)

    site = _first(map(tags.get, _SITES), declared("name", sites), declared("publisher"))
    authors = (name for name in map(tags.get, _AUTHORS) if name and not name.startswith(("http:", "https:")))
    date = _first(declared("datePublished"), map(tags.get, _DATES), declared("dateModified"), map(tags.get, _CHANGES))
    return Metadata(
        title=_title(tree, _first(map(tags.get, _TITLES), declared("headline")), site),
        author=_first(declared("author"), authors),
        date=date and _day(date),
        site=site,
        summary=_summary(tags, works),
        body=max(
            (text for item in works for key in _BODIES if isinstance(text := item.get(key), str)), key=len, default=""
        ),
        kinds=" ".join((*types, "og:" + tags.get("og:type", ""), tags.get("generator", ""))).lower(),
        items=items,
    )


def moved_to(tree: Document, url: str | None) -> str | None:
    """Where a `<meta http-equiv="refresh">` sends the reader at once."""
    refresh = tree.meta_refresh(url or "")
    if refresh is None or refresh[0] > MAX_REFRESH_DELAY:
        return None
    here = (url or "").partition("#")[0]
    elsewhere = refresh[1].startswith(("http://", "https://")) and refresh[1].partition("#")[0] != here
    return refresh[1] if elsewhere else None


def _title(tree: Document, declared: str | None, site: str | None) -> str | None:
    """Some sites declare their own name as every page's title, and then `<title>` says more."""
    shown = next((one_line(tag.text) for tag in tree.iter_elements("title") if tag.closest("svg") is None), None)
    title = shown if shown and declared in (None, site) else declared
    if title and site:
        for separator in " | ", " - ", " – ", " — ", " · ":
            title = title.removesuffix(separator + site) or title
    return title


def _summary(tags: dict[str, str], works: list[Item]) -> str:
    texts = [tags.get("og:description"), tags.get("description")]
    texts += [work.get(key) for work in works[:3] for key in ("description", "articleBody", "text")]
    return unescape(" ".join([text[:MAX_SUMMARY] for text in texts if isinstance(text, str)])[:MAX_SUMMARY])


def _items(tree: Document) -> Iterator[Item]:
    todo: list[Any] = tree.json_ld()[::-1]
    while todo:
        value = todo.pop()
        if isinstance(value, list):
            todo += reversed(value)
        elif isinstance(value, dict):
            yield value
            todo += value.get("mainEntity"), value.get("@graph")


def _name(value: Any, names: dict[str, Any]) -> str:
    """A JSON-LD value may be text, an object with a name, a reference to one, or a list of these."""
    entries = value if isinstance(value, list) else [value]
    found = (e.get("name") or names.get(str(e.get("@id"))) if isinstance(e, dict) else e for e in entries)
    return ", ".join(dict.fromkeys(n for n in found if isinstance(n, str) and not n.startswith(("http:", "https:"))))


def _first(*sources: Iterable[str | None]) -> str | None:
    lines = (one_line(unescape(value[:2000])) for source in sources for value in source if value)
    return next(filter(None, lines), None)


def _day(date: str) -> str:
    day = _ISO_DAY.match(date)
    return "-".join(day.groups()) if day else one_line(date, 40)
