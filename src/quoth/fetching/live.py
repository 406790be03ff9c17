"""Gets a page from its site: by the site's own API, as it is served, in a browser, or else from the archive."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec

from quoth.document import Document, one_line
from quoth.errors import Blocked, NeedsJavaScript, NotFound, QuothError, Unreadable
from quoth.fetching import sites, walls
from quoth.fetching.context import FetchContext, with_note
from quoth.fetching.snapshot import Snapshot
from quoth.fetching.status import status_error
from quoth.fetching.walls import Verdict
from quoth.fragments import is_route
from quoth.net import redirects
from quoth.net.messages import Identity, RequestChain, Response
from quoth.net.url import Url

if TYPE_CHECKING:
    from quoth.fetching.render import Renderer

# What a fallback leaves of the deadline, so that the first result can still be given.
RESERVE_SECONDS = 0.3
# A page that refreshes to another is followed only if it says no more than this itself.
SIGNPOST_CHARS = 400


@dataclass(frozen=True, slots=True)
class Served:
    response: Response
    chain: RequestChain
    document: Document
    verdict: Verdict


class LiveFetcher:
    async def get(self, context: FetchContext, url: Url, known: Snapshot | None) -> Snapshot:
        document, shortfall = await sites.adapt(context, url)
        if document:
            return context.snapshot(document)
        served = await _serve(context, url, known.validators if known else {})
        if known and known.validators and served.response.status == 304:
            return _renewed(context, known, served.response)
        if served.response.ok and isinstance(served.verdict.wall, Blocked):
            served = await _as_other_identity(context, url, served)
        if isinstance(served.verdict.wall, NotFound) and (copy := await _archived(context, url, served)):
            return copy
        if shortfall:
            served = replace(served, document=with_note(served.document, shortfall))
        if served.verdict.wants_browser:
            return await self._with_browser(context, url, served)
        if served.verdict.wall:
            raise served.verdict.wall
        return context.snapshot(_annotated(served.document, served.verdict), served.response)

    async def _with_browser(self, context: FetchContext, url: Url, served: Served) -> Snapshot:
        route = f"#{url.fragment}" if is_route(url.fragment) else ""
        try:
            rendered = await self._renderer.render(
                context, served.response.url.href + route, served.chain, served.document
            )
        except QuothError as failure:
            if isinstance(wall := served.verdict.wall, Blocked):
                raise wall from None
            if wall and not isinstance(failure, NeedsJavaScript):
                raise  # behind the shell there is a wall, which says more
            if wall:
                raise type(wall)(wall.cause, str(failure)) from None
            note = f"Scripts may add more to this page. {failure}"
            return context.snapshot(with_note(served.document, note), served.response, complete=False)
        if rendered:
            # An unchanged shell does not mean that its data is unchanged.
            return msgspec.structs.replace(context.snapshot(rendered, served.response), validators={})
        if isinstance(served.verdict.wall, NeedsJavaScript):
            raise NeedsJavaScript(
                served.verdict.wall.cause, "A browser got no text from it either. Use another source."
            )
        if served.verdict.wall:
            raise served.verdict.wall
        return context.snapshot(served.document, served.response)

    @cached_property
    def _renderer(self) -> "Renderer":
        from quoth.fetching.render import Renderer

        return Renderer()


async def _serve(context: FetchContext, url: Url, headers: dict[str, str], identity: Identity | None = None) -> Served:
    """The page as its server gives it, after redirects of both kinds."""
    chain, asked = context.chain(), url
    while True:
        response = await context.download(url, chain, headers, identity)
        if (challenge := walls.by_headers(response)) or not response.ok:
            return Served(response, chain, Document(), challenge or await _refusal(context, response))
        document = await context.convert(response) if response.body else Document()
        onward = _onward(response, document)
        if not (onward or response.body):
            raise Unreadable(f"{response.url.host} sent an empty reply (HTTP {response.status})", "Use another source.")
        if onward and len(document.markdown) > SIGNPOST_CHARS:
            document = with_note(document, f"In a browser, this page goes on to {one_line(onward.href)}")
        elif onward:
            url, headers = onward, {}
            continue
        return Served(response, chain, document, walls.judge(response, document, asked))


def _onward(response: Response, document: Document) -> Url | None:
    location = document.moved_to or redirects.refresh_of(response)
    url = redirects.target(location, response.url) if location else None
    return url if url and url.href != response.url.href else None


async def _refusal(context: FetchContext, response: Response) -> Verdict:
    """The body of an error may tell a challenge or a login from a plain refusal."""
    if response.status in walls.CHALLENGE_STATUSES and response.body:
        with suppress(Unreadable):
            verdict = walls.judge(response, await context.convert(response))
            if verdict.wall and not verdict.shell:
                return verdict
    return Verdict(status_error(response))


async def _as_other_identity(context: FetchContext, url: Url, served: Served) -> Served:
    """A challenge with status 200 is a 403 in all but name."""
    for identity in context.client.identities:
        if identity != served.response.identity:
            with suppress(QuothError):
                second = await _serve(context, url, {}, identity)
                if not second.verdict.wall:
                    return second
    return served


async def _archived(context: FetchContext, url: Url, served: Served) -> Snapshot | None:
    from quoth.fetching import archive

    if context.settings.archive and archive.may_ask(url, served.chain):
        with suppress(QuothError, TimeoutError):
            async with asyncio.timeout(min(archive.PATIENCE_SECONDS, context.remaining - RESERVE_SECONDS)):
                return await archive.copy(context, url, served.response.status)
    return None


def _renewed(context: FetchContext, known: Snapshot, response: Response) -> Snapshot:
    renewal = context.snapshot(known.document, response)
    # A 304 need not repeat the caching headers.
    restated = "cache-control" in response.headers or "expires" in response.headers
    lifetime = renewal.lifetime if restated else known.lifetime
    shareable = known.shareable and renewal.shareable
    return msgspec.structs.replace(known, taken=renewal.taken, lifetime=lifetime, shareable=shareable)


def _annotated(document: Document, verdict: Verdict) -> Document:
    return with_note(document, verdict.note) if verdict.note else document
