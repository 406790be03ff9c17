"""What the last calls learned about their sites, so that the next question starts from it."""

import asyncio
import time
from dataclasses import dataclass, field

from protego import Protego

from quoth.crawling.indexes import Index
from quoth.document import Document
from quoth.fetching.snapshot import SELECT_SECONDS
from quoth.net.policy import Policy
from quoth.net.url import Url
from quoth.reading.sources import Source

KEPT_SITES = 4
SITE_SECONDS = 600
# For each site. A document takes about ten times its characters in bytes.
KEPT_CHARACTERS = 4_000_000
KEPT_INDEXES = 16


@dataclass(slots=True)
class KnownSite:
    since: float = field(default_factory=time.monotonic)
    robots: Protego | None = None
    indexes: dict[str, Index] = field(default_factory=dict)
    """By URL, empty ones too."""
    outline: tuple[str, Document] | None = None
    """The last one, with the URL that it started from."""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    last_request: float = 0
    _pages: dict[str, tuple[float, Source]] = field(default_factory=dict)

    def page(self, url: Url) -> Source | None:
        taken, source = self._pages.get(url.href, (0, None))
        return source if time.monotonic() - taken < SELECT_SECONDS else None

    def keep_page(self, url: Url, source: Source) -> None:
        self._pages.pop(url.href, None)
        self._pages[url.href] = (time.monotonic(), source)
        while sum(kept.document.size + 1000 for _, kept in self._pages.values()) > KEPT_CHARACTERS:
            del self._pages[next(iter(self._pages))]

    def keep_index(self, url: Url, index: Index) -> None:
        self.indexes[url.href] = index
        if len(self.indexes) > KEPT_INDEXES:
            del self.indexes[next(iter(self.indexes))]


class KnownSites:
    def __init__(self) -> None:
        # By policy too: what one call was allowed to see, another may not be.
        self._sites: dict[tuple[str, Policy], KnownSite] = {}

    def of(self, home: Url, policy: Policy, *, anew: bool) -> KnownSite:
        key = (home.origin_href, policy)
        site = self._sites.pop(key, None) or KnownSite()
        if anew or time.monotonic() - site.since > SITE_SECONDS:
            site = KnownSite(turn=site.turn, last_request=site.last_request)
        self._sites[key] = site
        if len(self._sites) > KEPT_SITES:
            del self._sites[next(iter(self._sites))]
        return site
