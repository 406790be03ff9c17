"""Requests to GitHub's API about one repository. The token is added here and nowhere else."""

import re
from dataclasses import dataclass, field
from typing import TypeVar

from quoth.errors import QuothError
from quoth.fetching.context import FetchContext, decode
from quoth.net.messages import Response
from quoth.net.url import Url

T = TypeVar("T")

API = "https://api.github.com"
MAX_PAGES = 30  # of 100 items: half of an hour's keyless requests
# Kept back from the deadline, so that a long thread comes in part rather than not at all.
LAST_PAGE_SHARE = 0.55
_NEXT = re.compile(rf'<({re.escape(API)}/[^>]+)>;\s*rel="next"')


@dataclass(slots=True)
class Repository:
    context: FetchContext
    url: Url
    name: str
    shortfalls: list[str] = field(default_factory=list)

    async def get(self, path: str, shape: type[T]) -> T:
        return decode(await self.ask(path), shape)

    async def ask(self, path: str, media: str = "application/vnd.github+json") -> Response:
        headers = {"Accept": media, "X-GitHub-Api-Version": "2022-11-28"}
        if token := self.context.settings.github_token:
            headers["Authorization"] = f"Bearer {token}"
        return await self.context.ask(path if path.startswith(API) else f"{API}/repos/{self.name}/{path}", headers)

    async def get_all(self, path: str, shape: type[list[T]], what: str) -> list[T]:
        """Every page of a list; what could not be had is named in `shortfalls`."""
        items: list[T] = []
        page = f"{path}?per_page=100"
        for _ in range(MAX_PAGES):
            try:
                response = await self.ask(page)
                items += decode(response, shape)
            except QuothError:
                break
            if not (following := _NEXT.search(response.headers.get("link", ""))):
                return items
            if self.context.remaining < self.context.settings.timeout * LAST_PAGE_SHARE:
                break
            page = following[1]
        self.shortfalls.append(
            f"Only the first {len(items)} {what} could be read from GitHub's API. "
            "The user can raise its rate limit with QUOTH_GITHUB_TOKEN."
        )
        return items
