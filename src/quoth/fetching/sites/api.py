"""An adapter's requests: each is made once, is given little time, and stays within the site's rate limit."""

import asyncio
import re
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import msgspec

from quoth.conversion import size_limit
from quoth.errors import QuothError, RateLimited, Timeout, Unreadable
from quoth.fetching.context import FetchContext
from quoth.fetching.snapshot import describe_age
from quoth.fetching.status import status_error
from quoth.net.messages import Identity, Request, Response
from quoth.net.policy import Policy
from quoth.net.retries import retry_after
from quoth.net.url import Url, parse

T = TypeVar("T")

API_SECONDS = 3.0
# A file is as slow as it is large, and has no better source.
FILE_SECONDS = float("inf")
# The rest of the deadline is kept for the ordinary page.
SHARE_OF_DEADLINE = 0.6
# For a limit whose end the site does not give, and the longest that is believed.
USUAL_LIMIT_SECONDS, LONGEST_LIMIT_SECONDS = 60, 86_400

_LIMIT_WORDS = re.compile(rb"(?i)rate limit|throttle_violation")
_SECONDS_IN_BODY = re.compile(rb"available in (\d{1,9}) seconds")


class Quota(msgspec.Struct, frozen=True):
    """What a rate limit counts, where that is not simply all requests to a host."""

    name: str = ""
    advice: str = ""
    """How the user can raise it."""


class SiteApi:
    def __init__(self, context: FetchContext, url: Url, policy: Policy) -> None:
        self.context = context
        self.url = url
        """The page that was asked for."""
        self.policy = policy
        self.notes: list[str] = []
        """What the user should hear, even if the route then fails."""
        self._deadline = time.monotonic() + context.remaining * SHARE_OF_DEADLINE

    async def get(self, url: str, headers: Mapping[str, str] | None = None, seconds: float = API_SECONDS) -> Response:
        return successful(await self.send(url, headers, seconds=seconds))

    async def get_json(self, url: str, shape: type[T]) -> T:
        return decode(await self.get(url, {"Accept": "application/json"}), shape)

    async def send(
        self,
        url: str,
        headers: Mapping[str, str] | None = None,
        *,
        seconds: float = API_SECONDS,
        identity: Identity | None = "plain",
        quota: Quota | None = None,
    ) -> Response:
        """The response, whatever its status, unless that is a rate limit."""
        context, target, quota = self.context, parse(url), quota or Quota()
        await self.check_limit(target.host, quota)
        context.confidential |= "Authorization" in (headers or {})
        # A GitLab on the user's network is its own API.
        policy = self.policy if target.origin == self.url.origin else self.policy.public_only()
        request = Request(target, headers or {}, identity=identity, attempts=1, limit=size_limit)
        try:
            async with asyncio.timeout(min(seconds, self._deadline - time.monotonic())):
                response = await context.client.send(request, context.chain(policy))
        except TimeoutError:
            raise Timeout(f"{target.host} did not answer in time", "Try again later.") from None
        if _is_limited(response) or _is_spent(response):
            await self.remember_limit(target.host, quota, _wait(response))
        if _is_limited(response):
            raise _limit_error(target.host, quota, _wait(response))
        return response

    async def check_limit(self, host: str, quota: Quota) -> None:
        until = await self.context.store.get(_limit_key(host, quota))
        if until and (wait := float(until) - time.time()) > 0:
            raise _limit_error(host, quota, wait)

    async def remember_limit(self, host: str, quota: Quota, seconds: float) -> None:
        await self.context.store.set(_limit_key(host, quota), str(time.time() + seconds).encode(), seconds)


def successful(response: Response) -> Response:
    if not response.ok:
        # The query may hold a key.
        raise status_error(replace(response, url=parse(response.url.href.partition("?")[0])))
    return response


def decode(response: Response, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(response.body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise not_understood(response) from None


def not_understood(response: Response) -> QuothError:
    return Unreadable(f"{response.url.host} sent a reply that was not understood", "Try again later.")


def _limit_key(host: str, quota: Quota) -> str:
    return f"limit:{host}:{quota.name}"


def _limit_error(host: str, quota: Quota, wait: float) -> RateLimited:
    advice = f"Try again in about {describe_age(max(1, wait))}. {quota.advice}".rstrip()
    return RateLimited(f"The API at {host} is rate-limited", advice, status=429)


def _header(response: Response, name: str) -> float | None:
    value = response.headers.get(f"x-ratelimit-{name}") or response.headers.get(f"ratelimit-{name}") or ""
    return float(value) if re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]+)?", value) else None


def _is_spent(response: Response) -> bool:
    return _header(response, "remaining") == 0


def _is_limited(response: Response) -> bool:
    """GitHub says so with 403, which it also uses for other refusals, and Stack Exchange with 400."""
    if response.status not in (400, 403):
        return response.status == 429
    return _is_spent(response) or "retry-after" in response.headers or bool(_LIMIT_WORDS.search(response.body[:500]))


def _wait(response: Response) -> float:
    wait = retry_after(response)
    if wait is None and _is_spent(response) and (reset := _header(response, "reset")) is not None:
        # GitHub and GitLab give a moment, and Reddit a span.
        wait = reset - time.time() if reset > LONGEST_LIMIT_SECONDS else reset
    if wait is None and not response.ok and (said := _SECONDS_IN_BODY.search(response.body[:500])):
        wait = float(said[1])
    return USUAL_LIMIT_SECONDS if wait is None else min(max(wait, 1), LONGEST_LIMIT_SECONDS)
