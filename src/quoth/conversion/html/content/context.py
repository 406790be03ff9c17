"""The second stage's view of each block: what the first stage made of its neighbours and its containers."""

from itertools import accumulate, pairwise

from quoth.conversion.html.content.columns import (
    SHARES,
    Columns,
    constant,
    from_rows,
    magnitude,
    magnitudes,
    neighbours,
    word_score,
)
from quoth.conversion.html.content.features import sections, series_spans
from quoth.conversion.html.content.structure import Structure
from quoth.conversion.html.layout import Piece

_WINDOW = 8
_CONTAINER_NAMES = [
    *(f"container{level}.{name}" for level in range(4) for name in ("chance", "share_of_content")),
    *(f"branch.{name}" for name in ("chance", "share_of_content", "size", "blocks", "name_score")),
]
_SECTION_NAMES = [f"section.{name}" for name in ("heading_chance", "major_heading_chance", "chance", "blocks")]
# A paragraph of this size and chance is surely content.
_SURE_SIZE, _SURE_CHANCE = 60, 0.7


class _Belief:
    """Running sums of the text, and of the part of it that is believed to be content."""

    def __init__(self, structure: Structure, chances: list[float]) -> None:
        sizes = structure.amounts.sizes
        self.believed = [int(size * chance * SHARES) for size, chance in zip(sizes, chances, strict=True)]
        self.content = [0, *accumulate(self.believed)]
        self.text = structure.amounts.text
        self.total = self.content[-1] + 1

    def mean(self, start: int, end: int) -> int:
        return (self.content[end] - self.content[start]) // (self.text[end] - self.text[start] or 1)

    def share(self, start: int, end: int) -> int:
        return SHARES * (self.content[end] - self.content[start]) // self.total

    def gain(self, start: int, end: int) -> int:
        """How much more content than other text there is."""
        return 2 * (self.content[end] - self.content[start]) - SHARES * (self.text[end] - self.text[start])


def context_columns(pieces: list[Piece], structure: Structure, chances: list[float]) -> Columns:
    belief = _Belief(structure, chances)
    own = bytes([int(chance * 63) for chance in chances])
    progress = bytes([2 * SHARES * before // belief.total for before in belief.content])
    of_page = {"page.content": magnitude(belief.total), "page.chance": belief.mean(0, len(own)), "page.best": max(own)}
    return {
        "chance": own,
        **neighbours("chance", own, (-2, -1, 1, 2)),
        "content_before": progress[:-1],
        "content_to_end": progress[1:],
        **_window_columns(belief),
        **_container_columns(structure, belief),
        **_section_columns(pieces, belief, own),
        **_series_columns(structure, belief),
        "same_path.chance": _peer_column(structure, belief),
        **_gap_columns(structure.amounts.sizes, chances),
        **constant(len(own), of_page),
    }


def _window_columns(belief: _Belief) -> Columns:
    content = [0] * _WINDOW + belief.content + belief.content[-1:] * _WINDOW
    text = [0] * _WINDOW + belief.text + belief.text[-1:] * _WINDOW
    ends = zip(content, content[_WINDOW:], text, text[_WINDOW:], strict=False)
    means = bytes([(after - before) // (text_to - text_from or 1) for before, after, text_from, text_to in ends])
    return {"window_before.chance": means[: -_WINDOW - 1], "window_after.chance": means[_WINDOW + 1 :]}


def _container_columns(structure: Structure, belief: _Belief) -> Columns:
    """A block's branch is the outermost container around it that holds under half of the content."""
    rows: list[bytes] = []
    branches: list[bytes] = []
    for container in structure.containers:
        start, end, parent = container.start, container.end, container.parent
        row = bytes((belief.mean(start, end), belief.share(start, end)))
        rows.append(row + rows[parent][:-2] if rows else row * 4)
        if branches and rows[parent][1] < SHARES // 2:
            branches.append(branches[parent])
        else:
            size = magnitude(belief.text[end] - belief.text[start])
            branches.append(row + bytes((size, magnitude(end - start), word_score(container.name_score))))
    joined = [row + branch for row, branch in zip(rows, branches, strict=True)]
    best = max(reversed(structure.containers), key=lambda container: belief.gain(container.start, container.end))
    count = len(structure.paths)
    return {
        **from_rows(_CONTAINER_NAMES, map(joined.__getitem__, structure.container_of)),
        "best_container.place": bytes(best.start) + b"\2" * (best.end - best.start) + b"\1" * (count - best.end),
        **constant(count, {"best_container.share_of_content": belief.share(best.start, best.end)}),
    }


def _section_columns(pieces: list[Piece], belief: _Belief, own: bytes) -> Columns:
    """What is believed of the heading above the block and of all that it heads, such as "Related posts"."""
    rows = []
    major = 0
    for start, end in sections(pieces):
        if pieces[start].level <= 2:
            major = own[start]
        rows.append(bytes((own[start], major, belief.mean(start + 1, end), (end - start).bit_length())) * (end - start))
    return from_rows(_SECTION_NAMES, rows)


def _series_columns(structure: Structure, belief: _Belief) -> Columns:
    rows = bytearray(3 * len(structure.paths))
    for start, end, _ in series_spans(structure):
        row = belief.mean(start, end) + 1, belief.share(start, end), magnitude(belief.content[start] // SHARES)
        rows[3 * start : 3 * end] = bytes(row) * (end - start)
    return from_rows(("series.chance", "series.share_of_content", "series.content_before"), [bytes(rows)])


def _peer_column(structure: Structure, belief: _Belief) -> bytes:
    content = dict.fromkeys(structure.paths, 0)
    text = content.copy()
    for path, believed, size in zip(structure.paths, belief.believed, structure.amounts.sizes, strict=True):
        content[path] += believed
        text[path] += size
    return bytes([content[path] // text[path] for path in structure.paths])


def _gap_columns(sizes: list[int], chances: list[float]) -> Columns:
    """How many blocks away the nearest sure paragraph is, before and after."""
    sure = [index for index, chance in enumerate(chances) if chance > _SURE_CHANCE and sizes[index] > _SURE_SIZE]
    count = len(sizes)
    since = until = b"\x7f" * count
    if sure:
        steps = magnitudes(range(1, max(map(int.__sub__, [*sure, count], [0, *sure])) + 1))
        runs = [steps[: after - before] for before, after in pairwise(sure)]
        since = b"\x7f" * (sure[0] + 1) + b"".join(runs) + steps[: count - sure[-1] - 1]
        until = steps[: sure[0]][::-1] + b"".join([run[::-1] for run in runs]) + b"\x7f" * (count - sure[-1])
    return {"blocks_since_sure": since, "blocks_until_sure": until}
