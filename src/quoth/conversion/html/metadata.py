"""What a page declares about itself: title, author, date, site and kind."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from turbohtml import Document, unescape

from quoth.dates import first_day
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
_SEPARATORS = " |-–—·•»«›:/~"
_BODIES = ("articleBody", "text", "reviewBody")
_WORKS = re.compile(r"Article|Posting|Report|Recipe|Review|HowTo|Question|Book|Product|Course|Dataset")
_COMPACT_DAY = re.compile(r"(\d{4})(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(?!\d)")
# A template's slot that nothing was put in.
_UNFILLED = re.compile(r"^(?:\{\{.*\}\}|[$#]?\{[\w.]+\}|%[\w%]+%|<%.*%>|\[object Object\]|undefined|null)(?: [-|]|$)")


class Metadata(msgspec.Struct):
    title: str | None = None
    titles: list[str] = []
    """All that it declares, which may disagree."""
    author: str | None = None
    date: str | None = None
    updated: str | None = None
    site: str | None = None
    summary: str = ""
    """Its descriptions of itself, and the start of any text that its JSON-LD holds."""
    body: str = ""
    """The text of the article or post that its JSON-LD describes."""
    kinds: str = ""
    """Its Open Graph and schema.org types and its generator, in lower case."""
    items: list[Item] = []
    """Its JSON-LD objects."""
    tags: dict[str, str] = {}
    """Its `<meta>` tags."""


def read_metadata(tree: Document) -> Metadata:
    tags: dict[str, str] = {}
    for tag in tree.iter_elements("meta"):
        name = tag.attr("property") or tag.attr("name") or tag.attr("itemprop")
        if name and (content := tag.attr("content")):
            name = name.lower()
            if tags.setdefault(name, content) != content and name in _AUTHORS and content not in tags[name]:
                tags[name] = f"{tags[name]}{'; ' if ',' in content else ', '}{content}"[:MAX_SUMMARY]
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
    shown = next((tag.text for tag in tree.iter_elements("title") if tag.closest("svg") is None), None)
    found = (_first(source) for source in (map(tags.get, _TITLES), [shown], declared("headline")))
    titles = [_without(site, title) for title in found if title]
    return Metadata(
        # Some sites declare their own name as every page's title.
        title=next((title for title in titles if title != site), titles[0] if titles else None),
        titles=titles,
        author=_first(declared("author"), authors),
        date=_day(_first(declared("datePublished"), map(tags.get, _DATES), declared("dateCreated"))),
        updated=_day(_first(declared("dateModified"), map(tags.get, _CHANGES))),
        site=site,
        summary=_summary(tags, works),
        body=max(
            (text for item in works for key in _BODIES if isinstance(text := item.get(key), str)), key=len, default=""
        ),
        kinds=" ".join((*types, "og:" + tags.get("og:type", ""), tags.get("generator", ""))).lower(),
        items=items,
        tags=tags,
    )


def moved_to(tree: Document, url: str | None) -> str | None:
    """Where a `<meta http-equiv="refresh">` sends the reader at once."""
    try:
        refresh = tree.meta_refresh(url or "")
    except ValueError:  # A browser ignores an address that it cannot read.
        return None
    if refresh is None or refresh[0] > MAX_REFRESH_DELAY:
        return None
    here = (url or "").partition("#")[0]
    elsewhere = refresh[1].startswith(("http://", "https://")) and refresh[1].partition("#")[0] != here
    return refresh[1] if elsewhere else None


def _without(site: str | None, title: str) -> str:
    """`title` without the site's name before or after it."""
    if site and title.endswith(site) and (rest := title.removesuffix(site)).endswith(" "):
        return own if (own := rest.rstrip(_SEPARATORS)) != rest.rstrip() and own else title
    if site and title.startswith(site) and (rest := title.removeprefix(site)).startswith(" "):
        return own if (own := rest.lstrip(_SEPARATORS)) != rest.lstrip() and own else title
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
    return next((line for line in lines if line and not _UNFILLED.search(line)), None)


def _day(date: str | None) -> str | None:
    """As YYYY-MM-DD, or as it is written if it has a year and no clear day."""
    if not date or not re.search(r"(?<!\d)(?:19(?!70)|20)\d\d", date):  # A date that was never set is often 1970.
        return None
    compact = _COMPACT_DAY.match(date)
    return "-".join(compact.groups()) if compact else first_day(date) or one_line(date, 40)
