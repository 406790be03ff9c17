"""Looks for the indexes that a site publishes, in the places where each kind is kept."""

import asyncio
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from quoth.crawling import indexes
from quoth.crawling.crawl import Crawl
from quoth.crawling.frontier import Frontier
from quoth.crawling.indexes import Index
from quoth.document import Document
from quoth.errors import InvalidURL
from quoth.net.url import parse

MAX_SITEMAPS = 3
# Every Sphinx theme links to one of these, which lie beside the search index.
_SPHINX_PAGE = re.compile(r"(.*/)(?:genindex|py-modindex|search)(\.html|/)")

Place = tuple[str, Callable[[bytes, str], Index]]


async def discover(crawl: Crawl, frontier: Frontier, start: Document, query: str) -> bool:
    """Adds what the indexes have to the frontier. True if one of them lists all of the folder's pages."""
    found: list[Index] = []
    # Under a crawl delay each guess costs time that the pages need.
    if not crawl.delay or len(frontier.pages) < 10:
        found = await _read(crawl, _first_places(crawl, frontier, start))
    more = sorted((url for index in found for url in index.sitemaps), key=lambda url: frontier.folder not in url)
    places: list[Place] = [(url, indexes.sitemap) for url in more[:MAX_SITEMAPS]]
    if query and not any(index.in_text for index in found):
        beside = [url for url, index in crawl.site.indexes.items() if url.endswith("/llms.txt") and index.entries]
        places += [(url.removesuffix(".txt") + "-full.txt", indexes.llms_full) for url in sorted(beside, key=len)[-1:]]
    found += await _read(crawl, places)
    frontier.is_cut |= len(more) > MAX_SITEMAPS

    def add_all() -> None:
        for index in found:
            frontier.add_index(index, query)
        frontier.widen()
        if query:
            frontier.weigh_texts(query)

    await asyncio.to_thread(add_all)
    folder = crawl.home.origin_href + frontier.folder
    listed = sum(entry.url.startswith(folder) for index in found if index.is_complete for entry in index.entries)
    return listed > 1 and 2 * listed >= len(frontier.pages)


def _first_places(crawl: Crawl, frontier: Frontier, start: Document) -> list[Place]:
    folder, paths = frontier.folder, [url.path for url in frontier.linked]
    # A manual's home is the highest folder above this one that its pages link to.
    above = (path.removesuffix("index.html") for path in paths)
    root = min(
        (path for path in above if path[1:] and path.endswith("/") and folder.startswith(path)), key=len, default=folder
    )
    named = sorted(crawl.site.robots.sitemaps if crawl.site.robots else (), key=lambda url: root not in url)
    frontier.is_cut |= len(named) > MAX_SITEMAPS
    sitemaps = named[:MAX_SITEMAPS] or [f"{root}sitemap.xml", "/sitemap.xml"]
    places: list[Place] = [(f"{root}llms.txt", indexes.llms), ("/llms.txt", indexes.llms)]
    places += [(url, indexes.sitemap) for url in sitemaps]
    if start.format != "html":
        return places
    marked = next((found for path in paths if (found := _SPHINX_PAGE.fullmatch(path))), None)
    has_files = sum(path.endswith(".html") for path in paths) * 2 >= len(paths)
    home, suffix = marked.groups() if marked else (root, ".html" if has_files else "/")
    places.append((f"{home}searchindex.js", partial(indexes.sphinx, suffix=suffix)))
    homes = [root, "/"] if "/" in paths else [root]
    return places + [(f"{home}search/search_index.json", indexes.mkdocs) for home in homes]


async def _read(crawl: Crawl, places: Iterable[Place]) -> list[Index]:
    readers = {}
    for address, reader in places:
        with suppress(InvalidURL):
            readers[parse(address, crawl.home)] = reader
    return await asyncio.gather(*(crawl.index(url, reader) for url, reader in readers.items()))
