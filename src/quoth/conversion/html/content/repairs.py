"""What the model's choice of single blocks must be mended to, so that the result reads as a whole."""

import re
from itertools import compress, pairwise

from quoth.conversion.html.content.cards import is_listing
from quoth.conversion.html.content.features import PROSE, SHARES, WRAPPER_SHARE, Page
from quoth.conversion.html.layout import Piece

# A longer text that a page repeats is a second layout for phones, a slide's clone or a quoted post.
MAX_REPEATED = 40
# A longer run of dropped blocks is something set into the content, rather than a slip of the model.
MAX_GAP = 3
# A block with a lower chance than this is all but surely no content.
UNLIKELY = 0.1
# A picture's description tells a reader little, so it needs a better chance than text.
SURE_PICTURE = 0.8
# A product's own price comes within so many blocks of its name. Later ones are of other products.
PRICE_REACH = 12
# The page's score as a product, for one that does not say that it is.
MIN_PRODUCT_SCORE = -25

_PRICE = re.compile(r"[$€£¥₹₩₽] ?\d|\d ?(?:[$€£¥₹₩₽円元]|zł|kr|USD|EUR|GBP|CHF)|(?:USD|EUR|GBP|CHF) ?\d")
_STOCK = re.compile(r"\b(?:in|out of) stock|sold out", re.IGNORECASE)
_EXTRAS = ("overlay", "consent", "nav")
_INSETS = ("nav", "aside", "related", "share", "offer", "overlay", "form", "button", "unseen", "meta", "author")


def drop_doubtful_extras(pieces: list[Piece], page: Page, chances: list[float], bar: float, kept: list[bool]) -> None:
    """The benefit of the doubt is not for pictures, dialogs, menus or repeated labels. Those must reach `bar`."""
    names = (*_EXTRAS, "related") if _is_product(page) and not is_listing(page) else _EXTRAS
    extras = [(page.families[name], WRAPPER_SHARE if name == "overlay" else SHARES // 2) for name in names]
    buttons, cards = page.families["button"], page.families["card"]
    seen = set()
    for index in compress(range(len(kept)), kept):
        piece = pieces[index]
        tally = piece.tally
        if tally.alt >= 0.9 * len(piece.plain) > tally.unread:
            kept[index] = chances[index] >= SURE_PICTURE
        elif chances[index] < bar:
            # Cards repeat their facts, such as "Full time" or a price.
            is_fact = (cards[index] and not tally.links and not tally.control) or _PRICE.search(piece.plain)
            is_repeat = piece.plain in seen and not is_fact and not piece.followers
            is_button = 0 < buttons[index] < SHARES // 2 and page.sizes[index] < PROSE
            kept[index] = not (is_repeat or is_button or any(0 < shares[index] < most for shares, most in extras))
        if kept[index] and piece.plain:
            seen.add(piece.plain)


def drop_repeats(pieces: list[Piece], page: Page, kept: list[bool]) -> None:
    seen = set()
    for index in compress(range(len(kept)), kept):
        piece = pieces[index]
        is_all_there = not piece.tally.code and not piece.followers
        if len(piece.plain) > MAX_REPEATED and is_all_there and not page.families["definition"][index]:
            text = piece.plain if piece.kind == "text" and not piece.tally.links else piece.text
            kept[index] = text not in seen
            seen.add(text)


def fill_gaps(pieces: list[Piece], page: Page, kept: list[bool]) -> None:
    """Between kept blocks: code, tables, the other items of a list, and lines that are marked up as they are."""
    insets = [page.families[name] for name in _INSETS]
    for before, after in pairwise(list(compress(range(len(kept)), kept))):
        if not 1 < after - before <= MAX_GAP + 1:
            continue
        for index in range(before + 1, after):
            piece = pieces[index]
            if piece.kind == "code":
                kept[index] = True
            elif all(family[index] in (0, family[before], family[after]) for family in insets):
                in_list = piece.group and pieces[before].group == piece.group == pieces[after].group
                is_alike = page.paths[before] == page.paths[index] == page.paths[after]
                is_line = is_alike and page.link_shares[index] < SHARES // 2 and page.sizes[index] <= MAX_REPEATED
                kept[index] = piece.kind == "table" or bool(in_list and is_alike) or is_line


def keep_price(pieces: list[Piece], page: Page, kept: list[bool]) -> None:
    if page.top is None or not _is_product(page):
        return
    for pattern in _PRICE, _STOCK:
        for index in range(page.top, min(page.top + PRICE_REACH, len(pieces))):
            if page.sizes[index] < 100 and pattern.search(pieces[index].plain):
                kept[index] = True
                break


def keep_headings(pieces: list[Piece], page: Page, chances: list[float], kept: list[bool]) -> None:
    """A heading stays with the content that follows it, unless it stands apart and is plainly not its heading."""
    for index in range(len(pieces) - 2, -1, -1):
        level = pieces[index].level
        if level and kept[index + 1] and not kept[index] and not 0 < pieces[index + 1].level <= level:
            group = page.groups[page.group_of[index]]
            is_inside = index > group.start and kept[index - 1] and index + 1 < group.end
            opens_section = index == group.start and level > 1
            kept[index] = is_inside or opens_section or chances[index] > UNLIKELY


def keep_item_openings(pieces: list[Piece], kept: list[bool]) -> None:
    """An indented block would read as code without the item that it is indented under."""
    for index in range(len(pieces) - 1, -1, -1):
        if kept[index] and pieces[index].needs >= 0 and "    " in pieces[index].text[:8]:
            kept[pieces[index].needs] = True


def _is_product(page: Page) -> bool:
    return page.kinds["product"] > MIN_PRODUCT_SCORE or not page.words.isdisjoint(("is:product", "is:og:product"))
