"""The second stage's view of each block: what the first stage made of its neighbours and its containers."""

from itertools import accumulate, pairwise

from quoth.conversion.html.content.features import SHARES, Page, magnitudes, shifted, transposed
from quoth.conversion.html.layout import Piece

_GROUPS_SEEN = 4
_WINDOW = 8


class _Belief:
    """Running sums of the text, and of the part of it that is believed to be content."""

    def __init__(self, sizes: list[int], chances: list[float]) -> None:
        self.believed = [int(size * chance * SHARES) for size, chance in zip(sizes, chances, strict=True)]
        self.kept = [0, *accumulate(self.believed)]
        self.text = [0, *accumulate(sizes)]
        self.total = self.kept[-1] + 1

    def mean(self, start: int, end: int) -> int:
        return (self.kept[end] - self.kept[start]) // (self.text[end] - self.text[start] or 1)

    def gain(self, start: int, end: int) -> int:
        """How much more content than other text there is."""
        return 2 * (self.kept[end] - self.kept[start]) - SHARES * (self.text[end] - self.text[start])


def context_columns(pieces: list[Piece], page: Page, chances: list[float]) -> list[bytes]:
    belief = _Belief(page.sizes, chances)
    own = bytes([int(chance * 63) for chance in chances])
    progress = bytes([2 * SHARES * before // belief.total for before in belief.kept])
    of_page = ((belief.total**2).bit_length(), belief.mean(0, len(own)), max(own))
    return [
        own,
        *(shifted(own, by) for by in (-3, -2, -1, 1, 2, 3)),
        progress[:-1],
        progress[1:],
        *_window_columns(belief),
        *_group_columns(page, belief),
        *_section_columns(pieces, belief, own),
        _peer_column(page, belief),
        *_gap_columns(page.sizes, chances),
        *(bytes((value,)) * len(own) for value in of_page),
    ]


def _window_columns(belief: _Belief) -> list[bytes]:
    """The belief in the blocks just before, and just after."""
    kept = [0] * _WINDOW + belief.kept + belief.kept[-1:] * _WINDOW
    text = [0] * _WINDOW + belief.text + belief.text[-1:] * _WINDOW
    ends = zip(kept, kept[_WINDOW:], text, text[_WINDOW:], strict=False)
    means = bytes(
        [(kept_to - kept_from) // (text_to - text_from or 1) for kept_from, kept_to, text_from, text_to in ends]
    )
    return [means[: -_WINDOW - 1], means[_WINDOW + 1 :]]


def _group_columns(page: Page, belief: _Belief) -> list[bytes]:
    """The belief in each group around the block, and its place in relation to the best of all groups."""
    kept = belief.kept
    rows: list[bytes] = []
    branches: list[bytes] = []  # Of the outermost group that holds under half of the content.
    for group in page.groups:
        share = SHARES * (kept[group.end] - kept[group.start]) // belief.total
        row = bytes((belief.mean(group.start, group.end), share))
        rows.append(row + rows[group.parent][:-2] if rows else row * _GROUPS_SEEN)
        is_inner = branches and rows[group.parent][1] < SHARES // 2
        branches.append(branches[group.parent] if is_inner else row + group.row[:2] + group.row[8:9])
    joined = [row + branch for row, branch in zip(rows, branches, strict=True)]
    best = max(reversed(page.groups), key=lambda group: belief.gain(group.start, group.end))
    count = len(page.sizes)
    place = bytes(best.start) + b"\2" * (best.end - best.start) + b"\1" * (count - best.end)
    best_share = SHARES * (kept[best.end] - kept[best.start]) // belief.total
    return [*transposed(map(joined.__getitem__, page.group_of), len(joined[0])), place, bytes((best_share,)) * count]


def _section_columns(pieces: list[Piece], belief: _Belief, own: bytes) -> list[bytes]:
    """What is believed of the heading above the block and of all that it heads, such as "Related posts"."""
    starts = [0, *(index for index, piece in enumerate(pieces) if piece.level and index)]
    rows = []
    major = bytes(1)
    for start, end in zip(starts, [*starts[1:], len(pieces)], strict=True):
        heading = own[start : start + 1]
        if pieces[start].level <= 2:
            major = heading
        rest = bytes((belief.mean(start + 1, end), (end - start).bit_length()))
        rows.append((heading + major + rest) * (end - start))
    return transposed(rows, 4)


def _peer_column(page: Page, belief: _Belief) -> bytes:
    kept = dict.fromkeys(page.paths, 0)
    text = kept.copy()
    for path, believed, size in zip(page.paths, belief.believed, page.sizes, strict=True):
        kept[path] += believed
        text[path] += size
    return bytes([kept[path] // text[path] for path in page.paths])


def _gap_columns(sizes: list[int], chances: list[float]) -> list[bytes]:
    """How many blocks away the nearest sure paragraph is, before and after."""
    sure = [index for index, chance in enumerate(chances) if chance > 0.7 and sizes[index] > 60]
    count = len(sizes)
    if not sure:
        return [b"\x7f" * count] * 2
    steps = magnitudes(range(1, max(map(int.__sub__, [*sure, count], [0, *sure])) + 1))
    runs = [steps[: after - before] for before, after in pairwise(sure)]
    since = b"\x7f" * (sure[0] + 1) + b"".join(runs) + steps[: count - sure[-1] - 1]
    until = steps[: sure[0]][::-1] + b"".join([run[::-1] for run in runs]) + b"\x7f" * (count - sure[-1])
    return [since, until]
