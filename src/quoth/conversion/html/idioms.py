"""Rewrites the habits of documentation generators and highlighters as the plain HTML that they stand for."""

from collections.abc import Callable
from contextlib import suppress

from turbohtml import Document, Element, Node, Text

from quoth.conversion.html.classes import Classes
from quoth.conversion.html.hidden import NOTE_CLASS, move_label

CALLOUT = "quoth-callout"
SIGNATURE = "quoth-signature"
NOTE = "quoth-note"

# An element with more text than this is no mere control, whatever its class.
_MAX_CONTROL = 80
# Names are cut further on, and the role must come before that.
_MAX_CLASSES = 120
_CELL_ROLES = "[role=cell], [role=gridcell], [role=columnheader], [role=rowheader]"
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def rewrite_idioms(tree: Document, classes: Classes) -> None:
    named = (
        span
        for span in classes.containing("note", "Note", "ooltip", "opover")
        if NOTE_CLASS.search(span.attr("class") or "")
    )
    for note in dict.fromkeys((*named, *tree.select("span:is([role=tooltip], [role=doc-footnote], [popover])"))):
        if note.tag in ("span", "small", "i", "em", "cite"):
            _enclose_note(note)
    names = [name for name in _REWRITES if name in classes.names]
    for element in classes.named(names):
        if element.parent is not None and element.tag not in (
            "html",
            "body",
            "main",
            "article",
            "section",
            "pre",
            "code",
        ):
            _REWRITES[next(filter(element.has_class, names))](element)


def open_shadows(tree: Document) -> None:
    """A shadow root is shown in place of its host's children, and each of its slots shows some of those."""
    for template in tree.select("template[shadowrootmode]"):
        host, content = template.parent, template.children[0]
        if not isinstance(host, Element):
            continue
        by_slot: dict[str, list[Node]] = {}
        for child in host.children:
            if child != template and (isinstance(child, Element) or child.text.strip()):
                by_slot.setdefault((child.attr("slot") or "") if isinstance(child, Element) else "", []).append(child)
        for slot in list(content.iter_elements("slot")):
            slot.replace_with(*by_slot.pop(slot.attr("name") or "", slot.children))
        template.replace_with(*content.children)


def rewrite_roles(tree: Document) -> None:
    """A table made of roles becomes a table. Any other role becomes a class, where the content model sees it."""
    for element in tree.select("[role], [itemprop]"):
        role = element.attr("role") or element.attr("itemprop")
        element.attrs["class"] = f"{(element.attr('class') or '')[:_MAX_CLASSES]} role-{role}".lstrip()
        if role == "navigation" and element.tag == "div":
            element.tag = "nav"
        elif role in ("table", "grid", "treegrid") and element.tag != "table" and not element.select_one("table"):
            _rebuild_table(element)


def _rebuild_table(table: Element) -> None:
    rows = [row.select(_CELL_ROLES) for row in table.select("[role=row]")]
    # Text outside the cells would be lost.
    if not rows or sum(len(text) for row in rows for cell in row for text in cell.stripped_strings) != sum(
        map(len, table.stripped_strings)
    ):
        return
    for cell in (cell for row in rows for cell in row):
        cell.tag = "th" if (cell.attr("role") or "").endswith("header") else "td"
        cell.attrs["colspan"], cell.attrs["rowspan"] = (
            cell.attr("aria-colspan") or "1",
            cell.attr("aria-rowspan") or "1",
        )
    table.clear()
    table.extend([Element("tr", children=row) for row in rows])
    table.tag = "table"


def _reveal_address(element: Element) -> None:
    """Cloudflare takes any `name@thing` for an address, and leaves it to a script to put it back."""
    with suppress(ValueError):
        key, *hidden = bytes.fromhex(element.attr("data-cfemail") or "")
        link = element.closest("a[href*='/email-protection']") or element
        link.replace_with(Text(bytes(byte ^ key for byte in hidden).decode().replace("\0", "")))


def _enclose_note(note: Element) -> None:
    """A note in the margin, or one that pops up, would run into its sentence."""
    is_innermost = not any(NOTE_CLASS.search(inner.attr("class") or "") for inner in note.select("span[class]"))
    if is_innermost and len(note.text.split()) > 2:
        note.wrap_children(Element(NOTE))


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
    "__cf_email__": _reveal_address,
    "tabbed-labels": _label_tabbed_set,
    "rightside": _move_after_heading,
    "markdown-heading": _name_heading,
}
_REWRITES = {name: rewrite for names, rewrite in _IDIOMS.items() for name in names.split()}
