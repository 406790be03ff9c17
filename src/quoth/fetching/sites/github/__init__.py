"""GitHub, through its REST API (60 keyless requests an hour) and its raw files."""

import re

from quoth.document import Document
from quoth.fetching.context import FetchContext
from quoth.fetching.sites.github import code, threads
from quoth.fetching.sites.github.api import Repository
from quoth.fetching.sites.github.code import narrow
from quoth.net.url import Url

__all__ = ["fetch", "narrow"]

_REPOSITORY = re.compile(r"/([\w-]+)/([\w.-]+?)(?:\.git)?(?:/(.*?))?/?")
_NOT_OWNERS = (
    "about|advisories|apps|collections|customer-stories|enterprise|events|features|login|marketplace|orgs|readme"
    "|resources|security|settings|site|solutions|sponsors|topics|trending|user-attachments|users"
)
_ROUTES = {
    r"": code.readme,
    r"blob/(.+/.+)": code.file,
    r"tree/(.+)": code.listing,
    r"(?:issues|pull)/(\d+)": threads.conversation,
    r"pull/(\d+)/(?:files|changes)": code.diff,
    r"releases": threads.releases,
    r"releases/(latest|tag/.+)": threads.release,
}


async def fetch(context: FetchContext, url: Url) -> Document | None:
    named = _REPOSITORY.fullmatch(url.path)
    if not named or re.fullmatch(_NOT_OWNERS, named[1]) or re.search(r"\btab=(?!readme)", url.query):
        return None
    for pattern, reader in _ROUTES.items():
        if route := re.fullmatch(pattern, named[3] or ""):
            document: Document | None = await reader(
                Repository(context, url, f"{named[1]}/{named[2]}"), *route.groups()
            )  # type: ignore[operator]
            return document
    return None
