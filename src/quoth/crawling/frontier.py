"""The pages that are known of a site, what is said about each, and which to read next. Pure."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from quoth.crawling.addresses import folder_of, key_of, page_at, parent_of, pattern_of
from quoth.crawling.indexes import Index
from quoth.document import Document
from quoth.links import Link, links_in, plain_text
from quoth.net.url import Url, parse
from quoth.reading.related import shares_of, words_of_url

MAX_PAGES = 60_000
MAX_LINKS_OF_PAGE = 5000
MAX_NAMES = 40
# A manual's index points to one page under many terms.
MAX_CONTEXTS = 200
CONTEXT_CHARS = 400
# What counts towards reading a page, beside the best of its names: all its names together, the text around a link to
# it, what the site's index has of it, and a link from a page that answers well.
ALL_NAMES, CONTEXT, INDEXED, REFERRED = 1.5, 0.8, 1.5, 0.5
# For a thread's next page and a manual's index, which are worth reading whatever their words.
AHEAD = 2
# Each page read of one pattern, such as the months of a calendar, makes the next less likely.
SAME_PATTERN = 0.85
# A manual's own index says which page has a term that no title has.
_INDEX_PAGE = re.compile(r"(?i)(?:(?:general|alphabetical|keyword|a-z) )?index|site ?map|all pages")


@dataclass(slots=True, eq=False)
class Candidate:
    url: Url
    title: str = ""
    """Its own, from the page or an index."""
    names: dict[str, None] = field(default_factory=dict)
    """The texts of links to it."""
    contexts: dict[str, None] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)
    indexed: float = 0
    is_continuation: bool = False
    is_tried: bool = False

    @property
    def is_index(self) -> bool:
        return any(map(_INDEX_PAGE.fullmatch, self.names))

    @property
    def link(self) -> Link:
        return Link(self.url.href, self.title or next(iter(self.names), ""))


class Frontier:
    def __init__(self, home: Url, start: Document, allows: Callable[[Url], bool]) -> None:
        self.home = home
        self.forbidden: set[str] = set()
        self.is_cut = False
        self._has_full_text = False
        self._allows = allows
        self._pages: dict[str, Candidate] = {}
        self._by_address: dict[str, Candidate | None] = {}
        self._linked: dict[str | None, set[Candidate]] = {}
        self._read: set[str] = set()
        self.start = self._pages[key_of(home)] = Candidate(home)
        self.add_page(start)
        self.folder = self.first_folder = folder_of(home, (page.url for page in self._pages.values()))

    @property
    def pages(self) -> list[Candidate]:
        """Those within the folder, in the order in which they became known."""
        return [page for page in self._pages.values() if self._is_within(page)]

    @property
    def linked(self) -> list[Url]:
        """All on the host."""
        return [page.url for page in self._pages.values()]

    def widen(self) -> None:
        """If the folder leads nowhere, go up to the nearest one that does."""
        folder = self.folder
        while len(self.pages) == 1 and self.folder != "/":
            self.folder = parent_of(self.folder)
        if len(self.pages) == 1:
            self.folder = folder

    def add_page(self, document: Document) -> bool:
        """Learn from its links. False if it was read before, under another address."""
        url = parse(document.url or self.home.href)
        if key_of(url) in self._read:
            return False
        self._read.add(key_of(url))
        if own := self._pages.get(key_of(url)) or self._add(Link(url.href, "")):
            own.is_tried, own.title = True, document.title or own.title
        linked = self._linked[document.url] = set()
        for link, context in _links_of(document):
            if (page := self._add(link)) and page is not own:
                if link.text and len(page.names) < MAX_NAMES:
                    page.names[link.text[:200]] = None
                if context is not None:
                    linked.add(page)
                if context and len(page.contexts) < MAX_CONTEXTS:
                    page.contexts[context] = None
        if document.next_page and (page := self._add(Link(document.next_page, ""))):
            page.is_continuation = own is not None and (own is self.start or own.is_continuation)
        return True

    def add_index(self, index: Index, query: str) -> None:
        shares = index.shares(query) if index.in_text else {}
        self.is_cut |= index.is_cut
        self._has_full_text |= bool(index.in_text) or (index.is_complete and any(one.text for one in index.entries))
        for entry in index.entries:
            if page := self._add(Link(entry.url, "")):
                page.title = page.title or entry.title
                page.indexed = max(page.indexed, shares.get(entry.url, 0))
                if entry.title and len(page.names) < MAX_NAMES:
                    page.names[entry.title] = None
                if entry.text:
                    page.texts.append(entry.text)

    def weigh_texts(self, query: str) -> None:
        """Once, after the indexes are in: their texts are long, and do not change."""
        owned = [(page, text) for page in self.pages for text in page.texts]
        for (page, _), share in zip(owned, shares_of([text for _, text in owned], query), strict=True):
            page.indexed = max(page.indexed, share)

    def ranked(self, query: str, chances: Mapping[str | None, float]) -> list[tuple[float, Candidate]]:
        """The pages not yet tried, most likely first. `chances` says by URL how well each page read answers."""
        pages = self.pages
        own_words = [words_of_url(page.url.href) for page in pages]
        names = _best_shares([[words, *page.names] for page, words in zip(pages, own_words, strict=True)], query)
        together = shares_of(
            [" ".join((words, *page.names)) for page, words in zip(pages, own_words, strict=True)], query
        )
        contexts = _best_shares([list(page.contexts) for page in pages], query)
        referred: dict[Candidate, float] = defaultdict(float)
        for url, chance in chances.items():
            for page in (linked := self._linked.get(url, set())):
                referred[page] += math.sqrt(chance / math.sqrt(len(linked)))
        patterns = Counter(pattern_of(page.url) for page in pages if page.is_tried)
        scored = []
        for page, name, joint, context in zip(pages, names, together, contexts, strict=True):
            if not page.is_tried:
                score = name + ALL_NAMES * joint + CONTEXT * context + INDEXED * page.indexed
                score += REFERRED * min(referred[page], 1)
                if not self._has_full_text and page.is_index:
                    score += AHEAD
                scored.append(
                    (
                        score + AHEAD
                        if page.is_continuation
                        else score * SAME_PATTERN ** patterns[pattern_of(page.url)],
                        page,
                    )
                )
        return sorted(scored, key=lambda pair: -pair[0])

    def _is_within(self, page: Candidate) -> bool:
        return page is self.start or page.is_continuation or f"{page.url.path}/".startswith(self.folder)

    def _add(self, link: Link) -> Candidate | None:
        address = link.url.partition("#")[0]
        if address not in self._by_address:
            if len(self._by_address) >= MAX_PAGES:
                self.is_cut = True
                return None
            url = page_at(link, self.home)
            if url and key_of(url) not in self._pages and not self._allows(url):
                self.forbidden.add(key_of(url))
                url = None
            self._by_address[address] = self._pages.setdefault(key_of(url), Candidate(url)) if url else None
        return self._by_address[address]


def _best_shares(labels: Sequence[Sequence[str]], query: str) -> list[float]:
    shares = iter(shares_of([label for some in labels for label in some], query))
    return [max(islice(shares, len(some)), default=0) for some in labels]


def _links_of(document: Document) -> list[tuple[Link, str | None]]:
    """Each with the line that it stands in, or None if that is outside the main content."""
    lines = (
        (line, block.dropped)
        for block in document.blocks
        if block.kind not in ("code", "verbatim") and ("](" in block.text or "://" in block.text)
        for line in block.text.splitlines()
    )
    found = (
        (link, context)
        for line, is_dropped in lines
        if (links := links_in([line], document.url))
        for context in [None if is_dropped else plain_text(line)[:CONTEXT_CHARS]]
        for link in links
    )
    return document.derived("links_in_context", lambda: list(islice(found, MAX_LINKS_OF_PAGE)))
