"""The first stage's view of each block: its own text, its place, the elements around it, and its page.

No feature names a language or a site.
"""

from collections import Counter

import msgspec

from quoth.conversion.html.content.columns import (
    SHARES,
    Columns,
    constant,
    from_rows,
    magnitude,
    magnitudes,
    neighbours,
    word_score,
    word_scores,
)
from quoth.conversion.html.content.forest import MAX_FEATURE
from quoth.conversion.html.content.structure import MIN_SERIES, Amounts, Container, Structure, structure_of
from quoth.conversion.html.content.words import KINDS, SCORE_SHIFT, Lexicon, declared_words, name_words, opening_words
from quoth.conversion.html.layout import MAX_NAME, Layout, Piece
from quoth.conversion.html.metadata import Metadata

# What a page gains as a forum by saying that it is one. Few do, so the word weights make too little of it.
DECLARED_FORUM = 30
_FORUM_TYPES = ("is:qapage", "is:discussionforumposting", "is:forum")

_TAGS = "p h1 h2 h3 h4 h5 h6 li dt dd td pre table blockquote figcaption div section article ul ol main"
_TAG_NUMBERS = {tag: number for number, tag in enumerate(_TAGS.split(), 1)}
_KIND_NUMBERS = {"text": 0, "table": 1, "code": 2, "heading": 3}
_ENDINGS = {
    mark: rank for rank, marks in enumerate(("…›»→>", ":：", "?？؟", "!！", '"”“’)」', ".。।۔"), 1) for mark in marks
}
_OF_CONTAINER = (
    *("size", "blocks", "mean_size", "unlinked_share", "prose_share", "share_of_prose", "heading_share"),
    *("tag", "name_score"),
)
_CONTAINER_NAMES = [f"{which}.{name}" for which in ("container", "parent", "grandparent") for name in _OF_CONTAINER]
_SERIES_NAMES = [f"series.{name}" for name in ("length", "share", "share_of_largest", "member_blocks")]
_HEADING_NAMES = [f"heading.{name}" for name in ("level", "text_score", "major_text_score", "lowest_text_score")]
_PEER_NAMES = ("share_of_largest", "blocks", "mean_size")


class PageFeatures(msgspec.Struct):
    columns: Columns
    structure: Structure
    kinds: dict[str, int]
    """How much it looks like an article, a forum and so on."""
    main_heading: int | None


def describe(layout: Layout, about: Metadata, url: str | None, lexicon: Lexicon) -> PageFeatures:
    pieces = layout.pieces
    inline_names = [(piece.tally.names or "")[:MAX_NAME] for piece in pieces]
    names = {name for _, name, _, _ in layout.regions}.union(inline_names)
    split_names = name_words(names)
    meanings = dict(zip(names, lexicon.meanings(split_names), strict=True))
    words = declared_words(about.kinds, url).union(*split_names)
    kinds = dict(zip(KINDS, lexicon.kind_scores(words), strict=True))
    kinds["forum"] += DECLARED_FORUM if not words.isdisjoint(_FORUM_TYPES) else 0
    structure = structure_of(layout, meanings)
    amounts = structure.amounts
    main_heading = _main_heading(pieces, (about.title or "").lower())
    own = {
        "size": magnitudes(amounts.sizes),
        "text_score": word_scores(lexicon.text_scores(opening_words([piece.plain for piece in pieces]))),
        "path_score": word_scores(structure.path_scores),
    }
    columns = {
        **own,
        "lowest_name_score": word_scores(structure.lowest_scores),
        "own_name_score": word_scores(structure.own_scores),
        "inline_name_score": word_scores([sum(meanings[n][1]) >> SCORE_SHIFT if n else 0 for n in inline_names]),
        "tag": bytes([_TAG_NUMBERS.get(tag, 0) for tag in structure.tags]),
        **{f"in.{family}": column for family, column in structure.families.items()},
        **_text_columns(pieces, amounts, about.summary),
        **_position_columns(structure, main_heading),
        **_heading_columns(pieces, own["text_score"]),
        **_peer_columns("same_path", structure.paths, amounts),
        **_peer_columns("same_container", structure.container_of, amounts),
        **_container_columns(structure),
        **_series_columns(structure),
        **constant(len(pieces), _page_facts(structure, kinds, words)),
    }
    for name in "text_score", "path_score":
        columns |= neighbours(name, own[name], (-2, -1, 1, 2))
    return PageFeatures(columns, structure, kinds, main_heading)


def _page_facts(structure: Structure, kinds: dict[str, int], words: set[str]) -> dict[str, int]:
    amounts = structure.amounts
    whole = dict(zip(_OF_CONTAINER[:-2], _container_row(structure.containers[0], amounts), strict=False))
    facts = {kind: word_score(score) for kind, score in kinds.items()} | whole
    facts |= {"prose": magnitude(amounts.prose[-1]), "names": magnitude(len(words))}
    return {f"page.{name}": value for name, value in facts.items()}


def _text_columns(pieces: list[Piece], amounts: Amounts, summary: str) -> Columns:
    tallies = [piece.tally for piece in pieces]
    sized = list(zip(tallies, amounts.sizes, strict=True))
    openings = [piece.plain[:40] for piece in pieces]
    repeats = Counter(openings)
    repeats[""] = 0
    first = dict(zip(reversed(openings), range(len(pieces) - 1, -1, -1), strict=True))
    return {
        "link_share": bytes(amounts.link_shares),
        "picture_share": bytes([tally.alt and min(8, 8 * tally.alt // size + 1) for tally, size in sized]),
        "is_emphasised": bytes([tally.emphasised * 2 > size for tally, size in sized]),
        "steps": bytes([min(tally.steps, 3) for tally in tallies]),
        "has_control": bytes([tally.control > 0 for tally in tallies]),
        "kind": bytes([_KIND_NUMBERS[piece.kind] + piece.level for piece in pieces]),
        "ending": bytes([_ENDINGS.get(piece.plain[-1:], 0) for piece in pieces]),
        "repeats": bytes([repeats[text].bit_length() for text in openings]),
        "is_repeat": bytes([first[text] != index and text != "" for index, text in enumerate(openings)]),
        "is_in_summary": bytes([len(text) > 24 and text in summary for text in openings]),
    }


def _main_heading(pieces: list[Piece], title: str) -> int | None:
    """The heading that says what the title says; or a plain line that does; or else the first of the top level."""
    first_word = title.partition(" ")[0]
    best, best_rank = None, 0.0
    for index, piece in enumerate(pieces):
        if piece.level or len(title) / 2 < len(piece.plain) <= len(title):
            text = piece.plain.lower()
            is_in_title = len(text) > len(title) / 3 and text in title
            if piece.level:
                rank = 1.5 * is_in_title + (piece.level == 1) * (
                    1 + 0.75 * (len(first_word) > 3 and first_word in text)
                )
            else:
                rank = 0.5 * (is_in_title and not piece.tally.links and not piece.group)
            if rank > best_rank:
                best, best_rank = index, rank
    return best


def _position_columns(structure: Structure, main_heading: int | None) -> Columns:
    amounts = structure.amounts
    count, text, prose = len(amounts.sizes), amounts.text[-1], amounts.prose[-1] + 1
    steps = magnitudes(range(count))
    # Of the smallest container that holds both the block and the main heading: its share, and how far out it lies.
    shared, levels = bytearray(count), bytearray(count)
    distance = prose_between = bytes(count)
    if main_heading is not None:
        around = [container for container in structure.containers if container.start <= main_heading < container.end]
        for depth, container in enumerate(around):
            start, end = container.start, container.end
            shared[start:end] = bytes((SHARES * (amounts.prose[end] - amounts.prose[start]) // prose,)) * (end - start)
            levels[start:end] = bytes((min(len(around) - depth, MAX_FEATURE),)) * (end - start)
        distance = steps[main_heading:0:-1].translate(_BEFORE) + steps[: count - main_heading].translate(_AFTER)
        at_heading = amounts.prose[main_heading]
        prose_between = magnitudes([before - at_heading for before in amounts.prose[:-1]])
    return {
        "text_before": bytes([SHARES * before // text for before in amounts.text[:-1]]),
        "prose_before": bytes([SHARES * before // prose for before in amounts.prose[:-1]]),
        "blocks_before": steps,
        "blocks_after": steps[::-1],
        "main_heading.distance": distance,
        "main_heading.shared_container": bytes(shared),
        "main_heading.levels_apart": bytes(levels),
        "main_heading.prose_between": prose_between,
    }


# A distance is under 64 before the main heading, and over it after.
_BEFORE, _AFTER = (bytes((64 + sign * step) % 256 for step in range(256)) for sign in (-1, 1))


def _heading_columns(pieces: list[Piece], text_scores: bytes) -> Columns:
    """The words and level of the heading above the block, and the words of the last major one."""
    rows = []
    major = lowest = SHARES
    for start, end in sections(pieces):
        level, score = pieces[start].level, text_scores[start]
        major = score if level <= 2 else major
        lowest = SHARES if level == 1 else min(lowest, score)
        rows.append(bytes((level, score, major, lowest)) * (end - start))
    return from_rows(_HEADING_NAMES, rows)


def sections(pieces: list[Piece]) -> list[tuple[int, int]]:
    """The runs of blocks from one heading to the next."""
    starts = [0, *(index for index, piece in enumerate(pieces) if piece.level and index)]
    return list(zip(starts, [*starts[1:], len(pieces)], strict=True))


def _peer_columns(peers: str, keys: tuple[int, ...], amounts: Amounts) -> Columns:
    """How the blocks that share a key weigh, together."""
    unlinked = dict.fromkeys(keys, 0)
    for key, size in zip(keys, amounts.unlinked_sizes, strict=True):
        unlinked[key] += size
    most = max(unlinked.values()) + 1
    rows = {
        key: bytes((SHARES * unlinked[key] // most, count.bit_length(), magnitude(unlinked[key] // count)))
        for key, count in Counter(keys).items()
    }
    return from_rows([f"{peers}.{name}" for name in _PEER_NAMES], map(rows.__getitem__, keys))


def _container_columns(structure: Structure) -> Columns:
    rows: list[bytes] = []
    for container in structure.containers:
        row = _container_row(container, structure.amounts)
        rows.append(row + rows[container.parent][: -len(row)] if rows else row * 3)
    return from_rows(_CONTAINER_NAMES, map(rows.__getitem__, structure.container_of))


def _container_row(container: Container, amounts: Amounts) -> bytes:
    """A byte for each of `_OF_CONTAINER`."""
    start, end = container.start, container.end
    size, blocks = amounts.text[end] - amounts.text[start], end - start
    prose = amounts.prose[end] - amounts.prose[start]
    return bytes(
        (
            magnitude(size),
            magnitude(blocks),
            magnitude(size // blocks),
            SHARES * (amounts.unlinked[end] - amounts.unlinked[start]) // size,
            SHARES * prose // size,
            SHARES * prose // (amounts.prose[-1] + 1),
            SHARES * (amounts.headings[end] - amounts.headings[start]) // blocks,
            _TAG_NUMBERS.get(container.tag, 0),
            word_score(container.name_score),
        )
    )


def series_spans(structure: Structure) -> list[tuple[int, int, int]]:
    """The first block, end and length of each series. The longest comes last, so that it prevails where they nest."""
    containers = structure.containers
    spans = [(containers[s[0]].start, containers[s[-1]].end, len(s)) for s in structure.series if len(s) >= MIN_SERIES]
    return sorted(spans, key=lambda span: span[2])


def _series_columns(structure: Structure) -> Columns:
    amounts, spans, width = structure.amounts, series_spans(structure), len(_SERIES_NAMES)
    largest = max([amounts.text[end] - amounts.text[start] for start, end, _ in spans], default=1)
    rows = bytearray(width * len(amounts.sizes))
    for start, end, length in spans:
        size = amounts.text[end] - amounts.text[start]
        row = magnitude(length), SHARES * size // amounts.text[-1], SHARES * size // largest
        rows[width * start : width * end] = bytes((*row, magnitude((end - start) // length))) * (end - start)
    return from_rows(_SERIES_NAMES, [bytes(rows)])
