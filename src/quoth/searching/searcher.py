"""A search from start to end: cache, line-up, race, fusion."""

import asyncio
import time
from collections.abc import Container, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec

from quoth import progress
from quoth.errors import QuothError
from quoth.net.client import Client
from quoth.net.policy import Policy
from quoth.net.shared_tasks import SharedTasks
from quoth.searching.attempts import Asker, Attempt, possible_decoys, skipped, unanswered
from quoth.searching.cookies import Cookies
from quoth.searching.cooldowns import Cooldown, Cooldowns
from quoth.searching.decoys import closest_hits
from quoth.searching.engine import DAY, Engine
from quoth.searching.explanations import decoy_note, failure, is_usable, notes_on
from quoth.searching.fusion import distinct_pages, fuse
from quoth.searching.lineup import chosen_engines, line_up
from quoth.searching.links import page_key
from quoth.searching.log import append, log_search
from quoth.searching.query import Query, make_query
from quoth.searching.race import Race
from quoth.searching.results import Results
from quoth.searching.store_keys import fingerprint
from quoth.settings import Settings
from quoth.store import Balance, Store

# Long enough for an agent that repeats itself, short enough for news.
CACHE_SECONDS = 300
# Unless `search_timeout` says otherwise. An engine that has not answered by then is not going to.
KEYLESS_SECONDS, CONFIGURED_SECONDS = 8.0, 15.0
# Every engine has plenty on this, in any region.
PROBE = "solar eclipse"
_TURN_KEY = "search-turn"


class Searcher:
    def __init__(
        self, settings: Settings, client: Client, store: Store, policy: Policy, *, serves_others: bool = False
    ) -> None:
        self.engines = chosen_engines(settings, serves_others=serves_others)
        self._settings = settings
        self._store = store
        self._policy = policy
        self._asker = Asker(client, store, Cookies(store, settings.proxy))
        self._in_progress: SharedTasks[Results] = SharedTasks()
        self._cooldowns = Cooldowns(store, settings.proxy)
        self._turn = -1
        usual = CONFIGURED_SECONDS if any(engine.setting for engine in self.engines) else KEYLESS_SECONDS
        self._seconds = settings.search_timeout or min(settings.timeout, usual)
        # In a fleet's store, one address such as localhost may stand for many people's instances.
        self._caching = settings.cache and not (settings.store and any(engine.private for engine in self.engines))
        if settings.search_log:
            append(settings.search_log, b"")  # fails now, before a search is paid for

    @property
    def balances(self) -> Mapping[str, Balance]:
        """What was left of each engine's budget after its last request."""
        return self._asker.balances

    async def search(
        self, query: str, max_results: int | None = None, recency: str | None = None, site: str | None = None
    ) -> Results:
        checked = make_query(query, max_results, recency, site, self._settings, self._policy)
        began = time.monotonic()
        attempts: list[Attempt] = []
        ending = "cancelled"
        try:
            if results := await self._cached(checked):
                ending = "cached"
            else:
                live = partial(self._live, checked, began + self._seconds, attempts)
                results = await self._in_progress.share(self._key(checked), live)
                ending = "results" if results.hits else "empty"
            return results
        except QuothError:
            ending = "failed"
            raise
        finally:
            if self._settings.search_log:
                log_search(self._settings.search_log, checked, ending, time.monotonic() - began, attempts)

    async def probe(self) -> list[Attempt]:
        """Ask every chosen engine once, cooling or not, but within its budget."""
        query = make_query(PROBE, None, None, None, self._settings, Policy())

        async def try_one(engine: Engine) -> Attempt:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds):
                    return await self._asker.ask(engine, query, time.monotonic() + self._seconds)
            return unanswered(engine, query, self._seconds, late=True)

        attempts = await asyncio.gather(*map(try_one, self.engines))
        await self._cooldowns.update(attempts, await self._cooldowns.load(self.engines))
        return attempts

    async def _live(self, query: Query, deadline: float, attempts: list[Attempt]) -> Results:
        """Adds to `attempts` as it goes, so that a failed search can be logged too."""
        known = await self._cooldowns.load(self.engines)
        cooling = {name: cooldown for name, cooldown in known.items() if cooldown.remaining}

        async def ask(engine: Engine, query: Query) -> Attempt:
            if (cooldown := cooling.get(engine.name)) and cooldown.is_strict:
                return skipped(engine, query, cooldown.as_outcome())
            progress.report(f"Searching {engine.name}")
            return await self._asker.ask(engine, query, deadline)

        turn = None if self._settings.engines else await self._next_turn()
        await Race(ask, line_up(self.engines, query, cooling, turn), query, deadline, attempts).run()
        results, is_sound = self._results(query, attempts, await self._cooldowns.update(attempts, known))
        if self._caching and is_sound:
            await self._store.set(self._key(query), msgspec.json.encode(replace(results, query="")), CACHE_SECONDS)
        return results

    async def _next_turn(self) -> int:
        """Kept in the store too, so that the rotation goes on from one command to the next."""
        stored = await self._store.get(_TURN_KEY)
        self._turn = turn = max(self._turn, int(stored) if stored and stored.isdigit() else -1) + 1
        await self._store.set(_TURN_KEY, b"%d" % turn, 30 * DAY)
        return turn

    def _results(
        self, query: Query, attempts: Sequence[Attempt], cooldowns: Mapping[str, Cooldown]
    ) -> tuple[Results, bool]:
        """And whether they are worth keeping: what is empty, narrow or doubtful may not be so on the next try."""
        attempts = sorted(attempts, key=lambda attempt: self.engines.index(attempt.engine))
        only_narrow = not any(engine.general for engine in self.engines)
        if not any(is_usable(attempt) or (only_narrow and attempt.outcome.answered) for attempt in attempts):
            raise failure(attempts, self._seconds, cooldowns)
        doubted = possible_decoys(attempts)
        found = [hit for attempt in attempts for hit in attempt.hits]
        if is_doubtful := bool(found) and doubted >= distinct_pages(found):
            doubted -= distinct_pages(closest_hits(found, query))
        if doubted:  # a narrow engine's hits come last in any case
            attempts = [_without(attempt, doubted) if attempt.engine.general else attempt for attempt in attempts]
        hits = tuple(fuse(attempts))
        notes = tuple(notes_on(attempts, self.engines, cooldowns))
        if is_doubtful:
            notes = (decoy_note(hits[: query.count], query), *notes)
        is_sound = not is_doubtful and any(attempt.hits and attempt.engine.general for attempt in attempts)
        return Results(query.text, hits[: query.count], hits[query.count :], notes, query.filters), is_sound

    async def _cached(self, query: Query) -> Results | None:
        if self._caching and (value := await self._store.get(self._key(query))):
            with suppress(ValueError):
                return replace(msgspec.json.decode(value, type=Results), query=query.text)
        return None

    def _key(self, query: Query) -> str:
        """Covers all that could change the answer, the address of a private instance included."""
        return f"search:{fingerprint(query, [(engine.name, engine.credential) for engine in self.engines])}"


def _without(attempt: Attempt, pages: Container[Hashable]) -> Attempt:
    return replace(attempt, hits=tuple(hit for hit in attempt.hits if page_key(hit.url) not in pages))
