"""Menus and other lists of bare links. A usual page is full of them, so each is laid out and judged as one piece."""

from turbohtml import Element, Text

from quoth.conversion.escaping import escape_start
from quoth.conversion.html.inline import Tally, finish_line, link_label
from quoth.conversion.html.layout import Piece
from quoth.conversion.html.links import Links

# In a menu, this share of the text is in links.
MIN_LINKED = 0.7
# Deeper items are written at this depth.
MAX_INDENT = 4

_MORE_THAN_LINKS = ":not(li, a, ul, span, div, i:empty), a :is(li, ul)"
_MORE_THAN_A_MENU = "h1, main, article, pre, table, ol ol"

Item = tuple[Element | None, str]
"""A link, or None for a text between links; and its words."""


def list_items(bullets: Element) -> list[Item] | None:
    """If each item of a list is one link with one run of text, and nothing else."""
    links = bullets.select("a")
    if len(links) < 2 or bullets.select_one(_MORE_THAN_LINKS) or len(links) != len(bullets.select("li")):
        return None
    texts = list(bullets.stripped_strings)
    return list(zip(links, texts, strict=True)) if texts == [link.text.strip() for link in links] else None


def menu_items(nav: Element) -> list[Item] | None:
    """If what calls itself a menu is mostly links. Its boxes and its emphasis are not kept."""
    if nav.select_one(_MORE_THAN_A_MENU):
        return None
    items: list[Item] = []
    linked = size = 0
    for node in nav.descendants:
        if type(node) is Text and (text := node.data.strip()):
            link = node.parent.closest("a") if isinstance(node.parent, Element) else None
            size += len(text)
            linked += len(text) if link is not None else 0
            if link is not None and items and items[-1][0] == link:
                text = f"{items.pop()[1]} {text}"
            items.append((link, text))
    return items if len(items) > 1 and linked >= MIN_LINKED * size else None


def is_named_menu(bullets: Element) -> bool:
    names = bullets.attr("class") or ""
    return "menu" in names or "nav" in names


def as_piece(menu: Element, items: list[Item], links: Links, indent: str) -> Piece | None:
    """The first item is the piece, and the others are its followers."""
    indents: dict[Element | None, str] = {}
    for depth in range(1, MAX_INDENT + 1):
        nested = menu.select(f":scope {'li ' * depth}li a")
        indents |= dict.fromkeys(nested, "  " * depth)
        if not nested:
            break
    tally = Tally(names=items[0][0].attr("class") if items[0][0] is not None else None)
    has_anchors = menu.select_one("[id], [name]") is not None
    lines = []
    opening = ""
    deepest = indent
    for link, text in items:
        label, plain = finish_line(text)
        if not label:
            continue
        opening = opening or plain
        tally.unread += len(plain)
        href = link.attr("href") if link is not None else None
        is_local = href is not None and "#" in href and links.fragment(href) is not None
        target = links.target(href) if href and not is_local else ""
        if href is not None:
            tally.links += 1
            tally.linked += len(plain)
            tally.local += len(plain) if is_local else 0
        # An item may lie under one that has no text.
        own = min(indent + indents.get(link, ""), deepest) if indents else indent
        deepest = own + "  "
        line = f"{own}- {link_label(label, target) if target else escape_start(label)}"
        lines.append((line, "\n", _anchors(link) if has_anchors else ()))
    if not lines:
        return None
    tally.unread -= len(opening)
    return Piece("text", lines[0][0], opening, tally, lines[0][2], joint="\n", followers=lines[1:])


def _anchors(link: Element | None) -> tuple[str, ...]:
    if link is None:
        return ()
    name = link.attr("id") or link.attr("name") or (isinstance(item := link.parent, Element) and item.attr("id"))
    return (name,) if name else ()
