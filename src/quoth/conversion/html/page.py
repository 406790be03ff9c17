"""From bytes to a tree, and from a tree to its visible text."""

import codecs
import re
from itertools import islice
from typing import cast

import turbohtml

from quoth.conversion.html.hidden import remove_unseen
from quoth.conversion.html.idioms import rewrite_idioms
from quoth.conversion.html.layout import Layout
from quoth.conversion.html.links import Links
from quoth.conversion.html.maths import mark_formulas
from quoth.conversion.html.walk import lay_out

# A tag takes up to 500 bytes in the tree and the walk. Real pages have under a tenth as many, and this admits a table
# of 50,000 rows and 13 columns.
MAX_TAGS = 720_000

# Sites whose classes are generated, or only name styles, still name their parts for tests and screen readers.
_PURPOSES = (
    *("aria-label", "itemtype", "data-testid", "data-test", "data-test-id", "data-component", "data-module"),
    *("data-section", "data-section-type", "data-widget_type", "data-elementor-type"),
)
_WITH_PURPOSE = (
    f":is({', '.join(f'[{name}]' for name in _PURPOSES)}):is(div, section, article, nav, aside, form, ul, li)"
)
_MAX_PURPOSE = 60


def readable_start(data: bytes) -> bytes:
    """As much of a page as has `MAX_TAGS` tags, not counting end tags."""
    if len(data) <= MAX_TAGS or data.count(b"<") <= MAX_TAGS:
        return data
    excess = next(islice(re.finditer(rb"<(?!/)", data), MAX_TAGS, None), None)
    return data[: excess.start()] if excess else data


def parse_tree(data: bytes | str, charset: str | None = None) -> turbohtml.Document:
    if isinstance(data, bytes) and data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        data = data.decode("utf-32", "replace")  # The HTML standard leaves this one out.
    try:
        return turbohtml.parse(
            data,
            encoding=charset,
            detect_encoding=True,
            positions=False,
            scripting=True,
            allow_declarative_shadow_roots=False,
        )
    except LookupError:  # A browser ignores a label that it does not know.
        return parse_tree(data)


def visible_layout(tree: turbohtml.Document, url: str | None) -> Layout:
    """All that a reader can see. The tree is changed on the way."""
    links = Links(url, tree.base_url(url or "") if any(tree.iter_elements("base")) else url or "")
    _open_fallbacks(tree)
    classes = _class_names(tree)
    mark_formulas(tree, classes)
    remove_unseen(tree)
    rewrite_idioms(tree, classes)
    _simplify(tree)
    return lay_out(tree.root, links, _purposes(tree)) if tree.root else Layout([], [])


def _class_names(tree: turbohtml.Document) -> set[str]:
    """Knowing which classes a page has spares most pages the search for rare ones."""
    return set(" ".join(set(cast("list[str]", tree.xpath("//@class")))).split())


def _purposes(tree: turbohtml.Document) -> dict[turbohtml.Element, str]:
    """What containers are for, as one word each, where an attribute says so."""
    return {
        element: "_".join(" ".join(filter(None, map(element.attr, _PURPOSES)))[:_MAX_PURPOSE].split())
        for element in tree.select(_WITH_PURPOSE)
    }


def _simplify(tree: turbohtml.Document) -> None:
    """Spares the walk a look at mute pictures, and at two attributes that few elements have."""
    for picture in [picture for picture in tree.iter_elements("img") if not picture.attr("alt")]:
        picture.extract()
    for element in tree.select("[role], [itemprop]"):
        role = element.attr("role") or element.attr("itemprop")
        element.attrs["class"] = f"role-{role} {element.attr('class', '')}"


def _open_fallbacks(tree: turbohtml.Document) -> None:
    """Parses each `<noscript>` apart, as pages leave tags open in them. Some hold a whole forum, most a picture."""
    for fallback in list(tree.iter_elements("noscript")):
        content = turbohtml.parse_fragment(fallback.text, positions=False)
        if content.text.strip():
            fallback.clear()
            fallback.append(content)
        else:
            fallback.extract()
