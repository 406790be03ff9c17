"""What sites publish about their pages: sitemaps, `llms.txt`, and the search indexes of Sphinx and MkDocs. Pure.

Each reader gives an empty index for anything else, such as an error page that is served with status 200.
"""

import html
import math
import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice
from urllib.parse import urljoin

import msgspec

from quoth.links import links_in
from quoth.reading.language import stemmer, stop_words

# The protocol's limit for one sitemap.
MAX_ENTRIES = 50_000
MAX_BYTES = 16 << 20
# A word in a heading says more about a page than one in its text.
IN_HEADING = 2

_LOCATION = re.compile(r"<loc>\s*+(?:<!\[CDATA\[)?([^<\]]{1,2000}+)")
_PAGE_IN_FULL_TEXT = re.compile(r"(?m)^# (.{1,300})\n\s{0,4}(?i:source|url): *<?(https?://[^\s>]+)")
_TAG = re.compile(r"<[^<>]*+>")


class Entry(msgspec.Struct, frozen=True, gc=False):
    url: str
    title: str = ""
    text: str = ""


@dataclass(frozen=True, slots=True)
class Index:
    entries: list[Entry] = field(default_factory=list)
    sitemaps: list[str] = field(default_factory=list)
    """Those that an index of sitemaps names."""
    in_text: dict[str, int | list[int]] = field(default_factory=dict)
    """By a word's stem, the entries that have it."""
    in_headings: dict[str, int | list[int]] = field(default_factory=dict)
    is_cut: bool = False
    is_complete: bool = True
    """Whether its kind lists every page, rather than a choice."""

    def shares(self, query: str) -> dict[str, float]:
        """By URL, how much of the query the stems of that page have."""
        shares: dict[str, float] = defaultdict(float)
        total, stems = 0.0, (stemmer("english"), stemmer("porter"))
        for word in sorted(set(re.findall(r"\w+", query.lower())) - stop_words("english")):
            forms = {word, *(stem(word) for stem in stems)}
            weights = dict.fromkeys(_postings(self.in_text, forms), 1)
            weights |= dict.fromkeys(_postings(self.in_headings, forms), IN_HEADING)
            if weights:
                total += (rarity := math.log(1 + len(self.entries) / len(weights)))
                for entry, weight in weights.items():
                    if 0 <= entry < len(self.entries):
                        shares[self.entries[entry].url] += rarity * weight / IN_HEADING
        return {url: share / total for url, share in shares.items()}


def _postings(table: dict[str, int | list[int]], forms: set[str]) -> list[int]:
    found = (table.get(form, []) for form in forms)
    return [entry for some in found for entry in ([some] if isinstance(some, int) else some)]


def sitemap(data: bytes, url: str) -> Index:
    """Not by an XML parser: a cut file still gives its start, and entities are never expanded."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_BYTES)
        except zlib.error:
            return Index()
    text = data.decode(errors="replace")
    urls = [html.unescape(found[1].strip()) for found in islice(_LOCATION.finditer(text), MAX_ENTRIES + 1)]
    is_cut = len(urls) > MAX_ENTRIES or len(data) >= MAX_BYTES
    if "<sitemapindex" in text[:2000]:
        return Index(sitemaps=urls, is_cut=is_cut)
    return Index([Entry(one) for one in urls[:MAX_ENTRIES]], is_cut=is_cut)


def llms(data: bytes, url: str) -> Index:
    lines = (line for line in _markdown(data).splitlines() if len(line) < 2000)
    found = (
        Entry(link.url, link.text, line.partition("):")[2].strip()) for line in lines for link in links_in([line], url)
    )
    return Index(list(islice(found, MAX_ENTRIES)), is_complete=False)


def llms_full(data: bytes, url: str) -> Index:
    """The pages, where each names its address under its title. Otherwise the file is a page itself."""
    text = _markdown(data)
    _, *parts = _PAGE_IN_FULL_TEXT.split(text, MAX_ENTRIES)
    entries = [Entry(at, title, body) for title, at, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True)]
    return Index(entries or ([Entry(url, "Full text of the site", text)] if text else []), is_complete=bool(entries))


def _markdown(data: bytes) -> str:
    text = data.decode("utf-8-sig", errors="replace").strip()
    return "" if re.search(r"(?i)<(?:!doctype|html|head|body)\b", text[:500]) else text


class _MkDocsSection(msgspec.Struct):
    location: str
    title: str = ""
    text: str = ""


class _MkDocs(msgspec.Struct):
    docs: list[_MkDocsSection]


def mkdocs(data: bytes, url: str) -> Index:
    try:
        sections = msgspec.json.decode(data, type=_MkDocs).docs
    except (ValueError, RecursionError, msgspec.DecodeError):
        return Index()
    root = urljoin(url, "..")
    entries = [Entry(root + one.location, _plain(one.title), _plain(one.text)) for one in sections[:MAX_ENTRIES]]
    return Index(entries, is_cut=len(sections) > MAX_ENTRIES)


class _Sphinx(msgspec.Struct):
    docnames: list[str]
    titles: list[str]
    terms: dict[str, int | list[int]] = {}
    titleterms: dict[str, int | list[int]] = {}


def sphinx(data: bytes, url: str, *, suffix: str) -> Index:
    """`suffix` ends each page's address: `.html`, or `/` where each page is a folder."""
    try:
        found = msgspec.json.decode(data[data.find(b"(") + 1 : data.rfind(b")")], type=_Sphinx)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return Index()
    root = urljoin(url, ".")
    pages = islice(zip(found.docnames, found.titles, strict=False), MAX_ENTRIES)
    entries = [Entry(root + re.sub(r"(?:^|(?<=/))index/$", "", name + suffix), _plain(title)) for name, title in pages]
    return Index(entries, in_text=found.terms, in_headings=found.titleterms, is_cut=len(found.docnames) > MAX_ENTRIES)


def _plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))
