"""Runs of list items that are each a bare link, as in a menu or a table of contents."""

from turbohtml import Element

from quoth.conversion.html.inline import finish_line
from quoth.conversion.html.layout import Piece, Region
from quoth.conversion.html.links import Links

# A menu has no longer item, and this share of its text is in links to other pages.
MAX_LABEL = 60
MIN_LINKED = 0.75

_MORE_THAN_A_LINK = ":not(a, span, div, i:empty), [id]:not(a)"


def bare_link(item: Element) -> tuple[Element, str] | None:
    """The link that is all of a list item, and its label, if that is nothing but one run of text."""
    if item.tag != "li" or item.select_one(_MORE_THAN_A_LINK):
        return None
    links, texts = item.select("a"), [*item.stripped_strings]
    return (links[0], texts[0]) if len(links) == len(texts) == 1 and texts[0] in links[0].text else None


def can_lead(piece: Piece) -> bool:
    """Whether this is a list item that holds nothing but links."""
    return piece.tally.linked >= len(piece.plain) + piece.tally.unread and piece.text.lstrip().startswith("- [")


def follow(leader: Piece, indent: str, item: Element, link: Element, text: str, links: Links) -> bool:
    """Adds `item` to the run that `leader` opens, unless its link needs more care."""
    href = link.attr("href") or ""
    label, plain = finish_line(text)
    target = links.target(href)
    if not target or not label or "[" in label or "]" in label or ("#" in href and links.fragment(href) is not None):
        return False
    names = item.attr("id"), link.attr("id") or link.attr("name")
    if leader.followers is None:
        leader.followers = []
    leader.followers.append((f"{indent}- [{label}]({target})", "\n", tuple(filter(None, names)) if any(names) else ()))
    tally = leader.tally
    tally.links += 1
    tally.linked += len(plain)
    tally.unread += len(plain)
    return True


def fold(pieces: list[Piece], regions: list[Region], start: int) -> None:
    """Makes one piece of the list that fills `pieces` from `start` on, if it is a menu, however deeply nested."""
    leader, *rest = items = pieces[start:]
    size = linked = 0
    for item in items:
        if item.kind != "text" or item.group != leader.group or len(item.plain) > MAX_LABEL or item.tally.code:
            return
        size += len(item.plain) + item.tally.unread
        linked += item.tally.linked - item.tally.local
    if linked < MIN_LINKED * size:
        return
    followers = leader.followers = leader.followers or []
    for item in rest:
        followers.append((item.text, item.joint, item.anchors))
        followers += item.followers or ()
        leader.tally.links += item.tally.links
    leader.tally.linked, leader.tally.unread, leader.tally.local = linked, size - len(leader.plain), 0
    del pieces[start + 1 :]
    while regions and regions[-1][3] > start + 1:
        regions.pop()
