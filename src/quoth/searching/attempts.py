"""One request to one engine. However it ends, the result is a value."""

import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote_plus

from quoth.errors import CertificateError, NetworkError, ProxyError, QuothError, RateLimited, Refused
from quoth.net.client import Client
from quoth.net.failures import ConnectionDropped, ConnectionFailed
from quoth.net.messages import Request, RequestChain, Response
from quoth.net.resolver import LookupFailed
from quoth.net.url import parse
from quoth.searching import decoys
from quoth.searching.cookies import Cookies
from quoth.searching.engine import Engine
from quoth.searching.outcome import Outcome, State
from quoth.searching.query import Query
from quoth.searching.results import Hit
from quoth.store import Balance, Store

_CONNECT_ERRORS = (LookupFailed, ConnectionFailed, ProxyError, CertificateError)
_UNCOUNTED = Outcome(
    State.REFUSED,
    cause="was not asked, since its requests cannot be counted while the store fails",
    fix="repair the store, which quoth doctor checks",
)


class _Cap(NamedTuple):
    size: int = 8 * 1024 * 1024  # ten times the largest page of results
    partial: bool = True


@dataclass(frozen=True, slots=True)
class Attempt:
    engine: Engine
    query: Query
    outcome: Outcome
    seconds: float = 0
    hits: tuple[Hit, ...] = ()
    """Those of the outcome that `site` and the domain policy admit. Each names the engines that found it."""
    suspects: frozenset[str] = frozenset()
    """The engines whose hits look like decoys: this one, or some of those that it gathers from."""
    error: QuothError | None = None
    was_skipped: bool = False
    """Whether its budget or cool-down kept it from being asked."""
    failed_to_connect: bool = False
    """Whether it is certain that the engine got no request."""

    @property
    def reached_engine(self) -> bool:
        return not self.was_skipped and self.outcome.state not in (State.UNREACHABLE, State.TIMED_OUT, State.CANCELLED)

    def __str__(self) -> str:
        return f"{self.engine.name} {self.outcome.detail}"


class Asker:
    """Sends the requests, each within its engine's budget."""

    def __init__(self, client: Client, store: Store, cookies: Cookies) -> None:
        self.balances: dict[str, Balance] = {}
        """By engine, as of its last request."""
        self._client = client
        self._store = store
        self._cookies = cookies

    async def ask(self, engine: Engine, query: Query, deadline: float) -> Attempt:
        """The caller enforces the deadline."""
        if not engine.budget:
            return await self._send(engine, query, deadline)
        self.balances[engine.name] = balance = await self._store.spend(engine.name, engine.budget)
        if balance.wait:
            return skipped(engine, query, Outcome(State.SPENT, cause="has used up its budget", wait=balance.wait))
        if engine.blocks_browser and not balance.is_shared:
            return skipped(engine, query, _UNCOUNTED)
        attempt = await self._send(engine, query, deadline)
        if attempt.failed_to_connect:
            await self._store.refund(engine.name)
            self.balances[engine.name] = Balance(balance.left + 1, balance.wait, balance.is_shared)
        return attempt

    async def _send(self, engine: Engine, query: Query, deadline: float) -> Attempt:
        began = time.monotonic()
        chain = RequestChain(engine.policy, deadline)
        try:
            request = self._prepared(engine.request(query))
            chain.cookies = await self._cookies.load(engine, query, request.url.host)
            response = await self._client.send(request, chain)
        except QuothError as error:
            if engine.paid:  # a redirect may repeat a URL that holds the key
                error.cause = error.cause.replace(engine.credential, "…").replace(quote_plus(engine.credential), "…")
                error.args = (error.cause, error.advice)
            unsent = not chain.hops and isinstance(error, _CONNECT_ERRORS) and not isinstance(error, ConnectionDropped)
            seconds = time.monotonic() - began
            return Attempt(engine, query, _outcome_of(error), seconds, error=error, failed_to_connect=unsent)
        try:
            attempt = read_attempt(engine, query, response)
        except Exception as error:  # noqa: BLE001 - whatever one reply does to its reader, the other engines go on
            cause = f"sent a reply that could not be read ({type(error).__name__})"
            attempt = Attempt(engine, query, Outcome(State.NOT_UNDERSTOOD, cause=cause))
        await self._cookies.save(engine, chain.cookies if attempt.outcome.state is not State.BLOCKED else [])
        return replace(attempt, seconds=time.monotonic() - began)

    def _prepared(self, request: Request) -> Request:
        """One try under one identity: an engine that refuses is left alone, and other engines come before a retry."""
        identities = self._client.identities
        headers = dict(request.headers)
        if request.identity == "browser" and "browser" not in identities:
            headers.pop("User-Agent", None)
        identity = request.identity or identities[0]
        return replace(request, headers=headers, identity=identity, attempts=1, limit=lambda *_: _Cap())


def read_attempt(engine: Engine, query: Query, response: Response) -> Attempt:
    outcome = engine.read(response, query)
    found = [(replace(hit, engines=hit.engines or (engine.name,)), parse(hit.url)) for hit in outcome.hits]
    if found and not any(query.is_in_scope(url) for _, url in found):
        cause = "ignored the site and gave only pages from elsewhere"
        return Attempt(engine, query, Outcome(State.OFF_SITE, outcome.hits, cause, wait=0))
    suspects = decoys.suspect_sources((hit for hit, _ in found), query)
    return Attempt(
        engine, query, outcome, hits=tuple(hit for hit, url in found if query.admits(url)), suspects=suspects
    )


def skipped(engine: Engine, query: Query, outcome: Outcome) -> Attempt:
    return Attempt(engine, query, outcome, was_skipped=True)


def unanswered(engine: Engine, query: Query, seconds: float, *, late: bool) -> Attempt:
    outcome = Outcome(State.TIMED_OUT, cause=f"did not answer in {seconds:.1f} s") if late else Outcome(State.CANCELLED)
    return Attempt(engine, query, outcome, seconds)


def possible_decoys(attempts: Sequence[Attempt]) -> set[Hashable]:
    """The pages that look like decoys, and that no second engine has confirmed."""
    suspects = frozenset().union(*(attempt.suspects for attempt in attempts))
    return decoys.unconfirmed([hit for attempt in attempts for hit in attempt.hits], suspects) if suspects else set()


def _outcome_of(error: QuothError) -> Outcome:
    if isinstance(error, RateLimited):  # by quoth's own pacing
        return Outcome(State.RATE_LIMITED, cause="has too many searches waiting their turn (host_rate)", wait=0)
    if isinstance(error, NetworkError | Refused):  # filtering resolvers answer with a private address
        is_transient = error.is_transient if isinstance(error, LookupFailed) else isinstance(error, ConnectionFailed)
        return Outcome(State.UNREACHABLE, cause=f"could not be reached ({error.cause})", is_transient=is_transient)
    return Outcome(State.NOT_UNDERSTOOD, cause=f"sent no usable reply ({error.cause})")
