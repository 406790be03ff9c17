"""Rewrites the habits of documentation generators and highlighters as the plain HTML that they stand for."""

from collections.abc import Callable

from turbohtml import Document, Element, Text

from quoth.conversion.html.hidden import move_label

CALLOUT = "quoth-callout"
SIGNATURE = "quoth-signature"

# An element with more text than this is no mere control, whatever its class.
_MAX_CONTROL = 80
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def rewrite_idioms(tree: Document, classes: set[str]) -> None:
    """`classes` are all that the page uses."""
    names = [name for name in _REWRITES if name in classes]
    if not names:
        return
    for element in tree.select(", ".join(f".{name}" for name in names)):
        if element.tag not in ("html", "body", "main", "article", "section", "pre", "code"):
            _REWRITES[next(filter(element.has_class, names))](element)


def _remove_control(element: Element) -> None:
    if len(element.text.strip()) < _MAX_CONTROL and not element.select_one("pre"):
        element.extract()


def _remove_source_link(element: Element) -> None:
    if element.tag == "a":
        _remove_control(element)


def _remove_hint(hint: Element) -> None:
    """Words for screen readers, such as "opens in a new tab", in a link that has words of its own."""
    link = hint.parent
    if hint.tag == "span" and isinstance(link, Element) and link.tag in ("a", "button") and len(link) < 8:
        words = hint.text.strip()
        if link.text.strip() != words or words.startswith("Section titled"):
            hint.extract()


def _mark_signature(element: Element) -> None:
    element.remove(".headerlink, .viewcode-link")
    element.wrap_children(Element(SIGNATURE))


def _mark_code(element: Element) -> None:
    element.tag = "pre"


def _mark_callout(element: Element) -> None:
    if element.tag not in ("div", "aside"):
        return
    headings = list(element.iter_elements(_HEADINGS))
    if len(headings) > 1 or (headings and headings[0].tag in ("h1", "h2")):
        return
    element.tag = CALLOUT
    for title in headings:  # As a heading, "Note" would take the rest of the section for its own.
        title.tag = "p"
        title.wrap_children(Element("b"))


def _label_tabbed_set(labels: Element) -> None:
    """MkDocs lists the labels of its tabs first, and then their panels."""
    content = next((node for node in labels.next_siblings if isinstance(node, Element)), None)
    panels = [node for node in content.children if isinstance(node, Element)] if content else []
    for label, panel in zip(labels.select("label"), panels, strict=False):
        move_label(label, panel)


def _move_after_heading(margin: Element) -> None:
    """rustdoc writes an item's version before its heading, where it would seem to belong to the item above."""
    heading = margin.next_sibling
    if isinstance(heading, Element) and heading.has_class("code-header"):
        for node in margin.children:
            if isinstance(node, Text):
                node.data = node.data.replace("·", "")
        heading.insert_after(margin)


def _name_heading(wrapper: Element) -> None:
    """GitHub puts a heading's permalink after it."""
    heading, link = next(wrapper.iter_elements(_HEADINGS), None), wrapper.select_one("a.anchor[href^='#']")
    if heading and link:
        heading.attrs["id"] = (link.attr("href") or "")[1:]
        link.extract()


_IDIOMS: dict[str, Callable[[Element], None]] = {
    "mw-editsection mw-cite-backlink mw-jump-link viewcode-link example-header hideme": _remove_control,
    "copybutton copy-button copy-btn copy-code-button zeroclipboard-container": _remove_control,
    "src srclink": _remove_source_link,
    "sr-only visually-hidden visuallyhidden screen-reader-text": _remove_hint,
    "sig-object code-header member-signature type-signature": _mark_signature,
    "syntaxhighlighter js-file-line-container cm-content": _mark_code,
    "admonition theme-admonition admonitionblock markdown-alert notecard callout": _mark_callout,
    "note tip warning caution important": _mark_callout,
    "tabbed-labels": _label_tabbed_set,
    "rightside": _move_after_heading,
    "markdown-heading": _name_heading,
}
_REWRITES = {name: rewrite for names, rewrite in _IDIOMS.items() for name in names.split()}
