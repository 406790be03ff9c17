"""Runs a page's scripts in a local browser, behind the guard."""

import asyncio
import os
from dataclasses import replace

from quoth import progress
from quoth.document import Document
from quoth.errors import NeedsJavaScript
from quoth.fetching import walls
from quoth.fetching.context import FetchContext, with_note
from quoth.fetching.render import process
from quoth.fetching.render.browsers import Job, find_browser
from quoth.fetching.served import Served
from quoth.net.gate import Gate
from quoth.net.messages import Hop, Response
from quoth.net.url import parse

MAX_BROWSERS = min(os.cpu_count() or 1, 4)
# A page that is still busy after this has long had its text.
SETTLE_SECONDS = 8
# Kept back from the deadline, so that the first error or the partial text can still be given.
RESERVE_SECONDS = 0.5
PROSE_CHARACTERS = 200
CLEARLY_MORE = 1.5


class Renderer:
    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(MAX_BROWSERS)

    async def render(self, context: FetchContext, address: str, served: Served) -> Document | None:
        """The rendered page, or None if it is no better than the fetched one. Raises if it could not be rendered."""
        if served.chain.authenticated:  # It would show what a stranger sees, as if that were the user's page.
            raise NeedsJavaScript("A browser is never given the user's headers", "Try the site's API or an export.")
        browser = find_browser(context.settings)
        progress.report(f"Rendering with {browser.name}")
        chain, policy = served.chain, served.chain.onward_policy
        try:
            async with (
                asyncio.timeout(context.remaining - RESERVE_SECONDS),
                self._turns,
                Gate(context.client, policy) as gate,
            ):
                settle = min(SETTLE_SECONDS, context.remaining / 2)
                with process.profile() as folder:
                    secrets = context.client.site_headers.variables
                    job = Job(address, gate.port, settle, context.client.trust, folder, secrets)
                    dump = await process.run(browser, job)
        except TimeoutError:
            raise NeedsJavaScript(f"{browser.name} did not finish it in time", "Use another source.") from None
        # A script may have gone on to another page.
        url = parse(dump.url)
        route = await context.client.router.route(*url.origin, policy)
        chain.hops.append(Hop(url, route, frozenset(), {}))
        if not dump.html:
            raise NeedsJavaScript(f"{browser.name} could not load it", "Use another source.")
        # An app that is served with 404 is judged by what it then shows.
        is_app_path = dump.status == served.response.status == 404
        response = Response(
            url, 200 if is_app_path else dump.status, {"content-type": "text/html; charset=utf-8"}, dump.html, "browser"
        )
        document = replace(await context.convert(response), moved_to=None)
        verdict = walls.judge(response, document, chain.hops[0].url)
        if verdict.is_barrier and verdict.wall:
            raise verdict.wall
        if (
            verdict.wall
            or (is_app_path and walls.says_not_found(document))
            or not _is_better(document, served.document)
        ):
            return None
        context.rendered = True
        return with_note(document, " ".join(filter(None, (f"Rendered with {browser.name}.", verdict.note))))


def _is_better(rendered: Document, fetched: Document) -> bool:
    new, old = walls.words_of(rendered.markdown), walls.words_of(fetched.markdown)
    has_prose = any(len(line) >= PROSE_CHARACTERS and line not in old for line in new.splitlines())
    return has_prose or len(new) >= CLEARLY_MORE * len(old) or (walls.is_placeholder(old) and new != old)
