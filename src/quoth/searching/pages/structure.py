"""Finds results without any class or id: repeated blocks, each with an outside link and text."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator
from typing import NamedTuple

from turbohtml import Document, Element

from quoth.net.url import Url, parse
from quoth.searching.links import destination
from quoth.searching.pages.blocks import HEADINGS, hit_of, title_of
from quoth.searching.results import Hit

# A page of results has a few hundred links, in a dozen or so shapes. The bounds keep a strange page cheap.
MAX_LINKS = 1000
MAX_SHAPES = 20
# Beyond this, more text says no more about whether a block is a result.
FULL_SNIPPET = 120

_FURNITURE = "nav, footer, aside, [role=navigation], [role=contentinfo], [role=complementary], [role=menu]"


class _Link(NamedTuple):
    url: str
    title: str
    is_heading: bool
    cites: bool
    """Whether it shows its address, as a result does and a sublink does not."""
    path: tuple[Element, ...]
    """From the root down to the anchor."""

    @property
    def manner(self) -> tuple[bool, bool]:
        return self.is_heading, self.cites


class _Result(NamedTuple):
    link: _Link
    depth: int
    """Of its block, in the link's path."""
    hit: Hit


def repeated_hits(tree: Document, base: Url, href: Callable[[Element], str]) -> tuple[Hit, ...]:
    links = list(_outside_links(tree, base, href))
    by_shape: dict[Hashable, list[_Link]] = defaultdict(list)
    for link in links:
        by_shape[link.manner, tuple(element.tag for element in link.path)].append(link)
    commonest = sorted(by_shape.values(), key=len, reverse=True)[:MAX_SHAPES]
    best = max((_results(alike) for alike in commonest), key=_weight, default=[])
    if sum(bool(result.hit.snippet) for result in best) < 2:
        return ()
    return tuple(_with_siblings(best, links))


def _outside_links(tree: Document, base: Url, href: Callable[[Element], str]) -> Iterator[_Link]:
    for anchor in tree.select("a[href]")[:MAX_LINKS]:
        url = destination(href(anchor), base)
        if url and parse(url).host != base.host and not anchor.closest(_FURNITURE) and (title := title_of(anchor)):
            ancestors = [node for node in anchor.ancestors if isinstance(node, Element)]
            is_heading = bool(anchor.closest(HEADINGS) or anchor.select_one(HEADINGS))
            yield _Link(url, title, is_heading, bool(anchor.select_one("cite")), (*reversed(ancestors), anchor))


def _results(alike: list[_Link]) -> list[_Result]:
    """A link's block is its largest ancestor that holds no like link to another page."""
    urls_within: dict[Element, set[str]] = defaultdict(set)
    for link in alike:
        for element in link.path:
            urls_within[element].add(link.url)
    results: dict[str, _Result] = {}
    for link in alike:
        depth = next((depth for depth, element in enumerate(link.path) if len(urls_within[element]) == 1), 0)
        if depth and link.url not in results and (hit := hit_of(link.path[depth], link.title, link.url)):
            results[link.url] = _Result(link, depth, hit)
    if any(result.hit.snippet for result in results.values()):
        return list(results.values())
    return [_with_text_below(result, urls_within) for result in results.values()]


def _with_text_below(result: _Result, linked: Container[Element]) -> _Result:
    """In a table or a definition list, a result's text is in the row after its link."""
    below = next((node for node in result.link.path[result.depth].next_siblings if isinstance(node, Element)), None)
    if below is None or below in linked or below.tag not in ("tr", "dd", "p"):
        return result
    return result._replace(hit=hit_of(below, result.link.title, result.link.url) or result.hit)


def _weight(results: list[_Result]) -> int:
    return sum(min(len(result.hit.snippet), FULL_SNIPPET) * (2 if result.link.is_heading else 1) for result in results)


def _with_siblings(results: list[_Result], links: list[_Link]) -> Iterator[Hit]:
    """In the page's order, with the results that a picture or a list of sublinks has given another shape."""
    known = {result.link: result.hit for result in results}
    urls = {link.url for link in known}
    seen = {result.link.path[result.depth] for result in results}
    models = {result.link.path[result.depth - 1]: result for result in results}
    for link in links:
        if link in known:
            yield known[link]
        elif link.url in urls:
            continue
        elif model := next((models[element] for element in reversed(link.path[:-1]) if element in models), None):
            block = link.path[model.depth]
            alike = block.tag == model.link.path[model.depth].tag and link.manner == model.link.manner
            if alike and block not in seen and seen.isdisjoint(link.path) and _is_one_site(block, links):
                seen.add(block)
                if (hit := hit_of(block, link.title, link.url)) and hit.snippet:
                    yield hit


def _is_one_site(block: Element, links: list[_Link]) -> bool:
    """A box of news, videos or an answer's sources leads to several."""
    return len({parse(link.url).host for link in links if block in link.path}) == 1
