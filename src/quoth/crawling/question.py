"""Answers a query from a whole site: reads the likeliest pages, a few at a time, and learns from each."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from quoth import progress
from quoth.crawling.call import Call
from quoth.crawling.crawl import Crawl
from quoth.crawling.discovery import discover
from quoth.crawling.frontier import Candidate, Frontier
from quoth.crawling.reports import shortfalls
from quoth.document import one_line
from quoth.reading import DEFAULT_CHARS, Page
from quoth.reading.own_lines import inside_brackets
from quoth.reading.page import header_of
from quoth.reading.related import listed
from quoth.reading.sources import MAX_SOURCES, Comparison, Source

MAX_REQUESTS = 40
# Cached pages cost no request, but they do cost time and memory.
MAX_PAGES = 40
MAX_CHARACTERS = 6_000_000
AT_ONCE = 8
# It is sure once a passage has this much of the query, and no unread page looks nearly as likely as the first did.
SURE, NEARLY = 0.85, 0.6
# With less of the query than this, the notice says that the passages may not answer.
DOUBTFUL = 0.5
NEXT_NAMED = 3


async def ask(crawl: Crawl, start: Source, call: Call) -> Page:
    query, sources = call.query, [start]
    frontier = await asyncio.to_thread(Frontier, crawl.home, start.document, crawl.allows)
    await discover(crawl, frontier, start.document, query)

    def reconsider(
        new: Sequence[Source | None], earlier: Comparison | None
    ) -> tuple[Comparison, list[tuple[float, Candidate]]]:
        sources.extend(source for source in new if source and frontier.add_page(source.document))
        comparison = Comparison(sources, query, earlier)
        chances = {source.document.url: chance for source, chance in zip(sources, comparison.chances, strict=True)}
        return comparison, frontier.ranked(query, chances)

    comparison, unread = await asyncio.to_thread(reconsider, [], None)
    likeliest, tried = next((score for score, page in unread if not page.is_index), 0), 1
    while unread and not crawl.is_over and tried < MAX_PAGES and _size(sources) < MAX_CHARACTERS:
        if comparison.confidence >= SURE and unread[0][0] < NEARLY * likeliest:
            break
        chosen = [
            page for _, page in unread[: min(1 if crawl.delay else AT_ONCE, crawl.requests_left, MAX_PAGES - tried)]
        ]
        progress.report(f"Read {len(sources)} pages of {crawl.home.host}")
        new = await crawl.pages(chosen)
        tried += len(chosen)
        comparison, unread = await asyncio.to_thread(reconsider, new, comparison)
    comparison = await _up_to_date(crawl, comparison, query)
    likely = [page.link for score, page in unread[:NEXT_NAMED] if score > 0]
    sentences = [
        f"Read {len(sources)} of {max(len(frontier.pages), len(sources)):,} known pages under "
        f"{inside_brackets(one_line(frontier.folder, 80))}.",
        _verdict(comparison),
        *shortfalls(crawl, frontier),
        comparison.missing,
        "To read on, pass a page's URL and a start, without follow." if comparison.best else "",
        f"Next most likely: {listed(likely)}" if likely else "",
    ]

    def within(budget: int) -> Page:
        budget = budget or DEFAULT_CHARS
        answer = comparison.page(start.document, budget, sentences)
        header = "" if answer.text else header_of(start.document, ())
        return replace(answer, header=header).with_header_within(budget // 3)

    return await asyncio.to_thread(call.bounded, within)


async def _up_to_date(crawl: Crawl, comparison: Comparison, query: str) -> Comparison:
    """An earlier call's copies serve to choose pages. Those that are shown follow the cache's own rules."""
    sources = list(comparison.sources)
    old = [at for at in comparison.best[:MAX_SOURCES] if id(sources[at]) in crawl.reused]
    new = await asyncio.gather(*(crawl.page(crawl.reused[id(sources[at])], may_reuse=False) for at in old))
    is_changed = False
    for at, source in zip(old, new, strict=True):
        if source and source.document.blocks != sources[at].document.blocks:
            sources[at], is_changed = source, True
        else:
            notes = source.notes if source else ("A copy from the last two minutes, which could not be checked.",)
            sources[at] = replace(sources[at], notes=notes)
    comparison.sources = sources
    return await asyncio.to_thread(Comparison, sources, query, comparison) if is_changed else comparison


def _verdict(comparison: Comparison) -> str:
    if not comparison.best:
        return "Nothing in them matches the query."
    return "These passages match only part of the query." if comparison.confidence < DOUBTFUL else ""


def _size(sources: Sequence[Source]) -> int:
    return sum(source.document.size for source in sources)
