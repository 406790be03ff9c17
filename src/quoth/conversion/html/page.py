"""From bytes to a tree, and from a tree to its visible text."""

import codecs
import re
from itertools import islice

import turbohtml

from quoth.conversion.html.bylines import mark_authors
from quoth.conversion.html.classes import Classes
from quoth.conversion.html.hidden import remove_unseen
from quoth.conversion.html.idioms import open_shadows, rewrite_idioms, rewrite_roles
from quoth.conversion.html.layout import Layout
from quoth.conversion.html.links import Links
from quoth.conversion.html.lists import nest_stray_lists
from quoth.conversion.html.maths import mark_formulas
from quoth.conversion.html.media import describe_media
from quoth.conversion.html.nesting_limit import within_nesting_limit
from quoth.conversion.html.pagination import next_page
from quoth.conversion.html.sheet import Sheet
from quoth.conversion.html.styles import apply_styles
from quoth.conversion.html.walk import lay_out
from quoth.conversion.source import count_tags

# A tag takes up to 500 bytes in the tree and the walk. Real pages have under a tenth as many, and this admits a table
# of 50,000 rows and 13 columns.
MAX_TAGS = 720_000

# Sites whose classes are generated, or only name styles, still name their parts for tests and screen readers.
_PURPOSES = (
    *("aria-label", "itemtype", "data-testid", "data-test", "data-test-id", "data-component", "data-module"),
    *("data-section", "data-section-type", "data-widget_type", "data-elementor-type"),
)
_WITH_PURPOSE = (
    f":is(div, section, article, nav, aside, form, ul, li):is({', '.join(f'[{name}]' for name in _PURPOSES)})"
)
_MAX_PURPOSE = 60
_NOT_PLAIN = (
    "[class], [style], [role], [hidden], [aria-hidden], :is(ul, ol) > :is(ul, ol), "
    ":not(html, head, body, div, p, br, a, b, i, em, strong, code, pre, blockquote, ul, ol, li, h2, h3, h4)"
)
# In XHTML these are empty. As HTML, each would take the rest of the page for its content.
_SELF_CLOSED = rb"""<(?<!["']<)(script|title|style|textarea|iframe)\b([^<>]{0,2000}?)/>"""


def readable_start(data: bytes) -> bytes:
    """As much of a page as has `MAX_TAGS` tags, not counting end tags."""
    if len(data) <= MAX_TAGS or count_tags(data) <= MAX_TAGS:
        return data
    excess = next(islice(re.finditer(rb"<(?!/)", data), MAX_TAGS, None), None)
    return data[: excess.start()] if excess else data


def parse_tree(data: bytes | str, charset: str | None = None) -> turbohtml.Document:
    if isinstance(data, bytes) and data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        data = data.decode("utf-32", "replace")  # The HTML standard leaves this one out.
    elif isinstance(data, bytes):
        is_xhtml = b"/1999/xhtml" in data[:2000]
        data = within_nesting_limit(re.sub(_SELF_CLOSED, rb"<\1\2></\1>", data) if is_xhtml else data)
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


def links_of(tree: turbohtml.Document, url: str | None) -> Links:
    base = tree.base_url(url or "") if any(tree.iter_elements("base")) else url or ""
    canonical = next((link for link in tree.iter_elements("link") if link.attr("rel") == "canonical"), None)
    return Links(url, base, canonical.attr("href") or "" if canonical else "")


def visible_layout(tree: turbohtml.Document, links: Links) -> Layout:
    """All that a reader can see or open. The tree is changed on the way."""
    sheet = Sheet(tree)
    _open_fallbacks(tree)
    open_shadows(tree)
    classes = Classes(tree)
    continuation = next_page(tree, classes, links)
    mark_formulas(tree, classes.names)
    sheet.inline(tree, classes)
    describe_media(tree, classes)
    remove_unseen(tree, classes, sheet)
    rewrite_idioms(tree, classes)
    apply_styles(tree, classes)
    rewrite_roles(tree)
    nest_stray_lists(tree)
    mark_authors(tree, classes)
    for picture in [picture for picture in tree.iter_elements("img") if not picture.attr("alt")]:
        picture.extract()  # This spares the walk a look at each.
    layout = lay_out(tree.root, links, sheet, _purposes(tree)) if tree.root else Layout([], [], set())
    layout.next_page = continuation
    return layout


def fragment_layout(markup: str, url: str | None) -> Layout:
    """A feed has hundreds of small pieces, and most have nothing that the rewriting looks for."""
    tree, links = parse_tree(markup), Links(url, url or "")
    if tree.root is None or tree.select_one(_NOT_PLAIN):
        return visible_layout(tree, links)
    return lay_out(tree.root, links, Sheet(tree), {})


def _purposes(tree: turbohtml.Document) -> dict[turbohtml.Element, str]:
    """What containers are for, as one word each, where an attribute says so."""
    return {
        element: "_".join(" ".join(filter(None, map(element.attr, _PURPOSES)))[:_MAX_PURPOSE].split())
        for element in tree.select(_WITH_PURPOSE)
    }


def _open_fallbacks(tree: turbohtml.Document) -> None:
    """Parses each `<noscript>` apart, as pages leave tags open in them. Some hold a whole forum, most a picture."""
    for fallback in list(tree.iter_elements(("noscript", "noframes"))):
        content = turbohtml.parse_fragment(fallback.text, positions=False)
        if content.text.strip():
            fallback.clear()
            fallback.append(content)
        else:
            fallback.extract()
