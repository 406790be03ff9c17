"""On a shop's page the prices are what was asked for, however little text they are."""

from quoth.conversion.html.content.columns import SHARES
from quoth.conversion.html.content.features import PageFeatures
from quoth.conversion.html.content.siblings import like_items
from quoth.conversion.html.layout import Piece

# A shelf has so many cards, and this share of them has a price.
MIN_SHELF, MIN_PRICED = 5, 0.7
# A product's own price comes within so many blocks of its name. Later ones are of other products.
PRICE_REACH = 8

_ELSEWHERE = ("nav", "overlay", "footer", "related", "aside", "slide")


def keep_shelf(pieces: list[Piece], page: PageFeatures, kept: list[bool]) -> None:
    """The largest series of priced cards, unless the page is about one product."""
    structure = page.structure
    prices = structure.amounts.prices
    if prices[-1] < MIN_SHELF or page.kinds["product"] > page.kinds["listing"]:
        return
    shelves = [
        cards
        for cards in (*structure.card_series, *([range(i, i + 1) for i in items] for items in like_items(structure)))
        if len(cards) >= MIN_SHELF
        and sum([prices[card.stop] > prices[card.start] for card in cards]) >= MIN_PRICED * len(cards)
        and not any(0 < structure.families[name][cards[0].start] < SHARES // 2 for name in _ELSEWHERE)
    ]
    for card in max(shelves, key=len, default=[]):
        name = max(
            card, key=lambda index: (pieces[index].level > 0, pieces[index].tally.linked - pieces[index].tally.alt)
        )
        price = next((index for index in card if structure.amounts.has_price[index]), name)
        kept[name] = kept[price] = True


def keep_price(page: PageFeatures, kept: list[bool]) -> None:
    """The first price after the main heading."""
    if page.main_heading is not None and True in kept[page.main_heading :]:
        after = page.structure.amounts.has_price[page.main_heading : page.main_heading + PRICE_REACH]
        if True in after:
            kept[page.main_heading + after.index(True)] = True
