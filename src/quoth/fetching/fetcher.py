"""A target's `Document`, from the cache if that will do, under one deadline."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import msgspec

from quoth import progress
from quoth.conversion import Converter
from quoth.document import Document
from quoth.errors import HTTPError, NetworkError, QuothError, Timeout
from quoth.fetching import files, sites
from quoth.fetching.cache import Cache
from quoth.fetching.context import FetchContext, Restraint
from quoth.fetching.live import LiveFetcher
from quoth.fetching.parts import Parts
from quoth.fetching.secret_urls import has_secret_query
from quoth.fetching.sites.api import SiteApi
from quoth.fetching.sites.routes import Route
from quoth.fetching.snapshot import Purpose, Snapshot, describe_age
from quoth.fetching.target import Target
from quoth.fragments import is_route, page_part
from quoth.net.address import is_plainly_private
from quoth.net.client import Client
from quoth.net.memory import MemoryLimit, Reservation
from quoth.net.policy import Policy
from quoth.net.shared_tasks import SharedTasks
from quoth.net.url import Url, parse
from quoth.offload import offload
from quoth.settings import Settings, where_to_set
from quoth.store import Store

REMEMBERED_HITS = 1000

_CHANGED = "The page changed before this copy was made, so a start from an older one may be off."
_OTHER_RELEASE = "Another release of quoth converted it, so it may lack parts, or the link to a next page."
_FETCHED_AGAIN = "Fetched anew, so start is off if the page has changed since its earlier part was read."


class Found(msgspec.Struct, frozen=True):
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
        self._cache = Cache(store if settings.cache else None, client.site_headers.hosts)
        self._parts = Parts(self._converter, self._cache)
        self._in_progress: SharedTasks[Snapshot] = SharedTasks()
        self._memory_limit = MemoryLimit()
        self._live = LiveFetcher()
        self.search_hits: deque[str] = deque(maxlen=REMEMBERED_HITS)
        """URLs that an engine has given, which the archive may therefore be told."""

    async def aclose(self) -> None:
        await self._converter.aclose()

    def reservation(self) -> Reservation:
        """Hold one around `get` and the reading of its document, to count both against the limit on memory."""
        return Reservation(self._memory_limit)

    async def get(
        self,
        target: Target,
        policy: Policy,
        purpose: Purpose,
        granted: Sequence[str] = (),
        reservation: Reservation | None = None,
        restraint: Restraint | None = None,
    ) -> Found:
        seconds, place = self._settings.timeout, target.place
        deadline = time.monotonic() + seconds
        part = page_part(target.fragment)  # Any other part can be told from a section only once the file is known.
        reservation = reservation or self.reservation()
        context = FetchContext(
            self._settings, self._client, self._converter, self._store, policy, deadline, part, reservation
        )
        context.restraint = restraint
        cached = None
        with reservation:
            try:
                async with asyncio.timeout(seconds):
                    if isinstance(place, Path):
                        path = files.admit(place, self._settings.allow_files, granted)
                        return await self._file(path, target.fragment, reservation)
                    policy.check_domain(place.host)
                    cached = await self._cached(place, policy, purpose, reservation)
                    return await self._page(context, place, cached, purpose)
            except TimeoutError:
                reservation.raise_if_crowded()
                what = place.name if isinstance(place, Path) else place.host
                failure: QuothError = Timeout(
                    f"Reading {what} timed out after {seconds:g} s",
                    f"Try again or use another source; the user can raise {where_to_set('timeout')}.",
                )
            except NetworkError as error:
                failure = error
            except HTTPError as error:
                if error.status < 500 or (cached and cached.must_revalidate):
                    raise
                failure = error
            if not cached or cached.volatile or purpose == "fresh" or isinstance(place, Path):
                raise failure
            notes = [f"Stale cached copy, {describe_age(cached.age)} old. {failure.cause}."]
            if not cached.is_of_this_release:
                notes.append(_OTHER_RELEASE)
            return await self._found(context, place, cached, notes)

    async def try_route(self, route: Route, policy: Policy) -> Document:
        """The route's example, by that route alone."""
        deadline = time.monotonic() + self._settings.timeout
        context = FetchContext(self._settings, self._client, self._converter, self._store, policy, deadline)
        return await sites.read(route, SiteApi(context, parse(route.example), policy))

    async def _cached(self, url: Url, policy: Policy, purpose: Purpose, reservation: Reservation) -> Snapshot | None:
        if is_plainly_private(url.host):
            return self._cache.get_from_memory(_key(url), policy)
        return await self._cache.get(_key(url), policy, purpose, reservation)

    async def _page(self, context: FetchContext, url: Url, cached: Snapshot | None, purpose: Purpose) -> Found:
        if cached and cached.serves(purpose) and (self._settings.cache or purpose == "continue"):
            notes = [f"Cached copy, {describe_age(cached.age)} old."]
            if purpose == "continue" and cached.changed:
                notes.append(_CHANGED)
            return await self._found(context, url, cached, notes)
        progress.report(f"Fetching {url.host}")
        key = (_key(url), context.policy, context.part, context.restraint)
        snapshot = await self._in_progress.share(key, lambda: self._refresh(context, url, cached, purpose))
        return await self._found(context, url, snapshot, [_FETCHED_AGAIN] if purpose == "continue" else [])

    async def _refresh(self, context: FetchContext, url: Url, cached: Snapshot | None, purpose: Purpose) -> Snapshot:
        context.is_search_hit = url.href in self.search_hits
        context.confidential = has_secret_query(url.href)
        # A 304 would renew what another release made of the page.
        renewable = cached if cached and cached.is_of_this_release and purpose != "fresh" else None
        with context.reservation or nullcontext():  # The download may outlive the call that began it.
            snapshot = await self._live.get(context, url, renewable)
            if cached and cached.part == snapshot.part:
                old, new = cached.document, snapshot.document
                if await offload(lambda: old.markdown != new.markdown, old, new):
                    snapshot = msgspec.structs.replace(snapshot, changed=True)
            await self._cache.put(_key(url), context.policy, snapshot, replaces=cached)
        return snapshot

    async def _found(self, context: FetchContext, url: Url, snapshot: Snapshot, notes: Sequence[str]) -> Found:
        fragment = url.fragment or snapshot.section
        document, fragment = await self._parts.get(snapshot, fragment, _key(url), context.policy)
        return Found(document, tuple(notes), Target(url, fragment).section)

    async def _file(self, path: Path, fragment: str, reservation: Reservation) -> Found:
        key = f"{path}:{files.version(path)}"
        if not (cached := self._cache.get_from_memory(key, None)):
            await reservation.cover(files.size(path))
            data, part = await asyncio.to_thread(files.load, path), page_part(fragment)
            document = await self._converter.convert(data, None, path.as_uri(), part=part)
            await offload(lambda: files.with_text(document), document)
            cached = Snapshot(document, time.time(), source=data if document.container else b"", part=part, origin=())
            self._cache.put_in_memory(key, None, cached)
        document, fragment = await self._parts.get(cached, fragment, key, None)
        return Found(document, section=Target(path, fragment).section)


def _key(url: Url) -> str:
    return f"{url.href}#{url.fragment}" if is_route(url.fragment) else url.href
