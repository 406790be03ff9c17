"""From each block's chance to the decision: the model's best guess, then what must hold whatever it says."""

from itertools import accumulate

from quoth.conversion.html.content import cards, manuals, repairs, threads
from quoth.conversion.html.content.features import Page
from quoth.conversion.html.layout import FURNITURE, Layout

# A block is kept if its chance is above `bar * expected F1 ** caution`: the less sure the model is of a page, the more
# it keeps. On an article, what is in doubt is seldom content. On any other page it may be all the content there is.
ARTICLE_BAR, ARTICLE_CAUTION = 0.58, 1
OTHER_BAR, OTHER_CAUTION = 0.56, 4
MIN_ARTICLE_SCORE = 8
# For what is seldom content the bar falls only in step with the expected F1, and from no higher than `LIKELY`.
EXTRAS_BAR, LIKELY = 0.9, 0.5


def select(layout: Layout, page: Page, chances: list[float]) -> list[bool]:
    """Whether each piece is main content."""
    pieces = layout.pieces
    is_thread = threads.is_thread(page)
    is_article = page.kinds["article"] >= MIN_ARTICLE_SCORE and not is_thread
    expected = _expected_score(page.sizes, chances)
    bar = ARTICLE_BAR * expected**ARTICLE_CAUTION if is_article else OTHER_BAR * expected**OTHER_CAUTION
    kept = [chance > bar for chance in chances]
    if whole := manuals.whole_part(layout, page, chances):
        manuals.keep_whole(whole, pieces, page, kept)
    else:
        repairs.drop_doubtful_extras(pieces, page, chances, min(LIKELY, EXTRAS_BAR * expected), kept)
        threads.keep_posts(layout, page, kept)
        if is_thread:
            threads.keep_bylines(layout, page, kept)
        elif is_article:
            threads.drop_comments(page, kept)
        else:
            cards.keep_cards(pieces, page, kept)
        repairs.drop_repeats(pieces, page, kept)
        repairs.fill_gaps(pieces, page, kept)
    repairs.keep_price(pieces, page, kept)
    repairs.keep_headings(pieces, page, chances, kept)
    repairs.keep_item_openings(pieces, kept)
    return kept if any(kept) else [True] * len(kept)


def select_unjudged(layout: Layout) -> list[bool]:
    """For a page that is too large for the model: all but its navigation, unless that is most of it."""
    kept = [True] * len(layout.pieces)
    for tag, _, start, end in layout.regions:
        if tag in FURNITURE and end - start < len(kept) / 10:
            kept[start:end] = [False] * (end - start)
    repairs.keep_item_openings(layout.pieces, kept)
    return kept if any(kept) else [True] * len(kept)


def _expected_score(sizes: list[int], chances: list[float]) -> float:
    """The F1 that the best cut would reach, were the chances right."""
    expected = sum(map(float.__mul__, chances, sizes))
    ranked = sorted([pair for pair in zip(chances, sizes, strict=True) if pair[0] > 0.02], reverse=True)
    found = accumulate([chance * size for chance, size in ranked])
    taken = accumulate([size for _, size in ranked])
    return max([2 * right / (expected + size) for right, size in zip(found, taken, strict=True)], default=0)
