"""A site's pages as a document: a list of links under the headings of their folders."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from quoth import progress
from quoth.crawling.addresses import pattern_of
from quoth.crawling.crawl import Crawl
from quoth.crawling.discovery import discover
from quoth.crawling.frontier import Candidate, Frontier
from quoth.crawling.reports import pages, shortfalls
from quoth.document import Block, Document, one_line
from quoth.reading.related import words_of_url

# Without an index, pages are known only by links. At the usual pace these take 20 s.
MAX_REQUESTS = 200
AT_ONCE = 8
# Of pages that differ only in numbers, such as the months of a calendar.
MAX_OF_PATTERN = 25


async def outline(crawl: Crawl, start: Document) -> Document:
    frontier = await asyncio.to_thread(Frontier, crawl.home, start, crawl.allows)
    is_indexed = await discover(crawl, frontier, start, "")
    read = 1
    patterns: Counter[str] = Counter()
    while not is_indexed and not crawl.is_over and patterns.total() < MAX_REQUESTS:
        chosen: list[Candidate] = []
        for page in frontier.pages:
            if not page.is_tried and len(chosen) < AT_ONCE and patterns[pattern_of(page.url)] < MAX_OF_PATTERN:
                patterns[pattern_of(page.url)] += 1
                chosen.append(page)
        if not chosen:
            break
        progress.report(f"Read {read} pages of {crawl.home.host}")
        for source in await crawl.pages(chosen):
            read += bool(source and await asyncio.to_thread(frontier.add_page, source.document))
    others = [page for page in frontier.pages if page is not frontier.start and page.url.href not in crawl.failures]
    unread = sum(not page.is_tried for page in others)
    basis = "the site's own index" if is_indexed else f"the links of {pages(read)}"
    notes = [f"{pages(len(others))} beside this one under {one_line(frontier.folder, 80)}, by {basis}."]
    if unread and not is_indexed:
        notes.append(f"The list may be incomplete: {unread:,} of them were not read, and may link to more.")
    blocks = await asyncio.to_thread(_blocks, others)
    title = f"Pages of {start.title or crawl.home.host}"
    return Document(blocks, start.url, title, format="markdown", notes=(*notes, *shortfalls(crawl, frontier)))


def _blocks(known: Sequence[Candidate]) -> tuple[Block, ...]:
    folders: dict[str, list[Candidate]] = defaultdict(list)
    for page in known:
        folders[page.url.path.rstrip("/").rpartition("/")[0].lstrip("/") + "/"].append(page)
    blocks = []
    for folder, within in folders.items():
        if len(folders) > 1:
            blocks.append(Block("heading", f"## {folder}", level=2))
        blocks += [Block("text", _line(page), "\n" if at else "\n\n") for at, page in enumerate(within)]
    return tuple(blocks)


def _line(page: Candidate) -> str:
    title = re.sub(r"[\[\]\\]", r"\\\g<0>", one_line(page.link.text or words_of_url(page.url.href), 150))
    address = re.sub(r"[()\[\]]", lambda sign: f"%{ord(sign[0]):X}", page.url.href)
    return f"- [{title or 'Home'}]({address})"
