"""A page as its server gives it: downloaded, converted and judged, after redirects of every kind."""

from contextlib import suppress

import msgspec

from quoth.document import Document, one_line
from quoth.errors import Blocked, NeedsJavaScript, NotFound, QuothError, Unreadable
from quoth.fetching import walls
from quoth.fetching.context import FetchContext, with_note
from quoth.fetching.pointers import Pointers
from quoth.fetching.walls import Verdict
from quoth.net import redirects
from quoth.net.messages import Identity, RequestChain, Response
from quoth.net.url import Url
from quoth.offload import offload

# A page that refreshes to another is followed only if it says no more than this itself.
REDIRECT_PAGE_CHARS = 400


class Served(msgspec.Struct, frozen=True):
    response: Response
    chain: RequestChain
    document: Document
    verdict: Verdict


async def serve(
    context: FetchContext, url: Url, headers: dict[str, str] | None = None, after: RequestChain | None = None
) -> Served:
    """`after` is the chain of the page that led here. After a challenge, the other identity gets one try."""
    served = await _follow(context, url, context.chain(after=after), headers or {}, None)
    *_, other = context.client.identities
    # The client has made that try itself if the first URL gave 403.
    is_tried = served.response.identity == other and len(served.chain.hops) == 1
    if isinstance(served.verdict.wall, Blocked) and len(context.client.identities) > 1 and not is_tried:
        with suppress(QuothError):
            second = await _follow(context, url, context.chain(after=after), {}, other)
            if not second.verdict.wall or isinstance(second.verdict.wall, NotFound | NeedsJavaScript):
                return second
    return served


async def _follow(
    context: FetchContext, url: Url, chain: RequestChain, headers: dict[str, str], identity: Identity | None
) -> Served:
    asked = url
    while True:
        served = await _download(context, url, chain, headers, identity, asked)
        response, document = served.response, served.document
        # A challenge's refresh is the way to solve it, and a consent page's leads to another.
        if not response.ok or served.verdict.is_barrier:
            return served
        is_short = len(document.markdown) <= REDIRECT_PAGE_CHARS
        pointers = Pointers(response, document)
        location = document.moved_to or redirects.refresh_of(response) or (is_short and pointers.script_redirect)
        if onward := _elsewhere(location, response):
            if is_short:
                url, headers = onward, {}
                continue
            document = with_note(document, f"In a browser, this page goes on to {one_line(onward.href)}")
            return Served(response, chain, document, served.verdict)
        if not response.body:
            raise Unreadable(f"{response.url.host} sent an empty reply (HTTP {response.status})", "Use another source.")
        if is_short and (onward := _elsewhere(pointers.noscript_refresh, response)):
            return await _without_scripts(context, served, onward, identity)
        return served


async def _download(
    context: FetchContext, url: Url, chain: RequestChain, headers: dict[str, str], identity: Identity | None, asked: Url
) -> Served:
    response, document = await context.download(url, chain, headers, identity), Document()
    if response.body and response.ok and not walls.by_headers(response):
        document = await context.convert(response)
    elif response.body and "html" in (response.content_type or "html"):
        with suppress(Unreadable):  # The body of an error may tell a challenge or a login from a plain refusal.
            document = await context.convert(response)
    await offload(lambda: (document.markdown, document.size), document)  # Both are kept, and used from here on.
    return Served(response, chain, document, await offload(lambda: walls.judge(response, document, asked), document))


async def _without_scripts(context: FetchContext, served: Served, url: Url, identity: Identity | None) -> Served:
    """The page for readers who run no scripts; unless it only tells them to, and the first page is the app."""
    chain = context.chain(after=served.chain)
    chain.hops += served.chain.hops
    other = await _follow(context, url, chain, {}, identity)
    is_notice = other.response.url.host == served.response.url.host and walls.is_about_scripts(other.document)
    return served if is_notice else other


def _elsewhere(location: str | bool | None, response: Response) -> Url | None:
    url = redirects.target(location, response.url) if isinstance(location, str) and location else None
    return url if url and url.href != response.url.href else None
