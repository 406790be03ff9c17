"""The Markdown that a site offers beside a page that scripts fill. It costs far less than a browser."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from quoth.conversion import size_limit
from quoth.document import Document, one_line
from quoth.errors import QuothError
from quoth.fetching.context import FetchContext, with_note
from quoth.fetching.pointers import Pointers
from quoth.fetching.served import Served
from quoth.fetching.snapshot import Snapshot
from quoth.net.messages import Request
from quoth.net.url import Url, parse

# For all the tries together, and at most this share of what is left, since the browser comes after them.
PATIENCE_SECONDS, SHARE_OF_DEADLINE = 4, 0.3


async def find(context: FetchContext, served: Served) -> Snapshot | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(min(PATIENCE_SECONDS, context.remaining * SHARE_OF_DEADLINE)):
            for url in dict.fromkeys(_places(served)):
                with suppress(QuothError):
                    if found := await _try(context, served, url):
                        return found
    return None


def _places(served: Served) -> Iterator[Url]:
    page = served.response.url
    if declared := Pointers(served.response, served.document).markdown:
        yield declared
    if served.response.identity != "plain":  # which has asked for Markdown already
        yield page
    query = f"?{page.query}" if page.query else ""
    if page.path.endswith("/"):
        yield parse(f"{page.origin_href}{page.path}index.html.md{query}")
    if page.path.strip("/"):
        yield parse(f"{page.origin_href}{page.path.rstrip('/')}.md{query}")


async def _try(context: FetchContext, served: Served, url: Url) -> Snapshot | None:
    request = Request(url, {"Accept": "text/markdown"}, identity="plain", attempts=1, limit=size_limit)
    response = await context.client.send(request, context.chain(after=served.chain))
    # An app answers every path with its shell.
    if not response.ok or "html" in (response.content_type or ""):
        return None
    document = await context.convert(response)
    if document.format != "markdown" or not _says_more(document, served):
        return None
    # Its relative links start from where it lies, so its URL stays.
    document = replace(document, title=document.title or served.document.title)
    note = f"This is the site's own Markdown version of {one_line(served.response.url.href)}"
    return context.snapshot(with_note(document, note), response, revalidates=False)


def _says_more(document: Document, served: Served) -> bool:
    return bool(served.verdict.wall) or len(document.markdown) > len(served.document.markdown)
