"""The Wayback Machine's copy of a page from nearest to some time, with the day on which it was made."""

import re
from datetime import UTC, datetime

from quoth.document import Document, one_line
from quoth.errors import NotFound
from quoth.fetching import walls
from quoth.fetching.context import with_note
from quoth.fetching.sites.api import SiteApi
from quoth.net.retries import http_date

# The archive is often slow, and a 404 is an answer too.
PATIENCE_SECONDS = 10
_CAPTURE = re.compile(r"/web/(\d{14})id_/(.+)")


async def fetch(api: SiteApi, time: str, page: str) -> Document:
    # `id_` gives the bytes as they were captured, without the archive's toolbar and rewritten links.
    response = await api.get(f"https://web.archive.org/web/{time}id_/{page}", seconds=PATIENCE_SECONDS)
    made = http_date(response.headers.get("memento-datetime", ""))
    capture = _CAPTURE.search(response.url.href)
    if made is None or capture is None:
        raise NotFound("The Wayback Machine has no copy of this page", "Use another source.")
    document = await api.context.convert(response, capture[2])
    if wall := walls.judge(response, document).wall:
        raise wall
    note = f"This is an archived copy from {datetime.fromtimestamp(made, UTC).date()}, by the Wayback Machine."
    if _place(capture[2]) != _place(page):
        note += f" By then the address led to another page, {one_line(capture[2])}"
    return with_note(document, note)


def _place(url: str) -> str:
    return re.sub(r"^https?://(?:www\.)?|:80(?=/)", "", url.lower()).rstrip("/")
