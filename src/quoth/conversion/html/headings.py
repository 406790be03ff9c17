"""Which of the ids in and around a heading is its own."""

import re
from itertools import islice

from turbohtml import Element

from quoth.conversion.html.links import Links

# DocBook and Docutils number what has no name.
_GENERATED = re.compile(r"id-?[\d.]+")
# DocBook wraps a heading in three `div`s inside its section.
_WRAPPERS = 5


def anchor_of(heading: Element, links: Links, section: str, before: list[str], inside: list[str]) -> str | None:
    """`before` are the ids since the last block, and `section` the one of them that a `<section>` has."""
    if own := heading.attr("id") or _permalink(heading, links) or section:
        return own
    for name in (*inside, *reversed(before[-_WRAPPERS:])):
        if not _GENERATED.fullmatch(name) and not _names_a_wrapper(heading, name):
            return name
    return None


def _permalink(heading: Element, links: Links) -> str | None:
    for link in heading.iter_elements("a"):
        if not any(map(str.isalnum, link.text)) and (fragment := links.fragment(link.attr("href") or "")):
            return fragment
    return None


def _names_a_wrapper(heading: Element, name: str) -> bool:
    """Whether `name` is that of something like `<div id="content">`, rather than of a section or a bare target."""
    for parent in islice(heading.ancestors, 4 * _WRAPPERS):
        if isinstance(parent, Element) and parent.attr("id") == name:
            return not re.search("sect|refentry|chapter|part|appendix", parent.attr("class") or "")
    return False
