"""The Wayback Machine's copy of a page that is gone."""

import re
import time
from dataclasses import replace
from urllib.parse import unquote

import msgspec

from quoth import progress
from quoth.errors import NotFound, QuothError
from quoth.fetching.context import FetchContext
from quoth.fetching.secret_urls import looks_random
from quoth.fetching.sites import wayback
from quoth.fetching.sites.api import SiteApi
from quoth.fetching.snapshot import Snapshot
from quoth.net.messages import RequestChain
from quoth.net.url import Url

# Short, since the page may come back.
LIFETIME_SECONDS = 300
_SECRET_PLACE = re.compile(
    r"/(?:tokens?|keys?|secrets?|reset|invite|share|s|webhooks?|unsubscribe|verify)/.|[;=@]", re.IGNORECASE
)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-", re.IGNORECASE)


async def copy(context: FetchContext, url: Url, chain: RequestChain, error: NotFound) -> Snapshot:
    """Raises `error` if the archive may not be asked, or has no copy."""
    setting = context.settings.archive
    if (
        setting is False
        or chain.private
        or context.authenticated
        or not context.policy.allows_domain("web.archive.org")
    ):
        raise error
    now = time.strftime("%Y%m%d%H%M%S", time.gmtime())
    # A private repository and a spent invitation answer 404 too, and no pattern can tell them from a public page.
    if not ((setting or context.is_search_hit) and _may_be_told(url, chain)):
        if "?" not in url.href and url.host != "web.archive.org":  # A query may hold a key, which no error repeats.
            error.advice += (
                f" If the page was public, a copy may be at https://web.archive.org/web/{now[:8]}/{url.href}"
            )
        raise error
    progress.report("The page is gone; asking the Wayback Machine")
    try:
        document = await wayback.fetch(SiteApi(context, url, context.policy), now, url.href)
    except QuothError:
        raise error from None
    document = replace(document, notes=(f"The live page is gone (HTTP {error.status}).", *document.notes))
    return msgspec.structs.replace(context.snapshot(document), lifetime=LIFETIME_SECONDS)


def _may_be_told(url: Url, chain: RequestChain) -> bool:
    """The archive must learn of no URL that might be private, or that is itself the key to something."""
    path = unquote(url.path)
    return (
        all(hop.route.surely_public for hop in chain.hops)
        and not url.query
        and not _SECRET_PLACE.search(path)
        and not _UUID.search(url.href)
        and not any(map(looks_random, re.split(r"[./]", f"{url.host}/{path}")))
    )
