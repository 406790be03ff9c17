"""The Wayback Machine's copy of a page that is gone."""

import re
from urllib.parse import quote, unquote

import msgspec

from quoth import progress
from quoth.fetching import walls
from quoth.fetching.context import FetchContext, with_note
from quoth.fetching.snapshot import Snapshot
from quoth.net.messages import RequestChain
from quoth.net.url import Url

# The archive is often slow, and a 404 is an answer too.
PATIENCE_SECONDS = 10
_SECRET_PLACE = re.compile(
    r"/(?:tokens?|keys?|secrets?|reset|invite|share|s|webhooks?|unsubscribe|verify)/.|[;=@]", re.IGNORECASE
)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-", re.IGNORECASE)


class _Capture(msgspec.Struct):
    timestamp: str
    status: str = "200"


class _Captures(msgspec.Struct):
    closest: _Capture | None = None


class _Availability(msgspec.Struct):
    archived_snapshots: _Captures


def may_ask(url: Url, chain: RequestChain) -> bool:
    """The archive must learn of no URL that might be private, or that is itself the key to something."""
    path = unquote(url.path)
    return (
        all(hop.route.surely_public for hop in chain.hops)
        and not url.query
        and not _SECRET_PLACE.search(path)
        and not _UUID.search(url.href)
        and not any(map(_looks_random, re.split(r"[./]", f"{url.host}/{path}")))
    )


def _looks_random(part: str) -> bool:
    """Words, dates and slugs change between letters and digits, or to a capital, seldom; a token does all the time."""
    changes = len(re.findall(r"(?=[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z])", part))
    longest = max(map(len, re.findall(r"[A-Za-z0-9]+", part)), default=0)
    mixed = longest >= 16 and bool(re.search(r"(?=[A-Za-z0-9]{16})[A-Za-z]*\d", part))
    return mixed or longest >= 32 or (len(part) >= 10 and changes >= 3 and changes * 5 > len(part))


async def copy(context: FetchContext, url: Url, status: int) -> Snapshot | None:
    progress.report("The page is gone; asking the Wayback Machine")
    listed = await context.ask_json(
        f"https://archive.org/wayback/available?url={quote(url.href, safe='')}", _Availability
    )
    capture = listed.archived_snapshots.closest
    if not capture or capture.status != "200" or not re.fullmatch(r"[0-9]{14}", when := capture.timestamp):
        return None
    # `id_` gives the bytes as they were captured, without the archive's toolbar and rewritten links.
    response = await context.ask(f"https://web.archive.org/web/{when}id_/{url.href}")
    document = await context.convert(response, url.href)
    if walls.judge(response, document).wall:
        return None
    day = f"{when[:4]}-{when[4:6]}-{when[6:8]}"
    note = f"The live page is gone (HTTP {status}). This is an archived copy from {day}, by the Wayback Machine."
    return msgspec.structs.replace(context.snapshot(with_note(document, note), response), lifetime=300, validators={})
