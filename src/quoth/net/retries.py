"""When to try a hop again, and how long to wait first."""

import time
from collections.abc import Awaitable, Callable
from datetime import UTC

import tenacity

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
_BACKOFF = tenacity.wait_exponential(multiplier=0.2) + tenacity.wait_random(0, 0.1)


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

    def should_retry(state: tenacity.RetryCallState) -> bool:
        assert state.outcome
        if error := state.outcome.exception():
            return isinstance(error, ConnectionFailed) or (isinstance(error, LookupFailed) and error.is_transient)
        response: Response = state.outcome.result()
        if response.ok and response.cut == "broken":
            partial.append(response)
        return _is_transient(response)

    def wait(state: tenacity.RetryCallState) -> float:
        asked = retry_after(state.outcome.result()) if state.outcome and not state.outcome.failed else None
        return _BACKOFF(state) if asked is None else asked

    def should_stop(state: tenacity.RetryCallState) -> bool:
        patience = min(MAX_RETRY_AFTER, chain.remaining - ATTEMPT_SECONDS)
        return state.attempt_number >= attempts or state.upcoming_sleep > patience

    def give_up(state: tenacity.RetryCallState) -> Response:
        assert state.outcome
        return max(partial, key=lambda response: len(response.body)) if partial else state.outcome.result()

    retrying = tenacity.AsyncRetrying(retry=should_retry, wait=wait, stop=should_stop, retry_error_callback=give_up)
    return await retrying(attempt)
