"""The shape of a page: the containers around each block, what their names say, and which of them are alike."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import accumulate, pairwise

import msgspec

from quoth.conversion.html.content.columns import SHARES
from quoth.conversion.html.content.words import FAMILIES, SCORE_SHIFT, Meaning
from quoth.conversion.html.layout import Layout, Piece, classes_of

PROSE = 80
"""So many characters outside links make a sentence rather than a label."""
WRAPPER_SHARE = 28
"""An element with this many `SHARES` of the page wraps it, and its names say nothing of any one block."""
MIN_SERIES = 3
"""So many like containers side by side are cards or posts, rather than a chance likeness."""
# Like containers with more blocks, on average, are the parts of a page rather than cards or posts.
MAX_CARD = 24

_FIRST_WORD = re.compile(r"[^\W\d]+(?:-+[^\W\d]+)*")
_CURRENCIES = (*"$€£¥₹₩₽円元", "zł", "kr", "USD", "EUR", "GBP", "CHF", "Rs")
_MAX_PRICE_LINE = 160
_NO_WORDS: set[int] = set()


class Container(msgspec.Struct, gc=False):
    """An element that holds several blocks, and more than any element inside it."""

    start: int
    end: int
    parent: int
    """Its number among the page's containers. The first is the page, and its own parent."""
    tag: str
    name_score: int
    shape: str
    path: int


class Amounts:
    """Each block's size, and running sums from which any run of blocks is measured at once."""

    def __init__(self, pieces: list[Piece]) -> None:
        # Halfway between characters and bytes, so that an ideograph counts double.
        self.sizes = [(len(p.plain) + len(p.plain.encode())) // 2 + p.tally.code + p.tally.unread + 1 for p in pieces]
        self.link_shares = [
            min(SHARES, SHARES * p.tally.linked // (len(p.plain) + p.tally.code + p.tally.unread or 1))
            if p.tally.links
            else 0
            for p in pieces
        ]
        self.unlinked_sizes = [
            size * (SHARES - share) // SHARES for size, share in zip(self.sizes, self.link_shares, strict=True)
        ]
        self.has_price = _with_prices([p.plain if len(p.plain) < _MAX_PRICE_LINE else "" for p in pieces])
        self.text = [0, *accumulate(self.sizes)]
        self.unlinked = [0, *accumulate(self.unlinked_sizes)]
        self.prose = [0, *accumulate([size if size >= PROSE else 0 for size in self.unlinked_sizes])]
        self.headings = [0, *accumulate([p.level > 0 for p in pieces])]
        self.prices = [0, *accumulate(self.has_price)]


def _with_prices(lines: list[str]) -> list[bool]:
    """All lines are searched at once, which is far quicker than a pattern on each."""
    text = "\n".join(lines)
    found = [False] * len(lines)
    for currency in filter(text.__contains__, _CURRENCIES):
        line = 0
        for before, after in pairwise(text.split(currency)):
            line += before.count("\n")
            if before[-2:].rstrip(" ")[-1:].isdigit() or after[:3].lstrip(" .")[:1].isdigit():
                found[line] = True
    return found


class Structure(msgspec.Struct):
    """Each sequence but `containers`, `series` and `card_series` has a value for each block."""

    amounts: Amounts
    containers: list[Container]
    """Each comes after the one that it lies in."""
    container_of: tuple[int, ...]
    """The innermost."""
    paths: tuple[int, ...]
    """Equal for blocks whose elements are alike, all the way up."""
    shapes: tuple[str, ...]
    """The tag and first class of the nearest element that has a class."""
    tags: tuple[str, ...]
    families: dict[str, bytes]
    """For each family of names, the share of the page that the nearest such element holds, plus one; or zero."""
    path_scores: tuple[int, ...]
    """What all the names around the block say."""
    lowest_scores: tuple[int, ...]
    own_scores: tuple[int, ...]
    """What the names below its container say."""
    series: list[list[int]]
    """The numbers of containers that are alike and stand side by side, in order."""
    card_series: list[list[range]]
    """The blocks of each member, for those series that are cards or posts. Outer ones come first."""


def structure_of(layout: Layout, meanings: dict[str, Meaning]) -> Structure:
    amounts = Amounts(layout.pieces)
    containers, places = _places(layout, amounts.text, meanings)
    family_lanes, path_scores, lowest_scores, own_scores, tags, shapes, paths, container_of = zip(*places, strict=True)
    lanes = b"".join([found.to_bytes(len(FAMILIES), "little") for found in family_lanes])
    families = {name: lanes[lane :: len(FAMILIES)] for lane, name in enumerate(FAMILIES)}
    alike = defaultdict(list)
    for number, container in enumerate(containers):
        alike[container.parent, container.path].append(number)
    series = [numbers[::-1] for numbers in alike.values() if len(numbers) > 1]
    cards = _card_series(containers, series)
    return Structure(
        amounts,
        containers,
        container_of,
        paths,
        shapes,
        tags,
        families,
        path_scores,
        lowest_scores,
        own_scores,
        series,
        cards,
    )


def _card_series(containers: list[Container], series: list[list[int]]) -> list[list[range]]:
    long = (numbers for numbers in series if len(numbers) >= MIN_SERIES)
    spans = ([range(containers[number].start, containers[number].end) for number in numbers] for numbers in long)
    return [cards for cards in spans if sum(map(len, cards)) <= MAX_CARD * len(cards)]


@lru_cache(4096)
def _shape(names: str) -> str:
    """An element's tag and first class. Its other classes, and numbers, tell one card of a kind from the next."""
    first = _FIRST_WORD.match(classes_of(names))
    return names[: names.index(" ")] + (first[0] if first else "")


# A block's families, path score, lowest score, own score, tag, shape, path and container.
_Place = tuple[int, int, int, int, str, str, int, int]


def _places(layout: Layout, text: list[int], meanings: dict[str, Meaning]) -> tuple[list[Container], list[_Place]]:
    """Passes what names say down the tree, to each block. A word counts once, however many elements repeat it."""
    count, total = len(layout.pieces), text[-1]
    containers = [Container(0, count, 0, "", 0, "", 0)]
    place: _Place = (0, 0, 0, 0, "", "", 0, 0)
    places = [place] * count
    counted: set[int] = set()
    # For each element around this one: its first block, its place, and the words that it was the first to have.
    outer: list[tuple[int, _Place, set[int]]] = [(0, place, set())]
    for tag, name, start, end in reversed(layout.regions):
        while outer[-1][0] > start:
            if words := outer.pop()[2]:
                counted -= words
        families, path_score, lowest, own, _, outer_shape, path, number = outer[-1][1]
        named, words = meanings[name]
        share = SHARES * (text[end] - text[start]) // total
        if named:  # Writes the share into the byte of each family that is named.
            families = (families | (lanes := named * 0xFF)) ^ lanes | named * (share + 1)
        if words := words - counted if words and share < WRAPPER_SHARE else _NO_WORDS:
            counted |= words
            score = sum(words) >> SCORE_SHIFT
            path_score += score
            own += score
            if score < lowest:
                lowest = score
        own_shape = _shape(name)
        path = hash((path, own_shape))
        # Replies nest, so their paths differ while their shapes do not.
        shape = outer_shape if own_shape[-1] == ">" else own_shape
        if end - start == 1:
            place = places[start] = (families, path_score, lowest, own, tag, shape, path, number)
        else:
            if start != containers[number].start or end != containers[number].end:
                containers.append(Container(start, end, number, tag, own, own_shape, path))
                number, own = len(containers) - 1, 0
            place = (families, path_score, lowest, own, tag, shape, path, number)
            places[start:end] = [place] * (end - start)
        outer.append((start, place, words))
    return containers, places
