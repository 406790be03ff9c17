"""On an index or a shop's shelf the cards are the content, even where prose for search engines follows them."""

from collections import defaultdict
from itertools import compress

from quoth.conversion.html.content.features import SHARES, Page
from quoth.conversion.html.layout import Piece

# The page's score as a listing, above which few other pages lie.
MIN_LISTING_SCORE = -15
# Cards are so many like elements side by side, each of no more than so many blocks.
MIN_CARDS = 5
MAX_CARD = 24
# After more content than this, cards are suggestions rather than what the page is for.
MAX_INTRODUCTION = 1000

_ELSEWHERE = ("overlay", "consent", "footer", "nav", "related", "aside", "comment", "review")


def is_listing(page: Page) -> bool:
    return MIN_LISTING_SCORE < page.kinds["listing"] == max(page.kinds.values())


def keep_cards(pieces: list[Piece], page: Page, kept: list[bool]) -> None:
    if not is_listing(page):
        return
    sizes = page.sizes
    cards = max(_runs(pieces, page), key=lambda run: sum(sizes[index] for index in run), default=[])
    if cards and sum(compress(sizes[: cards[0]], kept)) <= MAX_INTRODUCTION:
        for index in cards:
            kept[index] = True


def _runs(pieces: list[Piece], page: Page) -> list[list[int]]:
    """For each run of like elements, the blocks that have text of their own."""
    siblings = defaultdict(list)
    for group in page.groups[1:]:
        if group.end - group.start <= MAX_CARD:
            siblings[group.parent, group.tag].append(range(group.start, group.end))
    elsewhere = [page.families[name] for name in _ELSEWHERE]

    def is_of_card(index: int) -> bool:
        piece = pieces[index]
        has_text = piece.tally.alt + piece.tally.control < 0.9 * len(piece.plain)
        return has_text and not any(0 < shares[index] < SHARES // 2 for shares in elsewhere)

    runs = (cards for cards in siblings.values() if len(cards) >= MIN_CARDS)
    return [[index for card in cards for index in card if is_of_card(index)] for cards in runs]
