"""Several URLs that the caller named, read together under one budget."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial

from quoth.crawling.call import Call
from quoth.document import one_line
from quoth.errors import QuothError, Timeout, UsageError
from quoth.fetching.context import Restraint
from quoth.fetching.fetcher import Fetcher, Found
from quoth.fetching.snapshot import purpose_of
from quoth.fetching.target import parse_target
from quoth.net.url import shown
from quoth.reading import MIN_CHARS, Page, read
from quoth.reading.across import answers_across
from quoth.reading.cursor import split_cursor
from quoth.reading.own_lines import inside_brackets
from quoth.reading.sources import notice_within, side_by_side

MAX_URLS = 20
# For each URL: its own header and notice, or the reason why it failed.
LEAST_CHARS = MIN_CHARS + 100
# Below this, a page's matches are by chance, and say nothing of whether it answers.
LEAST_CONFIDENCE = 0.1


async def read_together(fetcher: Fetcher, urls: Sequence[str], call: Call) -> Page:
    if len(urls) > MAX_URLS:
        raise UsageError(f"url has {len(urls)} addresses, and one call reads up to {MAX_URLS}", "Pass fewer.")
    if call.start:
        raise UsageError("start is an offset in one page, but url has several", "Pass only that page's URL.")
    if cursor := split_cursor(call.query)[1]:
        raise UsageError(f"{cursor} counts the passages of one page, but url has several", "Pass only that page's URL.")
    if 0 < call.budget < (least := LEAST_CHARS * len(urls)):
        raise UsageError(f"max_chars is too small for {len(urls)} URLs", f"Pass {least} or more, or fewer URLs.")
    restraint, deadline = Restraint(call.browser), call.fetching_deadline()
    purpose = purpose_of(fresh=call.fresh, start=0, selective=bool(call.query))

    async def get(url: str) -> Found | QuothError:
        try:
            async with asyncio.timeout(deadline - time.monotonic()):
                return await fetcher.get(parse_target(url), call.policy, purpose, call.paths, restraint=restraint)
        except TimeoutError:
            return Timeout("It timed out", "Try again, or use another source.")
        except QuothError as failure:
            return failure

    results = await asyncio.gather(*map(get, urls))
    found = [result for result in results if isinstance(result, Found)]
    failed = [(url, result) for url, result in zip(urls, results, strict=True) if isinstance(result, QuothError)]
    causes = [f"{shown(url, 120)}: {one_line(failure.cause, 150)}." for url, failure in failed]
    if not found:
        first = failed[0][1]
        first.cause = f"None of the {len(urls)} URLs could be read. {' '.join(causes)[:-1]}"
        raise first
    limit = (call.budget or LEAST_CHARS * len(urls)) - (MIN_CHARS + 2) * len(found)
    notice = notice_within([f"Read {len(found)} of {len(urls)} URLs.", *map(inside_brackets, causes)], limit)
    readers = [partial(_read, one, call) for one in found]
    shares = await asyncio.to_thread(_shares, found, call)
    return await asyncio.to_thread(call.bounded, lambda budget: side_by_side(readers, budget, notice, shares))


def _shares(found: Sequence[Found], call: Call) -> list[float]:
    """By how much of the query each page's best passages have, so that pages which all answer get alike."""
    weights = [1.0] * len(found)
    # A fragment says which part is wanted, and the rest of its page says nothing of that.
    if call.query and call.budget and not any(one.section for one in found):
        answers = answers_across([one.document for one in found], call.query, 0)
        weights = [max(answer.confidence, LEAST_CONFIDENCE) ** 3 for answer in answers]
    return [weight / sum(weights) for weight in weights]


def _read(found: Found, call: Call, budget: int) -> Page:
    return read(found.document, call.query, 0, budget, section=found.section, raw=call.raw, notes=found.notes)
