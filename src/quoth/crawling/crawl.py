"""One call's requests to one site: within `robots.txt`, a count and a deadline, and ended by any sign of refusal."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from protego import Protego

from quoth.action_links import is_action
from quoth.conversion.formats import SizeLimit
from quoth.crawling import indexes
from quoth.crawling.call import Call
from quoth.crawling.frontier import Candidate
from quoth.crawling.indexes import Index
from quoth.crawling.memory import KnownSite
from quoth.errors import Blocked, QuothError, RateLimited, RedirectError
from quoth.fetching import walls
from quoth.fetching.context import Restraint
from quoth.fetching.fetcher import Fetcher
from quoth.fetching.target import Target
from quoth.links import Link
from quoth.net.client import Client
from quoth.net.messages import Request, RequestChain, Response
from quoth.net.url import Url, parse
from quoth.reading.sources import Source

T = TypeVar("T")

AGENT = "quoth"
ROBOTS_BYTES = 512 << 10  # RFC 9309, 2.5
# One slow page must not hold up the others for the whole call.
PAGE_SECONDS = 10


class _Ended(QuothError):
    """The crawl is over, so this request is not made."""


class Crawl:
    def __init__(
        self, fetcher: Fetcher, client: Client, site: KnownSite, home: Url, call: Call, max_requests: int
    ) -> None:
        self.site = site
        self.home = home
        self.requests_left = max_requests
        self.ending = ""
        """Why no more may be asked for, in a sentence, unless that is the count of requests."""
        self.failures: dict[str, str] = {}
        """By URL, why a page could not be read."""
        self.reused: dict[int, Url] = {}
        """The pages that an earlier call read, by the `id` of their `Source`."""
        self._fetcher = fetcher
        self._client = client
        self._call = call
        self._deadline = call.fetching_deadline()
        self._restraint = Restraint(call.browser, self._before_request)

    @property
    def is_over(self) -> bool:
        return bool(self.ending) or self.requests_left <= 0

    @property
    def delay(self) -> float:
        return (self.site.robots and self.site.robots.crawl_delay(AGENT)) or 0

    def allows(self, url: Url) -> bool:
        return self.site.robots is None or self.site.robots.can_fetch(url.href, AGENT)

    async def read_robots(self) -> None:
        """By RFC 9309, a missing file allows all, and one that cannot be reached forbids all."""
        if self.site.robots:
            return
        url = parse("/robots.txt", self.home)
        response = await self._attempt(url, lambda: self._download(url, ROBOTS_BYTES, None))
        self.requests_left -= 1
        self.site.last_request = time.monotonic()
        if response and response.status < 500:
            self.site.robots = Protego.parse(response.body.decode("utf-8-sig", "replace") if response.ok else "")
        else:
            self.failures.clear()
            self.ending = self.ending or "Stopped, since the site's robots.txt could not be read."

    async def page(self, url: Url, *, may_reuse: bool = True) -> Source | None:
        if may_reuse and (known := self.site.page(url)):
            self.reused[id(known)] = url
            return known
        target, policy = Target(url), self._call.policy
        found = await self._attempt(
            url,
            lambda: self._fetcher.get(
                target, policy, "fresh" if self._call.fresh else "select", restraint=self._restraint
            ),
        )
        if not found:
            return None
        self.site.keep_page(url, source := Source(found.document, found.notes))
        return source

    async def pages(self, chosen: Sequence[Candidate]) -> list[Source | None]:
        """Reads them together. One that the end of the crawl kept from being asked for does not count as tried."""
        sources = await asyncio.gather(*(self.page(page.url) for page in chosen))
        for page, source in zip(chosen, sources, strict=True):
            page.is_tried = bool(source) or page.url.href in self.failures
        return sources

    async def index(self, url: Url, reader: Callable[[bytes, str], Index]) -> Index:
        if url.href in self.site.indexes:
            return self.site.indexes[url.href]
        if url.origin != self.home.origin or not self.allows(url):
            return Index()
        response = await self._attempt(url, lambda: self._download(url, indexes.MAX_BYTES, self._before_request))
        self.failures.pop(url.href, None)  # It is no page.
        if not response:
            return Index()
        index = await asyncio.to_thread(reader, response.body, response.url.href) if response.ok else Index()
        self.site.keep_index(url, index)
        return index

    async def _attempt(self, url: Url, request: Callable[[], Awaitable[T]]) -> T | None:
        left = self._deadline - time.monotonic()
        try:
            async with asyncio.timeout(left if self.delay else min(left, PAGE_SECONDS)):
                return await request()
        except TimeoutError:
            if self.delay or left <= PAGE_SECONDS:
                self.ending = self.ending or "Stopped at the time limit."
            else:
                self.failures[url.href] = "It timed out"
        except _Ended:
            pass
        except (RateLimited, Blocked) as refusal:
            self.ending = f"Stopped: {refusal.cause}."
        except QuothError as failure:
            self.failures[url.href] = failure.cause
        return None

    async def _download(
        self, url: Url, size: int, before: Callable[[Url, RequestChain], Awaitable[None]] | None
    ) -> Response:
        # A bucket answers 403 for a missing file, so that is no reason to try another identity.
        request = Request(url, identity=self._client.identities[0], attempts=1, limit=lambda *_: SizeLimit(size, True))
        with self._fetcher.reservation() as reservation:
            chain = RequestChain(self._call.policy, self._deadline, reservation=reservation, before_request=before)
            chain.sends_site_headers = True
            response = await self._client.send(request, chain)
        if response.status == 429:
            raise RateLimited(f"{url.host} asks for fewer requests (HTTP 429)")
        if walls.by_headers(response):
            raise Blocked(f"{url.host} answered with a bot challenge")
        return response

    async def _before_request(self, url: Url, chain: RequestChain) -> None:
        if (chain.hops[0].url if chain.hops else url).origin != self.home.origin:
            return  # The page's own frame, or its site's API.
        if url.origin != self.home.origin or not self.allows(url) or (chain.hops and is_action(Link(url.href, ""))):
            raise RedirectError("It leads off the site, to an action, or to what robots.txt forbids")
        async with self.site.turn:
            wait = self.site.last_request + self.delay - time.monotonic()
            if self.delay and time.monotonic() + wait >= self._deadline:
                self.ending = self.ending or f"Stopped, since robots.txt asks for {self.delay:g} s between requests."
            if wait > 0 and not self.is_over:
                await asyncio.sleep(wait)
            if self.is_over:
                raise _Ended("The crawl is over")
            self.site.last_request = time.monotonic()
            self.requests_left -= 1
