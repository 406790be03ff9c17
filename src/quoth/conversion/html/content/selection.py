"""From each block's chance to the decision, in steps that each make the result read as a whole."""

import re
from collections import Counter
from itertools import accumulate, islice
from typing import NamedTuple

from quoth.conversion.html.bylines import MAX_BYLINE, shows_a_time
from quoth.conversion.html.content import furniture, labels, page_rules, prices, regions, siblings
from quoth.conversion.html.content.bars import Thresholds
from quoth.conversion.html.content.features import PageFeatures
from quoth.conversion.html.content.posts import find_posts
from quoth.conversion.html.content.structure import Structure
from quoth.conversion.html.layout import FURNITURE, Layout, Piece
from quoth.conversion.units import Extent

_VOTES = re.compile(r"vote|score", re.IGNORECASE)
_COUNT = re.compile(r"[-−]?\d[\d.,]*k?")


class Selection(NamedTuple):
    kept: list[bool]
    """Whether each piece is main content."""
    posts: list[range]


def select(
    pieces: list[Piece], entries: list[Extent], page: PageFeatures, chances: list[float], thresholds: Thresholds
) -> Selection:
    structure, kind, bars = page.structure, thresholds.kind_of(page.kinds), thresholds.bars_for(page.kinds)
    chances = siblings.pool_like_siblings(structure, chances)
    bar = bars.block * _expected_f1(structure.amounts.sizes, chances) ** bars.caution
    kept = [chance > bar for chance in chances]
    if kind == "manual":  # Early too, so that the region which is filled begins at the title.
        page_rules.keep_title_block(structure, page.main_heading, kept)
    furniture.drop_named_furniture(structure, chances, kept, bars.named)
    regions.fill_regions(structure, chances, kept, bars)
    furniture.drop_extras(pieces, structure, chances, kept, bars.extra)
    if kind == "manual":
        page_rules.keep_contents(structure, page.main_heading, kept)
    else:
        furniture.drop_repeats(pieces, structure, kept)
    page_rules.keep_short_page(structure, kept)
    furniture.drop_dialogs(structure, page.main_heading, kept)
    if kind == "article":
        furniture.drop_teasers(pieces, structure, kept)
        furniture.drop_comments(structure, page.main_heading, kept)
    prices.keep_shelf(pieces, page, kept)
    if kind != "article":
        prices.keep_price(page, kept)
        page_rules.keep_title_block(structure, page.main_heading, kept)
    posts = find_posts(pieces, structure, kept)
    if thresholds.is_forum(page.kinds):
        keep_posts(pieces, structure, posts, kept)
    labels.keep_footnotes(pieces, structure, kept)
    labels.keep_entries_whole(entries, kept)
    labels.keep_labels_with_bodies(pieces, structure, page.main_heading, kept)
    labels.keep_item_openings(pieces, kept)
    return Selection(kept if any(kept) else [True] * len(kept), posts)


def select_unjudged(layout: Layout) -> list[bool]:
    """For a page that is too large for the model: all but its navigation, unless that is most of it."""
    kept = [True] * len(layout.pieces)
    for tag, _, start, end in layout.regions:
        if tag in FURNITURE and end - start < len(kept) / 10:
            kept[start:end] = [False] * (end - start)
    labels.keep_item_openings(layout.pieces, kept)
    return kept if any(kept) else [True] * len(kept)


def _expected_f1(sizes: list[int], chances: list[float]) -> float:
    """The F1 that the best cut would reach, were the chances right."""
    expected = sum(map(float.__mul__, chances, sizes))
    ranked = sorted([pair for pair in zip(chances, sizes, strict=True) if pair[0] > 0.02], reverse=True)
    found = accumulate([chance * size for chance, size in ranked])
    taken = accumulate([size for _, size in ranked])
    return max([2 * right / (expected + size) for right, size in zip(found, taken, strict=True)], default=0)


def keep_posts(pieces: list[Piece], structure: Structure, posts: list[range], kept: list[bool]) -> None:
    """Every post has its text, however short, and its author, date and votes."""
    within = [index for post in posts for index in post] or range(len(pieces))
    margins: Counter[str] = Counter()  # By shape, how much more prose is kept than text is dropped.
    prose, sizes = structure.amounts.prose, structure.amounts.sizes
    for index in within:
        margins[structure.shapes[index]] += prose[index + 1] - prose[index] if kept[index] else -sizes[index]
    for index in within:
        # A reply's quotation repeats an earlier post, and its pictures are smileys and badges.
        is_extra = structure.families["quote"][index] or pieces[index].tally.alt or pieces[index].tally.control
        kept[index] = kept[index] or (margins[structure.shapes[index]] > 0 and not is_extra)
    for post in posts:
        if any(kept[post.start : post.stop]):
            votes = (i for i in post if _VOTES.search(structure.shapes[i]) and _COUNT.fullmatch(pieces[i].plain))
            for index in (*byline_of(pieces, post), *islice(votes, 1)):
                kept[index] = True


def byline_of(pieces: list[Piece], post: range) -> list[int]:
    """The first line of a post that names an author, and the first that gives a time."""
    lines = [index for index in post if len(pieces[index].plain) <= MAX_BYLINE]
    author = next((index for index in lines if pieces[index].tally.authors), None)
    time = next((index for index in lines if shows_a_time(pieces[index])), None)
    return sorted({index for index in (author, time) if index is not None})
