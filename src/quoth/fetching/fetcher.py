"""A target's `Document`, from the cache if that will do, under one deadline."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from quoth import progress
from quoth.conversion import Converter
from quoth.document import Document
from quoth.errors import NetworkError, Timeout
from quoth.fetching import files, sites
from quoth.fetching.cache import Cache
from quoth.fetching.context import FetchContext
from quoth.fetching.live import LiveFetcher
from quoth.fetching.parts import Parts
from quoth.fetching.sites.api import SiteApi
from quoth.fetching.sites.routes import Route
from quoth.fetching.snapshot import Purpose, Snapshot, describe_age
from quoth.fetching.target import Target
from quoth.fragments import is_route, page_part
from quoth.net.address import is_plainly_private
from quoth.net.client import Client
from quoth.net.flights import Flights
from quoth.net.policy import Policy
from quoth.net.url import Url, parse
from quoth.settings import Settings
from quoth.store import Store

REMEMBERED_HITS = 1000

_CHANGED = "The page changed before this copy was made, so a start from an older one may be off."
_FETCHED_AGAIN = "Fetched anew, so start is off if the page has changed since its earlier part was read."


@dataclass(frozen=True, slots=True)
class Found:
    document: Document
    notes: tuple[str, ...] = ()
    """About this copy, rather than about the document."""
    section: str | None = None
    """The part of the document that is wanted."""


class Fetcher:
    def __init__(self, settings: Settings, client: Client, store: Store) -> None:
        self._settings = settings
        self._client = client
        self._store = store
        self._converter = Converter()
        self._cache = Cache(store if settings.cache else None)
        self._parts = Parts(self._converter, self._cache)
        self._flights: Flights[Snapshot] = Flights()
        self._live = LiveFetcher()
        self.search_hits: deque[str] = deque(maxlen=REMEMBERED_HITS)
        """URLs that an engine has given, which the archive may therefore be told."""

    async def aclose(self) -> None:
        await self._converter.aclose()

    async def get(self, target: Target, policy: Policy, purpose: Purpose, granted: Sequence[str] = ()) -> Found:
        seconds = self._settings.timeout
        deadline = time.monotonic() + seconds
        part = page_part(target.fragment)  # Any other part can be told from a section only once the file is known.
        context = FetchContext(self._settings, self._client, self._converter, self._store, policy, deadline, part)
        place = target.place
        known = None
        try:
            async with asyncio.timeout(seconds):
                if isinstance(place, Path):
                    path = files.admit(place, self._settings.allow_files, granted)
                    return await self._file(path, target.fragment)
                policy.check_domain(place.host)
                known = await self._known(place, policy, purpose)
                if known and known.serves(purpose) and (self._settings.cache or purpose == "continue"):
                    note = f"Cached copy, {describe_age(known.age)} old."
                    return await self._found(
                        context, place, known, note, _CHANGED * (purpose == "continue" and known.changed)
                    )
                progress.report(f"Fetching {place.host}")
                flight = (_key(place), policy, part)
                snapshot = await self._flights.share(flight, lambda: self._refresh(context, place, known, purpose))
                return await self._found(context, place, snapshot, _FETCHED_AGAIN * (purpose == "continue"))
        except TimeoutError:
            what = place.name if isinstance(place, Path) else place.host
            failure: NetworkError = Timeout(
                f"Reading {what} timed out after {seconds:g} s",
                "Try again or use another source; the user can raise timeout (QUOTH_TIMEOUT).",
            )
        except NetworkError as error:
            failure = error
        if not known or not known.shareable or purpose == "fresh" or isinstance(place, Path):
            raise failure
        note = f"Stale cached copy, {describe_age(known.age)} old. {failure.cause}."
        return await self._found(context, place, known, note)

    async def try_route(self, route: Route, policy: Policy) -> Document:
        """The route's example, by that route alone."""
        deadline = time.monotonic() + self._settings.timeout
        context = FetchContext(self._settings, self._client, self._converter, self._store, policy, deadline)
        return await sites.read(route, SiteApi(context, parse(route.example), policy))

    async def _known(self, url: Url, policy: Policy, purpose: Purpose) -> Snapshot | None:
        if is_plainly_private(url.host):
            return self._cache.recall(_key(url), policy)
        return await self._cache.get(_key(url), policy, purpose)

    async def _refresh(self, context: FetchContext, url: Url, known: Snapshot | None, purpose: Purpose) -> Snapshot:
        context.is_search_hit = url.href in self.search_hits
        snapshot = await self._live.get(context, url, None if purpose == "fresh" else known)
        if known and known.part == snapshot.part and known.document.markdown != snapshot.document.markdown:
            snapshot = msgspec.structs.replace(snapshot, changed=True)
        await self._cache.put(_key(url), context.policy, snapshot, replaces=known)
        return snapshot

    async def _found(self, context: FetchContext, url: Url, snapshot: Snapshot, *notes: str) -> Found:
        fragment = url.fragment or snapshot.section
        document, fragment = await self._parts.get(snapshot, fragment, _key(url), context.policy)
        return Found(document, tuple(filter(None, notes)), Target(url, fragment).section)

    async def _file(self, path: Path, fragment: str) -> Found:
        key = f"{path}:{files.version(path)}"
        if not (known := self._cache.recall(key, None)):
            data, part = await asyncio.to_thread(files.load, path), page_part(fragment)
            document = files.with_text(await self._converter.convert(data, None, path.as_uri(), part=part))
            known = Snapshot(document, time.time(), source=data if document.container else b"", part=part, origin=())
            self._cache.remember(key, None, known)
        document, fragment = await self._parts.get(known, fragment, key, None)
        return Found(document, section=Target(path, fragment).section)


def _key(url: Url) -> str:
    return f"{url.href}#{url.fragment}" if is_route(url.fragment) else url.href
