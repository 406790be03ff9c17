"""Sites that are better read through their own API than as pages.

To add one, write a module with `async def fetch(context, url) -> Document | None` and give it a line in `SITES`.
"""

import asyncio
import re
from importlib import import_module

from quoth.document import Document
from quoth.errors import Blocked, QuothError, RateLimited, UsageError
from quoth.fetching.context import FetchContext
from quoth.net.url import Url

# Module, and a pattern for its hosts.
SITES = {
    "arxiv": r"(www\.|export\.)?arxiv\.org",
    "github": r"(www\.)?github\.com",
    "hackernews": r"news\.ycombinator\.com",
    "stackexchange": r"(.+\.)?((stackoverflow|stackexchange|serverfault|superuser|askubuntu)\.com|mathoverflow\.net)",
}
# The rest of the deadline is kept for the ordinary page.
SHARE_OF_DEADLINE = 0.6


def _site(url: Url) -> str | None:
    if url.port not in (80, 443):
        return None
    return next((f"{__name__}.{name}" for name, hosts in SITES.items() if re.fullmatch(hosts, url.host)), None)


async def adapt(context: FetchContext, url: Url) -> tuple[Document | None, str | None]:
    """The site's own version of the page; or else none, with a note if the ordinary page may hold less."""
    if not (site := _site(url)):
        return None, None
    try:
        async with asyncio.timeout(context.remaining * SHARE_OF_DEADLINE):
            return await import_module(site).fetch(context, url), None
    except UsageError:
        raise
    except (RateLimited, Blocked):
        return None, "The site's API is rate-limited, so this is the ordinary page, which may hold less."
    except (QuothError, TimeoutError):
        return None, None


def narrow(url: Url, document: Document) -> Document | None:
    """The part that a fragment of the site's own kind names, for a module that also has `narrow(url, document)`."""
    site = _site(url) if url.fragment else None
    narrower = getattr(import_module(site), "narrow", None) if site else None
    return narrower(url, document) if narrower else None
