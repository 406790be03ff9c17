"""Requests to GitHub's API. The token is added here and nowhere else."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from quoth.document import one_line
from quoth.errors import Blocked, QuothError
from quoth.fetching.sites.api import Quota, SiteApi, decode, successful
from quoth.net.messages import Response
from quoth.settings import where_to_set

T = TypeVar("T")

API = "https://api.github.com"
JSON = "application/vnd.github+json"
MAX_PAGES = 30  # of 100 items: half of an hour's keyless requests
_NEXT = re.compile(rf'<({re.escape(API)}/[^>]+)>;\s*rel="next"')
_KEYLESS = Quota("keyless", f"The user can raise the limit with {where_to_set('github_token')}.")
_REJECTED = f"GitHub rejected {where_to_set('github_token')} as expired or wrong, so it was not used."


class Refusal(msgspec.Struct):
    message: str


async def ask(api: SiteApi, address: str, media: str = JSON) -> Response:
    headers = {"Accept": media, "X-GitHub-Api-Version": "2022-11-28"}
    token = api.context.settings.github_token
    if token and _REJECTED not in api.notes:
        response = await api.send(address, {**headers, "Authorization": f"Bearer {token}"})
        if response.status == 401:
            api.notes.append(_REJECTED)
            return await ask(api, address, media)
    else:
        response = await api.send(address, headers, quota=_KEYLESS)
    if response.status == 403:  # such as an organisation's rule for tokens
        reason = "no reason given"
        with suppress(QuothError):
            reason = one_line(decode(response, Refusal).message, 200).rstrip(".")
        raise Blocked(f"GitHub's API refused the request ({reason})", "Use another source.")
    return successful(response)


@dataclass(slots=True)
class Repository:
    api: SiteApi
    name: str
    next_page: str | None = None
    """Where the first list that was cut short goes on."""

    async def get(self, path: str, shape: type[T]) -> T:
        return decode(await self.ask(path), shape)

    async def ask(self, path: str, media: str = JSON) -> Response:
        return await ask(self.api, f"{API}/repos/{self.name}/{path}", media)

    async def get_all(self, path: str, shape: type[list[T]], what: str) -> list[T]:
        """Every page of a list, or else a note on what is missing."""
        items: list[T] = []
        page, failure = f"{API}/repos/{self.name}/{path}?per_page=100", ""
        for _ in range(MAX_PAGES):
            try:
                response = await ask(self.api, page)
                items += decode(response, shape)
            except QuothError as error:
                failure = f" {error}"
                break
            if not (following := _NEXT.search(response.headers.get("link", ""))):
                return items
            page = following[1]
        self.next_page = self.next_page or page
        missing = f"Only the first {len(items)} {what} could be read" if items else f"The {what} are missing"
        self.api.notes.append(f"{missing}.{failure} The rest are at {page}")
        return items
