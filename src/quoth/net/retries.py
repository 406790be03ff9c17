"""When to try a hop again, and how long to wait first."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from datetime import UTC
from itertools import count

from quoth.errors import NetworkError
from quoth.net.failures import ConnectionFailed
from quoth.net.messages import RequestChain, Response
from quoth.net.resolver import LookupFailed
from quoth.wall_signs import CHALLENGE_HEADERS

# 520 to 524 are Cloudflare's, for a site that did not answer it.
TRANSIENT_STATUSES = frozenset({408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524})
# A longer wait is better spent on another source.
MAX_RETRY_AFTER = 30
# What must be left of the deadline after a wait, for the attempt itself.
ATTEMPT_SECONDS = 0.25
# In seconds. The wait doubles each time, and the jitter keeps parallel calls from retrying together.
FIRST_WAIT, JITTER = 0.2, 0.1


def http_date(text: str) -> float | None:
    from email.utils import parsedate_to_datetime

    try:
        moment = parsedate_to_datetime(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None


def retry_after(response: Response) -> float | None:
    """The seconds that the server asks for, in either form of RFC 9110."""
    value = response.headers.get("retry-after", "")
    if value.replace(".", "", 1).isdecimal():
        return min(float(value), 1e9)
    moment = http_date(value)
    return None if moment is None else max(0, moment - (http_date(response.headers.get("date", "")) or time.time()))


def _is_transient(response: Response) -> bool:
    if response.status in TRANSIENT_STATUSES:
        return not any(header in response.headers for header in CHALLENGE_HEADERS)  # a challenge stays one
    return response.ok and response.cut == "broken"


async def with_retries(attempt: Callable[[], Awaitable[Response]], attempts: int, chain: RequestChain) -> Response:
    """The last response or error; but the longest broken download beats a later failure."""
    partial: list[Response] = []
    for number in count(1):
        outcome = await _outcome_of(attempt)
        if isinstance(outcome, Response) and not _is_transient(outcome):
            return outcome
        if isinstance(outcome, Response) and outcome.ok:
            partial.append(outcome)
        asked = retry_after(outcome) if isinstance(outcome, Response) else None
        wait = FIRST_WAIT * 2 ** (number - 1) + random.uniform(0, JITTER) if asked is None else asked
        if number >= attempts or wait > min(MAX_RETRY_AFTER, chain.remaining - ATTEMPT_SECONDS):
            break
        await asyncio.sleep(wait)
    if partial:
        return max(partial, key=lambda response: len(response.body))
    if isinstance(outcome, Response):
        return outcome
    raise outcome


async def _outcome_of(attempt: Callable[[], Awaitable[Response]]) -> Response | NetworkError:
    """A failure that may pass is returned, and any other raised."""
    try:
        return await attempt()
    except (ConnectionFailed, LookupFailed) as failure:
        if isinstance(failure, LookupFailed) and not failure.is_transient:
            raise
        return failure
