"""Classes a page, and finds its hits."""

import re
from collections.abc import Iterator

import turbohtml
from turbohtml import Document

from quoth.net.messages import Response
from quoth.searching.decoys import are_decoys, are_related
from quoth.searching.engine import PageEngine, failure_of
from quoth.searching.links import destination
from quoth.searching.pages.blocks import hit_of
from quoth.searching.pages.signs import says_nothing_found, wall_on
from quoth.searching.pages.structure import repeated_hits
from quoth.searching.query import Query
from quoth.searching.reply import Reply, State
from quoth.searching.results import Hit

# A wall or an empty page may have a few links with text beside them, but not so many.
PLAINLY_A_LIST = 5

# The rest is short, since a query of nonsense draws unrelated results from a willing engine too.
_DECOYS = Reply(State.BLOCKED, detail="served results unrelated to the query", rest=60)
_STRANGE = Reply(State.NOT_UNDERSTOOD, detail="sent a reply that was not understood")


def read_page(engine: PageEngine, response: Response, query: Query) -> Reply:
    tree = _parse(response)
    if failure := failure_of(response):
        return (failure.state is not State.RATE_LIMITED and wall_on(tree, response, query)) or failure
    if engine.ads:
        tree.remove(engine.ads)
    # Hits come first: results about captchas hold every word that a captcha does.
    hits = tuple(_selected_hits(engine, tree, response))
    if hits and not are_decoys(hits, query):
        return Reply(State.RESULTS, hits)
    if engine.nothing and tree.select_one(engine.nothing):
        return Reply(State.EMPTY)
    if hits:
        return _DECOYS
    return _read_by_structure(engine, tree, response, query)


def _read_by_structure(engine: PageEngine, tree: Document, response: Response, query: Query) -> Reply:
    hits = repeated_hits(tree, response.url, engine.link)
    related = bool(hits) and are_related(hits, query)
    if related and len(hits) >= PLAINLY_A_LIST:
        return Reply(State.RESULTS, hits)
    if wall := wall_on(tree, response, query):
        return wall
    if says_nothing_found(tree, query):
        return Reply(State.EMPTY)
    if related:
        return Reply(State.RESULTS, hits)
    return _DECOYS if are_decoys(hits, query) else _STRANGE


def read_wall(response: Response, query: Query) -> Reply:
    """For whatever an API sent in place of its JSON."""
    is_page = response.body.lstrip().startswith(b"<")
    return (is_page and wall_on(_parse(response), response, query)) or _STRANGE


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


def _selected_hits(engine: PageEngine, tree: Document, response: Response) -> Iterator[Hit]:
    for headline in tree.select(engine.headline):
        anchor = headline.closest("a[href]") or headline.select_one("a[href]")
        block = headline.closest(engine.block)
        url = anchor and destination(engine.link(anchor), response.url)
        if url and block and (hit := hit_of(block, headline.text, url, block.select_one(engine.snippet))):
            yield hit
