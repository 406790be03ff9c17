"""arXiv's abstract pages: the record from their `citation_*` tags, and the way to the full text.

The export API has the same facts, but often stalls.
"""

import re

from turbohtml import Document as Tree

from quoth.conversion.html.page import parse_tree
from quoth.document import Block, Document, one_line
from quoth.fetching.sites.api import FILE_SECONDS, SiteApi, not_understood, successful
from quoth.fetching.sites.papers.record import Record

_LONGEST_FIELD = 10_000
_CELLS = {"Subjects": "subjects", "Comments": "comments", "Journal": "jref"}


async def fetch(api: SiteApi, paper: str) -> Document:
    response = successful(await api.send(api.url.href, seconds=FILE_SECONDS, identity=None))
    tree = parse_tree(response.body)
    tree.remove(".descriptor")
    title, abstract = _tag(tree, "title"), _tag(tree, "abstract") or _text(tree, "blockquote.abstract")
    if not (title and abstract):
        raise not_understood(response)
    published, updated = (_tag(tree, name).replace("/", "-") for name in ("date", "online_date"))
    has_html = tree.select_one("a[href*='arxiv.org/html/'], a[href^='/html/']") is not None
    facts = {
        "Updated": updated if updated != published else "",
        **{name: _text(tree, f"td.{cell}") for name, cell in _CELLS.items()},
        "DOI": _tag(tree, "doi"),
        "Full text": f"https://arxiv.org/pdf/{paper}" + (f" or https://arxiv.org/html/{paper}" if has_html else ""),
    }
    authors = [" ".join(reversed(name.split(", ", 1))) for name in _tags(tree, "author")]
    is_withdrawn = re.search(rb"(?:This paper|version of this paper) has been withdrawn", response.body)
    notes = ["This paper, or a later version of it, has been withdrawn."] if is_withdrawn else []
    return Record(title, authors, published, "arXiv", facts, [Block("text", abstract)], notes).document(api.url)


def _tags(tree: Tree, name: str) -> list[str]:
    return [one_line(tag.attr("content") or "", _LONGEST_FIELD) for tag in tree.select(f"meta[name=citation_{name}]")]


def _tag(tree: Tree, name: str) -> str:
    return next(iter(_tags(tree, name)), "")


def _text(tree: Tree, selector: str) -> str:
    element = tree.select_one(selector)
    return one_line(element.text, _LONGEST_FIELD) if element else ""
