"""What `follow` does, and the sites that it remembers between calls."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from quoth.crawling import outline, question, several, thread
from quoth.crawling.call import Call
from quoth.crawling.crawl import Crawl
from quoth.crawling.memory import KnownSites
from quoth.errors import UsageError
from quoth.fetching.context import Restraint
from quoth.fetching.fetcher import Fetcher
from quoth.fetching.snapshot import purpose_of
from quoth.fetching.target import parse_target
from quoth.net.client import Client
from quoth.net.url import Url, parse
from quoth.offload import offload
from quoth.reading import Page, read
from quoth.reading.cursor import split_cursor
from quoth.reading.sources import Source

_KEEP_FOLLOW = "Keep follow=true with a start."
_LISTED_AGAIN = "Listed anew, so start is off if the site has changed."


class Crawler:
    def __init__(self, fetcher: Fetcher, client: Client, *, keeps_sites: bool) -> None:
        self._fetcher = fetcher
        self._client = client
        self._keeps_sites = keeps_sites
        self._sites = KnownSites()

    async def read_together(self, urls: Sequence[str], call: Call) -> Page:
        return await several.read_together(self._fetcher, urls, call)

    async def follow(self, urls: Sequence[str], call: Call) -> Page:
        if len(urls) > 1:
            raise UsageError("follow starts from one page, but url has several", "Pass one, or leave follow out.")
        if call.query and call.start:
            raise UsageError("start is an offset in one page", "Leave out follow to read on, or start to ask the site.")
        if cursor := split_cursor(call.query)[1]:
            raise UsageError(f"{cursor} counts the passages of one page", "Leave out follow, or that to ask the site.")
        target = parse_target(urls[0])
        if not isinstance(target.place, Url):
            raise UsageError("follow needs a web page, not a file", "Leave it out.")
        purpose = purpose_of(fresh=call.fresh, start=call.start, selective=bool(call.query))
        found = await self._fetcher.get(target, call.policy, purpose, restraint=Restraint(call.browser))
        start = found.document
        home = parse(start.url or target.place.href)
        site = self._sites.of(home, call.policy, anew=call.fresh or not (self._keeps_sites or call.start))
        most = question.MAX_REQUESTS if call.query else outline.MAX_REQUESTS
        crawl = Crawl(self._fetcher, self._client, site, home, call, most - 1 - (home.href != target.place.href))
        await crawl.read_robots()
        if call.query:
            return await question.ask(crawl, Source(start, found.notes), call)
        notes = [*found.notes]
        sources: tuple[str, ...] = (home.href,)
        if start.next_page:
            wanted = min(call.start + call.budget if call.budget else thread.MAX_CHARACTERS, thread.MAX_CHARACTERS)
            document, sources = await thread.joined(crawl, start, wanted)
        elif (call.start or found.section) and site.outline and site.outline[0] == home.href:
            document = site.outline[1]
        else:
            document = await outline.outline(crawl, start)
            site.outline = (home.href, document)
            notes = [_LISTED_AGAIN] if call.start else []
        if 0 < (call.budget or call.max_bytes or 0) < document.size + 1000:
            notes.append(_KEEP_FOLLOW)
        reading = partial(read, document, None, call.start, section=found.section, raw=call.raw, notes=notes)
        return replace(await offload(partial(call.bounded, reading), document), sources=sources)
