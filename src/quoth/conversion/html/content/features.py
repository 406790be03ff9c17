"""The first stage's view of each block: its own text, the elements around it, and its page.

A feature is a column with a byte for each block, from 0 to `MAX_FEATURE`. None names a language.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

import msgspec

from quoth.conversion.html.content.forest import MAX_FEATURE
from quoth.conversion.html.content.words import (
    FAMILIES,
    KINDS,
    SCORE_SHIFT,
    Lexicon,
    Meaning,
    declared_words,
    name_words,
)
from quoth.conversion.html.layout import MAX_NAME, Layout, Piece
from quoth.conversion.html.metadata import Metadata

SHARES = 32
"""A share is given in so many steps."""
PROSE = 80
"""So many characters outside links make a sentence rather than a label."""
WRAPPER_SHARE = 28
"""An element with this share of the page wraps it, and its names say nothing of any one block."""

_TAGS = "p h1 h2 h3 h4 h5 h6 li dt dd td pre table blockquote figcaption div section article ul ol main"
_TAG_NUMBERS = {tag: number for number, tag in enumerate(_TAGS.split(), 1)}
_KIND_NUMBERS = {"text": 0, "table": 1, "code": 2, "heading": 3}
_ENDINGS = {
    mark: rank for rank, marks in enumerate(("…›»→>", ":：", "?？؟", "!！", '"”“’)」', ".。।۔"), 1) for mark in marks
}
_GROUP_WIDTH = 9
_GROUPS_SEEN = 3


class Group(msgspec.Struct, gc=False):
    """An element that holds several blocks, and more than any element inside it."""

    start: int
    end: int
    parent: int
    """Its number among the page's groups. The first is the page, and its own parent."""
    tag: str
    row: bytes
    """Its features, then those of the groups around it."""


class Page(msgspec.Struct):
    """A page's features, with the structure that the second stage needs."""

    columns: list[bytes]
    sizes: list[int]
    groups: list[Group]
    group_of: tuple[int, ...]
    """Each block's innermost group."""
    paths: tuple[int, ...]
    """Equal for blocks whose elements are alike, all the way up."""
    families: dict[str, bytes]
    """For each block, the share of the page that its nearest element of the family holds, plus one; or zero."""
    link_shares: list[int]
    kinds: dict[str, int]
    words: set[str]
    """Those of its elements' names, and of what it declares itself to be."""
    top: int | None
    """Its main heading."""


class _Totals:
    """Running sums, from which any run of blocks is measured at once."""

    def __init__(self, pieces: list[Piece]) -> None:
        # Halfway between characters and bytes, so that an ideograph counts double.
        self.sizes = [(len(p.plain) + len(p.plain.encode())) // 2 + p.tally.code + p.tally.unread + 1 for p in pieces]
        self.link_shares = [
            min(SHARES, SHARES * p.tally.linked // (len(p.plain) + p.tally.code + p.tally.unread or 1))
            if p.tally.links
            else 0
            for p in pieces
        ]
        self.free = [
            size * (SHARES - share) // SHARES for size, share in zip(self.sizes, self.link_shares, strict=True)
        ]
        self.text = [0, *accumulate(self.sizes)]
        self.unlinked = [0, *accumulate(self.free)]
        self.prose = [0, *accumulate([size if size >= PROSE else 0 for size in self.free])]
        self.headings = [0, *accumulate([p.level > 0 for p in pieces])]

    def row(self, start: int, end: int, tag: str, score: int) -> bytes:
        size = self.text[end] - self.text[start]
        prose = self.prose[end] - self.prose[start]
        return bytes(
            (
                (size * size).bit_length(),
                ((end - start) ** 2).bit_length(),
                ((size // (end - start)) ** 2).bit_length(),
                SHARES * (self.unlinked[end] - self.unlinked[start]) // size,
                SHARES * prose // size,
                SHARES * prose // (self.prose[-1] + 1),
                SHARES * (self.headings[end] - self.headings[start]) // (end - start),
                _TAG_NUMBERS.get(tag, 0),
                _score(score),
            )
        )


def describe(layout: Layout, about: Metadata, url: str | None, lexicon: Lexicon) -> Page:
    pieces = layout.pieces
    totals = _Totals(pieces)
    inline_names = [(piece.tally.names or "")[:MAX_NAME] for piece in pieces]
    names = {name for _, name, _, _ in layout.regions}.union(inline_names)
    split_names = name_words(names)
    meanings = dict(zip(names, lexicon.meanings(split_names), strict=True))
    words = declared_words(about.kinds, url).union(*split_names)
    groups, places = _places(layout, totals, meanings)
    family_sets, path_scores, lowest, own_scores, tags, paths, group_of = zip(*places, strict=True)
    families = transposed([found.to_bytes(len(FAMILIES), "little") for found in family_sets], len(FAMILIES))
    text_scores = _scores(lexicon.text_scores([piece.plain for piece in pieces]))
    top = _main_heading(pieces, (about.title or "").lower())
    kinds = lexicon.kind_scores(words)
    sizes, link_shares, path_column = magnitudes(totals.sizes), bytes(totals.link_shares), _scores(path_scores)
    tag_column = bytes([_TAG_NUMBERS.get(tag, 0) for tag in tags])
    of_page = (*map(_score, kinds), *groups[0].row[:5], (totals.prose[-1] ** 2).bit_length())
    columns = [
        *(sizes, link_shares, path_column, text_scores, tag_column, _scores(lowest), _scores(own_scores)),
        _scores([sum(meanings[name][1]) >> SCORE_SHIFT if name else 0 for name in inline_names]),
        *_text_columns(pieces, totals.sizes, about),
        *_position_columns(pieces, totals, groups, top),
        *_heading_columns(pieces, text_scores),
        *_peer_columns(paths, totals),
        *_peer_columns(group_of, totals),
        *families,
        *transposed([groups[group].row for group in group_of], _GROUP_WIDTH * _GROUPS_SEEN),
        *(shifted(column, by) for column in (sizes, text_scores, path_column) for by in (-2, -1, 1, 2)),
        *(bytes((value,)) * len(pieces) for value in of_page),
    ]
    by_family = dict(zip(FAMILIES, families, strict=True))
    by_kind = dict(zip(KINDS, kinds, strict=True))
    return Page(columns, totals.sizes, groups, group_of, paths, by_family, totals.link_shares, by_kind, words, top)


def magnitudes(values: Iterable[int]) -> bytes:
    """Twice the binary logarithm of each."""
    return bytes([(value * value).bit_length() for value in values])


def shifted(column: bytes, by: int) -> bytes:
    """For each block, the value of the one `by` places further on."""
    padded = column + bytes(by) if by > 0 else bytes(-by) + column
    return padded[by:] if by > 0 else padded[:by]


# Families, score of the path, lowest score on it, score below the group, tag, path, group.
_Place = tuple[int, int, int, int, str, int, int]


def _places(layout: Layout, totals: _Totals, meanings: dict[str, Meaning]) -> tuple[list[Group], list[_Place]]:
    """Passes what names say down the tree, to each block. A word counts once, however many elements repeat it."""
    count, text, total = len(layout.pieces), totals.text, totals.text[-1]
    groups = [Group(0, count, 0, "", totals.row(0, count, "", 0) * _GROUPS_SEEN)]
    place: _Place = (0, 0, 0, 0, "", 0, 0)
    places = [place] * count
    counted: set[int] = set()
    # For each element around this one: its first block, its place, and the words that it was the first to have.
    outer: list[tuple[int, _Place, set[int]]] = [(0, place, set())]
    for tag, name, start, end in reversed(layout.regions):
        while outer[-1][0] > start:
            counted -= outer.pop()[2]
        families, path_score, lowest, own, _, path, group = outer[-1][1]
        named, words = meanings[name]
        share = SHARES * (text[end] - text[start]) // total
        if named:
            families = (families | (lanes := named * 0xFF)) ^ lanes | named * (share + 1)
        score = 0
        if words := words - counted if share < WRAPPER_SHARE else set():
            counted |= words
            score = sum(words) >> SCORE_SHIFT
            path_score += score
            own += score
            if score < lowest:
                lowest = score
        if end - start == 1:
            place = places[start] = (families, path_score, lowest, own, tag, hash((path, tag, score)), group)
        else:
            if start != groups[group].start or end != groups[group].end:
                row = totals.row(start, end, tag, own) + groups[group].row[:-_GROUP_WIDTH]
                groups.append(Group(start, end, group, tag, row))
                group, own = len(groups) - 1, 0
            place = (families, path_score, lowest, own, tag, hash((path, tag, score)), group)
            places[start:end] = [place] * (end - start)
        outer.append((start, place, words))
    return groups, places


def _text_columns(pieces: list[Piece], sizes: list[int], about: Metadata) -> list[bytes]:
    tallies = [piece.tally for piece in pieces]
    openings = [piece.plain[:40] for piece in pieces]
    repeats = Counter(openings)
    repeats[""] = 0
    first = dict(zip(reversed(openings), range(len(pieces) - 1, -1, -1), strict=True))
    summary = about.summary
    return [
        bytes([t.alt and min(8, 8 * t.alt // size + 1) for t, size in zip(tallies, sizes, strict=True)]),
        bytes([t.emphasised * 2 > size for t, size in zip(tallies, sizes, strict=True)]),
        bytes([(t.local > 0) + 2 * (t.control > 0) for t in tallies]),
        bytes([t.links.bit_length() for t in tallies]),
        bytes([_KIND_NUMBERS[piece.kind] + piece.level for piece in pieces]),
        bytes([_ENDINGS.get(piece.plain[-1:], 0) for piece in pieces]),
        bytes([repeats[text].bit_length() for text in openings]),
        bytes([first[text] != index and text != "" for index, text in enumerate(openings)]),
        bytes([len(text) > 24 and text in summary for text in openings]),
    ]


def _position_columns(pieces: list[Piece], totals: _Totals, groups: list[Group], top: int | None) -> list[bytes]:
    count, text, prose = len(pieces), totals.text[-1], totals.prose[-1] + 1
    columns = [
        bytes([SHARES * before // text for before in totals.text[:-1]]),
        bytes([SHARES * before // prose for before in totals.prose[:-1]]),
    ]
    if top is None:
        return [*columns, *[bytes(count)] * 4]
    # The smallest group that holds both the block and the main heading: its share, and how far out it lies.
    around = [group for group in groups if group.start <= top < group.end]
    share, steps = bytearray(count), bytearray(count)
    for depth, group in enumerate(around):
        blocks = group.end - group.start
        share[group.start : group.end] = group.row[5:6] * blocks
        steps[group.start : group.end] = bytes((min(len(around) - depth, MAX_FEATURE),)) * blocks
    at_top = totals.prose[top]
    prose_between = magnitudes([before - at_top for before in totals.prose[:-1]])
    return [*columns, distances(top, count), bytes(share), bytes(steps), prose_between]


def _main_heading(pieces: list[Piece], title: str) -> int | None:
    """The heading that says what the title says, or else the first of the top level."""
    ranks = [
        ((piece.level == 1) + 1.5 * (len(piece.plain) > len(title) / 3 and piece.plain.lower() in title), -index)
        for index, piece in enumerate(pieces)
        if piece.level
    ]
    rank, index = max(ranks, default=(0, 0))
    return -index if rank else None


def _heading_columns(pieces: list[Piece], text_scores: bytes) -> list[bytes]:
    """The words and level of the heading above the block, and the words of the last major one."""
    starts = [0, *(index for index, piece in enumerate(pieces) if piece.level and index)]
    rows = []
    major = lowest = SHARES
    for start, end in zip(starts, [*starts[1:], len(pieces)], strict=True):
        level, score = pieces[start].level, text_scores[start]
        major = score if level <= 2 else major
        lowest = SHARES if level == 1 else min(lowest, score)
        rows.append(bytes((level, score, major, lowest)) * (end - start))
    return transposed(rows, 4)


def distances(origin: int, count: int) -> bytes:
    """How far each block lies before (under 64) or after `origin`."""
    before = [64 - (step * step).bit_length() for step in range(origin, 0, -1)]
    return bytes(before + [64 + (step * step).bit_length() for step in range(count - origin)])


def _peer_columns(keys: tuple[int, ...], totals: _Totals) -> list[bytes]:
    """How the blocks that share a key weigh, together."""
    free = dict.fromkeys(keys, 0)
    for key, size in zip(keys, totals.free, strict=True):
        free[key] += size
    most = max(free.values()) + 1
    rows = {
        key: bytes((SHARES * free[key] // most, count.bit_length(), ((free[key] // count) ** 2).bit_length()))
        for key, count in Counter(keys).items()
    }
    return transposed(map(rows.__getitem__, keys), 3)


def transposed(rows: Iterable[bytes], width: int) -> list[bytes]:
    matrix = b"".join(rows)
    return [matrix[column::width] for column in range(width)]


def _score(score: int) -> int:
    return 0 if score < -128 else 63 if score > 127 else score // 4 + 32


def _scores(scores: Iterable[int]) -> bytes:
    return bytes([0 if score < -128 else 63 if score > 127 else score // 4 + 32 for score in scores])
