"""Regions, then units: a container that is mostly content may lose whole units of furniture, and nothing else."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from quoth.conversion.html.content.bars import Bars
from quoth.conversion.html.content.columns import SHARES
from quoth.conversion.html.content.structure import Structure

MAX_TITLE_BLOCK = 3
SHORT_PAGE = 300

_FURNITURE = ("nav", "footer", "dialog", "overlay", "consent")


def pool_like_siblings(structure: Structure, chances: list[float]) -> list[float]:
    """The items of a list get one chance, as does the same part of each card: none lacks what the others show."""
    pooled = list(chances)
    sizes = structure.amounts.sizes
    for alike in _like_siblings(structure):
        if len(alike) > 1:
            mean = sum([chances[index] * sizes[index] for index in alike]) / sum([sizes[index] for index in alike])
            for index in alike:
                pooled[index] = mean
    return pooled


def like_items(structure: Structure) -> list[list[int]]:
    """For each list, its items that are one block."""
    items = defaultdict(list)
    for index, tag in enumerate(structure.tags):
        if tag in ("li", "dt"):
            items[structure.container_of[index], structure.paths[index]].append(index)
    return list(items.values())


def _like_siblings(structure: Structure) -> Iterator[list[int]]:
    yield from like_items(structure)
    for cards in structure.card_series:
        parts = defaultdict(list)
        for card in cards:
            for index in card:
                parts[structure.paths[index]].append(index)
        yield from parts.values()


def fill_regions(structure: Structure, chances: list[float], kept: list[bool], bars: Bars) -> None:
    """Keeps each unit of a region that is not surely furniture. All that lies in a region is part of it."""
    text, sizes = structure.amounts.text, structure.amounts.sizes
    believed = [0.0, *accumulate(map(float.__mul__, chances, sizes))]
    content = [0, *accumulate(map(int.__mul__, sizes, kept))]
    inner: dict[int, dict[int, int]] = defaultdict(dict)
    for number, container in enumerate(structure.containers[1:], 1):
        inner[container.parent][container.start] = number
    # For each container: the stretch from the first kept block of its region to the last, and whether edges count.
    regions: dict[int, tuple[range, bool]] = {}
    for number, container in enumerate(structure.containers):
        size, own = text[container.end] - text[container.start], content[container.end] - content[container.start]
        if own in (0, size):
            continue
        stretch, has_edges = regions.get(container.parent, (range(0), False))
        first = bisect_right(content, content[container.start]) - 1
        last = bisect_left(content, content[container.end])
        if not stretch and own >= bars.region * (text[last] - text[first]):
            stretch = range(first, last)
        regions[number] = stretch, has_edges = stretch, has_edges or own >= bars.whole_region * size
        units = list(_units(structure, number, inner[number])) if stretch else []
        kept_paths = {path for start, end, path in units if content[end] > content[start]}
        for start, end, path in units:
            if content[end] == content[start] and (has_edges or start in stretch):
                bar = _bar(bars, is_between=start in stretch, is_like_kept=path in kept_paths)
                if believed[end] - believed[start] > bar * (text[end] - text[start]):
                    kept[start:end] = [True] * (end - start)


def _bar(bars: Bars, *, is_between: bool, is_like_kept: bool) -> float:
    if is_like_kept:
        return bars.like_kept if is_between else bars.like_kept_at_edge
    return bars.between if is_between else bars.at_edge


def keep_title_block(structure: Structure, main_heading: int | None, kept: list[bool]) -> None:
    """The content begins at the main heading, with the few lines that stand with it."""
    if main_heading is not None and True in kept[main_heading:]:
        around = structure.containers[structure.container_of[main_heading]]
        is_small = around.end - around.start <= MAX_TITLE_BLOCK
        for index in range(around.start, around.end) if is_small else (main_heading,):
            kept[index] = True


def keep_contents(structure: Structure, main_heading: int | None, kept: list[bool]) -> None:
    """A table of contents is the content of a page that has little else under its main heading."""
    if main_heading is None or not kept[main_heading]:
        return
    last, sizes = len(kept) - kept[::-1].index(True), structure.amounts.sizes
    around = structure.containers[structure.container_of[main_heading]]
    while around.end < last:
        around = structure.containers[around.parent]
    inside = (inner for inner in structure.containers if last <= inner.start and inner.end <= around.end)
    largest = max(inside, key=lambda inner: inner.end - inner.start, default=None)
    spans = [range(index, index + 1) for index in range(last, around.end)]
    spans += [range(largest.start, largest.end)] if largest else []
    contents = max(spans, key=lambda span: sum(sizes[span.start : span.stop]), default=range(0))
    is_mostly_that = sum(sizes[contents.start : contents.stop]) > 2 * sum(map(int.__mul__, sizes, kept))
    if is_mostly_that and contents.start - last <= 1 and not structure.families["footer"][contents.start]:
        kept[last : contents.stop] = [True] * (contents.stop - last)


def keep_short_page(structure: Structure, kept: list[bool]) -> None:
    """On a page with little but furniture, the model has nothing to go by, and little is saved by dropping more."""
    named = zip(*(structure.families[name] for name in _FURNITURE), strict=True)
    size, own = 0, []
    for index, shares in enumerate(named):
        if not any(shares):
            size += structure.amounts.sizes[index]
            own.append(index)
            if size > SHORT_PAGE:
                return
    judged = kept.copy()
    if 2 * size > structure.amounts.text[-1]:  # The furniture is not what the page is for.
        kept[:] = [False] * len(kept)
    for index in own:
        kept[index] = judged[index] or structure.amounts.link_shares[index] < SHARES // 2


def _units(structure: Structure, number: int, inner: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    """The start, end and path of what a container directly holds: blocks, and the `inner` containers by their start."""
    start, stop = structure.containers[number].start, structure.containers[number].end
    while start < stop:
        child = structure.containers[inner[start]] if start in inner else None
        yield (start, child.end, child.path) if child else (start, start + 1, structure.paths[start])
        start = child.end if child else start + 1
