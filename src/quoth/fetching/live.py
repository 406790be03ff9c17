"""Gets a page from its site: by a route of the site's own, as it is served, in a browser, or else from the archive."""

from functools import cached_property
from typing import TYPE_CHECKING

import msgspec

from quoth.conversion.converter import preload_page_reader
from quoth.document import Document
from quoth.errors import Blocked, NeedsJavaScript, NotFound, QuothError
from quoth.fetching import sites
from quoth.fetching.context import FetchContext, with_note
from quoth.fetching.served import Served, serve
from quoth.fetching.sites import Fallback
from quoth.fetching.snapshot import Snapshot
from quoth.fragments import is_route
from quoth.net.messages import Response
from quoth.net.url import Url

if TYPE_CHECKING:
    from quoth.fetching.render import Renderer


class LiveFetcher:
    async def get(self, context: FetchContext, url: Url, known: Snapshot | None) -> Snapshot:
        context.client.open()  # The request needs libcurl, so that loads before the HTML reader does.
        preload_page_reader()
        adapted = await sites.adapt(context, url, context.policy)
        if isinstance(adapted, Document):
            return _of_route(context, adapted)
        try:
            served = await serve(context, url, known.validators if known else {})
            if known and known.validators and served.response.status == 304:
                return _renewed(context, known, served.response)
            adapted = await _adapt_destination(context, served, adapted) or adapted
            if isinstance(adapted, Document):
                return _of_route(context, adapted)
            snapshot = await self._content(context, url, served)
        except QuothError as failure:
            raise adapted.explain(failure) if isinstance(adapted, Fallback) else failure from None
        if not adapted:
            return snapshot
        # An unchanged page does not mean that the route still fails.
        return msgspec.structs.replace(snapshot, document=with_note(snapshot.document, adapted.note), validators={})

    async def _content(self, context: FetchContext, url: Url, served: Served) -> Snapshot:
        verdict = served.verdict
        if isinstance(verdict.wall, NotFound):
            return await self._not_found(context, url, served, verdict.wall)
        if verdict.frames:
            from quoth.fetching import frames

            try:
                return context.snapshot(await frames.read(context, served), served.response, revalidates=False)
            except QuothError as failure:
                cause = f"What the page embeds could not be read. {failure.cause}"
                if verdict.wall and not verdict.shell:
                    failure.cause = cause
                    raise
                served = msgspec.structs.replace(served, document=with_note(served.document, f"{cause}."))
        if verdict.shell and not is_route(url.fragment):
            from quoth.fetching import offered_markdown

            if markdown := await offered_markdown.find(context, served):
                return markdown
        if verdict.wants_browser:
            return await self._with_browser(context, url, served)
        if verdict.wall:
            raise verdict.wall
        document = with_note(served.document, verdict.note) if verdict.note else served.document
        return context.snapshot(document, served.response)

    async def _not_found(self, context: FetchContext, url: Url, served: Served, error: NotFound) -> Snapshot:
        from quoth.fetching import archive

        if context.is_crawled:
            raise error
        if served.verdict.shell:  # A static host answers 404 for the paths that only the app knows.
            try:
                rendered = await self._render(context, url, served)
            except QuothError:
                rendered = None
            if rendered:
                note = "The server answered HTTP 404, so check that this is the page that was meant."
                return context.snapshot(with_note(rendered, note), served.response, revalidates=False)
        return await archive.copy(context, url, served.chain, error)

    async def _with_browser(self, context: FetchContext, url: Url, served: Served) -> Snapshot:
        wall = served.verdict.wall
        try:
            rendered = await self._render(context, url, served)
        except QuothError as failure:
            if isinstance(wall, Blocked):
                raise wall from None
            if wall and not isinstance(failure, NeedsJavaScript):
                raise  # behind the shell there is a wall, which says more
            if wall:
                raise type(wall)(wall.cause, str(failure)) from None
            note = f"Scripts may add more to this page. {failure}"
            return context.snapshot(with_note(served.document, note), served.response, complete=False)
        if rendered:
            # An unchanged shell does not mean that its data is unchanged.
            return context.snapshot(rendered, served.response, revalidates=False)
        if isinstance(wall, NeedsJavaScript):
            raise NeedsJavaScript(wall.cause, "A browser got no text from it either. Use another source.")
        if wall:
            raise wall
        return context.snapshot(served.document, served.response)

    async def _render(self, context: FetchContext, url: Url, served: Served) -> Document | None:
        if context.restraint:
            if context.restraint.browser.is_used:
                raise NeedsJavaScript("One call starts a browser only once", "Fetch this page alone.")
            context.restraint.browser.is_used = True
        route = f"#{url.fragment}" if is_route(url.fragment) else ""
        return await self._renderer.render(context, served.response.url.href + route, served)

    @cached_property
    def _renderer(self) -> "Renderer":
        from quoth.fetching.render import Renderer

        return Renderer()


async def _adapt_destination(
    context: FetchContext, served: Served, first: Fallback | None
) -> Document | Fallback | None:
    """A short link may lead to a page that has a route."""
    for hop in served.chain.hops[1:]:
        if (routes := sites.routes_for(hop.url)) and not (first and first.route in routes):
            return await sites.adapt(context, hop.url, served.chain.onward_policy)
    return None


def _of_route(context: FetchContext, document: Document) -> Snapshot:
    """A file, such as a shared document that is being edited, is kept for only as long as its headers say."""
    return context.snapshot(document, context.last_converted, revalidates=False)


def _renewed(context: FetchContext, known: Snapshot, response: Response) -> Snapshot:
    renewal = context.snapshot(known.document, response)
    # A 304 need not repeat the caching headers.
    restated = "cache-control" in response.headers or "expires" in response.headers
    lifetime = renewal.lifetime if restated else known.lifetime
    shareable = known.shareable and renewal.shareable
    volatile = known.volatile or renewal.volatile
    return msgspec.structs.replace(
        known,
        taken=renewal.taken,
        lifetime=lifetime,
        shareable=shareable,
        volatile=volatile,
        must_revalidate=(renewal if restated else known).must_revalidate,
    )
