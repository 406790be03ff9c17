"""`Web`: owns the connections, the store and the workers, and offers the two tools."""

import asyncio
import time
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

from quoth.document import Document
from quoth.errors import SettingsError, Timeout, UsageError
from quoth.fetching.fetcher import Fetcher
from quoth.fetching.snapshot import purpose_of
from quoth.fetching.target import Grant, Target, parse_target, split_targets
from quoth.fragments import is_route
from quoth.net.client import Client
from quoth.net.policy import Policy
from quoth.net.router import Router
from quoth.net.url import parse
from quoth.offload import offload
from quoth.reading import MIN_CHARS, QUERY_CHARS, Page, check_reading, read
from quoth.reading.byte_limit import within_bytes
from quoth.settings import Settings, where_to_set
from quoth.store import open_store

if TYPE_CHECKING:
    from quoth.crawling.crawler import Crawler
    from quoth.searching import Results, Searcher

MIN_READING_SECONDS = 1


class Web:
    """Use one for many calls, in one event loop: `async with quoth.Web() as web`."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        if 0 < (self.settings.max_chars or 0) < MIN_CHARS:
            raise SettingsError(
                f"{where_to_set('max_chars')} is too small", f"Set {MIN_CHARS} or more, or 0 for everything."
            )
        self.serves_others = False
        """Set before the first search, it leaves out the engines whose terms are for personal use."""
        self.max_result_bytes: int | None = None
        """For a host that cuts long results: the most UTF-8 bytes of a page, whatever `max_chars` says."""
        self.store = open_store(self.settings)
        self._policy = Policy.of(self.settings)
        self._client = Client(self.settings, Router(self.settings.proxy), self.store.reserve)
        self.fetcher = Fetcher(self.settings, self._client, self.store)
        self._loop: asyncio.AbstractEventLoop | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self.fetcher.aclose()
        await self._client.aclose()
        await self.store.aclose()
        self._loop = None

    async def search(
        self,
        query: str,
        max_results: int | None = None,
        recency: str | None = None,
        site: str | None = None,
        read: int = 0,
    ) -> "Results":
        """Find pages. With `read`, also fetch so many of the top ones and return their passages that answer."""
        self._stay_in_one_loop()
        if read == 0:
            results = await self.searcher.search(query, max_results, recency, site)
            self.fetcher.search_hits += (hit.url.partition("#")[0] for hit in results.hits)
            return results
        from quoth.searching import top_pages

        top_pages.check_count(read)
        deadline = time.monotonic() + self.settings.timeout
        count = max(read, self.settings.max_results) if max_results is None else max_results
        results = await self.searcher.search(query, count, recency, site)
        self.fetcher.search_hits += (hit.url.partition("#")[0] for hit in results.hits)
        return await top_pages.with_passages(results, read, self._read_hit, deadline)

    async def fetch(
        self,
        url: str,
        query: str | None = None,
        start: int = 0,
        max_chars: int | None = None,
        raw: bool = False,
        follow: bool = False,
        *,
        fresh: bool = False,
        grant: Grant | None = None,
    ) -> Page:
        """Read a page or file: from `start` on, the section that its `#fragment` names, or what answers `query`.

        `max_chars` bounds `str(page)`; 0 means everything. `raw` adds menus and the like. `fresh` bypasses the cache.
        `follow` asks the page's whole site, or with no query lists its pages. `url` may hold several, parted by spaces.
        `grant` is for what the user, never a model, has allowed for this call.
        """
        self._stay_in_one_loop()
        if max_chars is None and (usual := self.settings.max_chars) is not None:
            max_chars = None if query and not 0 < usual < QUERY_CHARS else usual
        check_reading(query, start, max_chars)
        grant = grant or Grant()
        if len(urls := split_targets(url)) > 1 or follow:
            from quoth.crawling.call import Call

            deadline, policy = time.monotonic() + self.settings.timeout, self._policy.granting(grant.hosts)
            call = Call(
                (query or "").strip(),
                start,
                max_chars,
                raw,
                fresh,
                policy,
                grant.paths,
                deadline,
                self.max_result_bytes,
            )
            return await (self._crawler.follow(urls, call) if follow else self._crawler.read_together(urls, call))
        target, deadline = parse_target(urls[0]), time.monotonic() + self.settings.timeout
        is_selective = bool(query or (target.section and not is_route(target.section)))
        purpose = purpose_of(fresh=fresh, start=start, selective=is_selective)
        with self.fetcher.reservation() as reservation:
            found = await self.fetcher.get(
                target, self._policy.granting(grant.hosts), purpose, grant.paths, reservation
            )
            reader = partial(read, found.document, query, start, section=found.section, raw=raw, notes=found.notes)
            reading = partial(within_bytes, reader, max_chars, self.max_result_bytes)
            try:
                # A stale copy may come at the very deadline, and must still be read.
                async with asyncio.timeout(max(deadline - time.monotonic(), MIN_READING_SECONDS)):
                    return await offload(reading, found.document)
            except TimeoutError:
                reservation.raise_if_crowded()
                raise Timeout("Reading so large a page timed out", "Call again, or name a #section of it.") from None

    @cached_property
    def searcher(self) -> "Searcher":
        from quoth.searching import Searcher

        return Searcher(self.settings, self._client, self.store, self._policy, serves_others=self.serves_others)

    @cached_property
    def _crawler(self) -> "Crawler":
        from quoth.crawling.crawler import Crawler

        return Crawler(self.fetcher, self._client, keeps_sites=self.settings.cache)

    async def _read_hit(self, url: str) -> Document:
        self.fetcher.search_hits.append(parse(url).href)
        # A page of results is a public page like any other.
        return (await self.fetcher.get(Target(parse(url)), self._policy.public_only(), "select")).document

    def _stay_in_one_loop(self) -> None:
        loop = asyncio.get_running_loop()
        self._loop = self._loop or loop
        if loop is not self._loop:
            raise UsageError(
                "This Web is open in another event loop", "Make one for each, or call quoth.fetch instead."
            )
