"""One request to one engine. However it ends, the outcome is a value."""

import time
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote_plus

from quoth.errors import NetworkError, QuothError, RateLimited, Refused
from quoth.net.client import Client
from quoth.net.failures import ConnectionFailed
from quoth.net.messages import Request, Trip
from quoth.net.resolver import LookupFailed
from quoth.net.url import parse
from quoth.searching.engine import Engine
from quoth.searching.query import Query
from quoth.searching.reply import Reply, State
from quoth.searching.results import Hit


class _Cap(NamedTuple):
    size: int = 8 * 1024 * 1024  # ten times the largest page of results
    partial: bool = True


@dataclass(frozen=True, slots=True)
class Attempt:
    engine: Engine
    query: Query
    reply: Reply
    seconds: float
    hits: tuple[Hit, ...] = ()
    """Those of the reply that `site` and the domain policy admit."""
    error: QuothError | None = None

    @property
    def may_pass(self) -> bool:
        """Whether the same request might do better in a moment."""
        if isinstance(self.error, LookupFailed):
            return self.error.is_transient
        return isinstance(self.error, ConnectionFailed) or (
            self.reply.state is State.SERVER_ERROR and not self.reply.rest
        )

    @property
    def got_through(self) -> bool:
        return self.reply.state not in (State.UNREACHABLE, State.TIMED_OUT, State.CANCELLED)

    def __str__(self) -> str:
        return f"{self.engine.name} {self.reply.detail}"


async def ask(client: Client, engine: Engine, query: Query, deadline: float) -> Attempt:
    """The caller enforces the deadline."""
    began = time.monotonic()
    try:
        response = await client.send(_prepared(engine.request(query), client), Trip(engine.policy, deadline))
    except QuothError as error:
        if engine.paid:  # a redirect may repeat a URL that holds the key
            error.cause = error.cause.replace(engine.credential, "…").replace(quote_plus(engine.credential), "…")
            error.args = (error.cause, error.advice)
        return Attempt(engine, query, _reply_for(error), time.monotonic() - began, error=error)
    reply = engine.read(response, query)
    hits = tuple(hit for hit in reply.hits if query.admits(parse(hit.url).host))
    return Attempt(engine, query, reply, time.monotonic() - began, hits)


def unanswered(engine: Engine, query: Query, seconds: float, *, late: bool) -> Attempt:
    reply = Reply(State.TIMED_OUT, detail=f"did not answer in {seconds:.1f} s") if late else Reply(State.CANCELLED)
    return Attempt(engine, query, reply, seconds)


def _prepared(request: Request, client: Client) -> Request:
    """One try under one identity: an engine that refuses is left alone, and other engines come before a retry."""
    headers = dict(request.headers)
    if "browser" not in client.identities:
        headers.pop("User-Agent", None)
    identity = request.identity or client.identities[0]
    return replace(request, headers=headers, identity=identity, attempts=1, limit=lambda *_: _Cap())


def _reply_for(error: QuothError) -> Reply:
    cause = error.cause
    if isinstance(error, RateLimited):  # by quoth's own pacing
        return Reply(State.RATE_LIMITED, detail="has too many searches waiting their turn (host_rate)", rest=0)
    if isinstance(error, NetworkError | Refused):  # filtering resolvers answer with a private address
        return Reply(State.UNREACHABLE, detail=f"could not be reached ({cause})")
    return Reply(State.NOT_UNDERSTOOD, detail=f"sent no usable reply ({cause})")
