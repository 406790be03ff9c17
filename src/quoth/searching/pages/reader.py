"""Classifies a page, and finds its hits."""

import re
from collections.abc import Iterator

import turbohtml
from turbohtml import Document

from quoth.net.messages import Response
from quoth.searching.decoys import are_related, look_like_decoys
from quoth.searching.links import destination
from quoth.searching.outcome import NOT_UNDERSTOOD, Outcome, State, status_failure
from quoth.searching.pages.blocks import hit_of
from quoth.searching.pages.selectors import Selectors
from quoth.searching.pages.signs import says_nothing_found, wall_on
from quoth.searching.pages.structure import repeated_hits
from quoth.searching.query import Query
from quoth.searching.results import Hit

# A wall or an empty page may have a few links with text beside them, but not so many.
MIN_LIST_LENGTH = 5


def read_page(selectors: Selectors, response: Response, query: Query) -> Outcome:
    tree = _parse(response)
    if failure := status_failure(response):
        return (failure.state is not State.RATE_LIMITED and wall_on(tree, response, query)) or failure
    if selectors.ads:
        tree.remove(selectors.ads)
    # Hits come first: results about captchas hold every word that a captcha does.
    hits = tuple(_selected_hits(selectors, tree, response))
    # A page may say that it found nothing, and then suggest other things.
    if selectors.no_results and tree.select_one(selectors.no_results) and (not hits or look_like_decoys(hits, query)):
        return Outcome(State.EMPTY)
    return Outcome(State.RESULTS, hits) if hits else _read_by_structure(selectors, tree, response, query)


def _read_by_structure(selectors: Selectors, tree: Document, response: Response, query: Query) -> Outcome:
    hits = repeated_hits(tree, response.url, selectors.link)
    is_related, is_list = bool(hits) and are_related(hits, query), len(hits) >= MIN_LIST_LENGTH
    if is_related and is_list:
        return Outcome(State.RESULTS, hits)
    if wall := wall_on(tree, response, query):
        return wall
    if says_nothing_found(tree, query):
        return Outcome(State.EMPTY)
    return Outcome(State.RESULTS, hits) if is_related or is_list else NOT_UNDERSTOOD


def read_wall(response: Response, query: Query) -> Outcome:
    """For a page that an API sent in place of its JSON."""
    return wall_on(_parse(response), response, query) or NOT_UNDERSTOOD


def _parse(response: Response) -> Document:
    charset = re.search(r"charset=\W?([\w-]+)", response.content_type or "", re.IGNORECASE)
    try:
        tree = turbohtml.parse(response.body, encoding=charset and charset[1], positions=False)
    except LookupError:  # a label that no browser knows
        tree = turbohtml.parse(response.body, positions=False)
    tree.remove("script, style, svg, template, textarea, select")
    for line_break in tree.select("br"):
        line_break.replace_with(turbohtml.Text(" "))
    return tree


def _selected_hits(selectors: Selectors, tree: Document, response: Response) -> Iterator[Hit]:
    for headline in tree.select(selectors.headline):
        anchor = headline.closest("a[href]") or headline.select_one("a[href]")
        block = headline.closest(selectors.block)
        url = destination(selectors.link(anchor or headline), response.url)
        if url and block and (hit := hit_of(block, headline.text, url, block.select_one(selectors.snippet))):
            yield hit
