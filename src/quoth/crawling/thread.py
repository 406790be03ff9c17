"""A thread or a list that goes on over several pages, as one document."""

from dataclasses import replace

from quoth.crawling.addresses import key_of, page_at
from quoth.crawling.crawl import Crawl
from quoth.crawling.reports import pages
from quoth.document import Block, Document
from quoth.links import Link
from quoth.net.url import parse

MAX_PAGES = 40
MAX_CHARACTERS = 4_000_000


async def joined(crawl: Crawl, first: Document, wanted: int) -> tuple[Document, tuple[str, ...]]:
    """With the URLs of its parts. It ends once it has `wanted` characters; more parts only add to its end."""
    parts, seen, why = [first], {key_of(crawl.home)}, ""
    following = first.next_page
    while following and len(parts) < MAX_PAGES and sum(len(part.markdown) for part in parts) <= wanted:
        if not (url := page_at(Link(following, ""), crawl.home)) or not crawl.allows(url):
            why = "The next is off the site, looks like an action, or is forbidden by robots.txt."
            break
        if key_of(url) in seen:
            following = None
            break
        seen.add(key_of(url))
        if not (source := await crawl.page(url, may_reuse=False)):
            why = f"The next could not be read: {crawl.failures[url.href]}." if crawl.failures else crawl.ending
            break
        # Past its end, a list may serve its last page again.
        if any(source.document.markdown == part.markdown for part in parts):
            following = None
            break
        parts.append(source.document)
        seen.add(key_of(parse(source.document.url or url.href)))
        following = source.document.next_page
    blocks = list(first.blocks)
    for number, part in enumerate(parts[1:], 2):
        blocks += [Block("heading", f"# Page {number}: {part.url}", level=1), *part.blocks]
    said = f"{pages(len(parts))} joined, {'and more follow' if following else 'to the end'}. {why}".strip()
    notes = tuple(dict.fromkeys((said, *(note for part in parts for note in part.notes))))
    whole = replace(first, blocks=tuple(blocks), next_page=following, notes=notes)
    return whole, tuple(part.url or "" for part in parts)
