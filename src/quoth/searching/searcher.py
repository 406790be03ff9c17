"""A search from start to end: cache, line-up, race, fusion."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec

from quoth import progress
from quoth.errors import QuothError
from quoth.net.client import Client
from quoth.net.flights import Flights
from quoth.net.policy import Policy
from quoth.searching.asking import Attempt, ask, unanswered
from quoth.searching.engine import Engine
from quoth.searching.fusion import fuse
from quoth.searching.health import Cooldown, Health, fingerprint
from quoth.searching.lineup import chosen_engines, line_up
from quoth.searching.log import append, log_search
from quoth.searching.query import Query, make_query
from quoth.searching.race import Race
from quoth.searching.results import Results
from quoth.searching.verdict import failure, is_usable, notes_on
from quoth.settings import Settings
from quoth.store import Store

# Long enough for an agent that repeats itself, short enough for news.
CACHE_SECONDS = 300
# Unless `search_timeout` says otherwise. An engine that has not answered by then is not going to.
KEYLESS_SECONDS, SET_UP_SECONDS = 8.0, 15.0
# Every engine has plenty on this, in any region.
PROBE = "solar eclipse"


class Searcher:
    def __init__(self, settings: Settings, client: Client, store: Store, policy: Policy) -> None:
        self.engines = chosen_engines(settings)
        self._settings = settings
        self._client = client
        self._store = store
        self._policy = policy
        self._flights: Flights[Results] = Flights()
        self._health = Health(store, settings.proxy)
        usual = SET_UP_SECONDS if any(engine.setting for engine in self.engines) else KEYLESS_SECONDS
        self._seconds = settings.search_timeout or min(settings.timeout, usual)
        # In a fleet's store, one address such as localhost may stand for many people's instances.
        self._caching = settings.cache and not (settings.store and any(engine.private for engine in self.engines))
        if settings.search_log:
            append(settings.search_log, b"")  # fails now, before a search is paid for

    async def search(
        self, query: str, max_results: int | None = None, recency: str | None = None, site: str | None = None
    ) -> Results:
        checked = make_query(query, max_results, recency, site, self._settings, self._policy)
        began = time.monotonic()
        attempts: list[Attempt] = []
        outcome = "cancelled"
        try:
            if results := await self._cached(checked):
                outcome = "cached"
            else:
                live = partial(self._live, checked, began + self._seconds, attempts)
                results = await self._flights.share(self._key(checked), live)
                outcome = "results" if results.hits else "empty"
            return results
        except QuothError:
            outcome = "failed"
            raise
        finally:
            if self._settings.search_log:
                log_search(self._settings.search_log, checked, outcome, time.monotonic() - began, attempts)

    async def probe(self) -> list[Attempt]:
        """Ask every chosen engine once, cooling or not."""
        query = make_query(PROBE, None, None, None, self._settings, Policy())

        async def try_one(engine: Engine) -> Attempt:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds):
                    return await ask(self._client, engine, query, time.monotonic() + self._seconds)
            return unanswered(engine, query, self._seconds, late=True)

        attempts = await asyncio.gather(*map(try_one, self.engines))
        await self._health.record(attempts, await self._health.recall(self.engines))
        return attempts

    async def _live(self, query: Query, deadline: float, attempts: list[Attempt]) -> Results:
        """Adds to `attempts` as it goes, so that a failed search can be logged too."""

        async def ask_one(engine: Engine, query: Query) -> Attempt:
            progress.report(f"Searching {engine.name}")
            return await ask(self._client, engine, query, deadline)

        cooldowns = await self._health.recall(self.engines)
        lineup = line_up(self.engines, query, {name for name, cooldown in cooldowns.items() if cooldown.active})
        await Race(ask_one, lineup, query, deadline, attempts).run()
        await self._health.record(attempts, cooldowns)
        results = self._results(query, attempts, cooldowns)
        # What is empty or narrow now may not be so on the next try.
        if self._caching and any(attempt.hits and attempt.engine.general for attempt in attempts):
            await self._store.set(self._key(query), msgspec.json.encode(replace(results, query="")), CACHE_SECONDS)
        return results

    def _results(self, query: Query, attempts: list[Attempt], cooldowns: dict[str, Cooldown]) -> Results:
        ordered = sorted(attempts, key=lambda attempt: self.engines.index(attempt.engine))
        only_narrow = not any(engine.general for engine in self.engines)
        if not any(is_usable(attempt) or (only_narrow and attempt.reply.answered) for attempt in ordered):
            raise failure(ordered, self._seconds)
        hits = tuple(fuse(ordered))
        notes = tuple(notes_on(ordered, self.engines, cooldowns))
        return Results(query.text, hits[: query.count], hits[query.count :], notes, query.filters)

    async def _cached(self, query: Query) -> Results | None:
        if self._caching and (value := await self._store.get(self._key(query))):
            with suppress(ValueError):
                return replace(msgspec.json.decode(value, type=Results), query=query.text)
        return None

    def _key(self, query: Query) -> str:
        """Covers all that could change the answer, the address of a private instance included."""
        return f"search:{fingerprint(query, [(engine.name, engine.credential) for engine in self.engines])}"
