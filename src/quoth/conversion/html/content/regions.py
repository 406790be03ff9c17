"""Regions, then units: a container that is mostly content may lose whole units of furniture, and nothing else."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from quoth.conversion.html.content.bars import Bars
from quoth.conversion.html.content.structure import Structure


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


def _units(structure: Structure, number: int, inner: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    """The start, end and path of what a container directly holds: blocks, and the `inner` containers by their start."""
    start, stop = structure.containers[number].start, structure.containers[number].end
    while start < stop:
        child = structure.containers[inner[start]] if start in inner else None
        yield (start, child.end, child.path) if child else (start, start + 1, structure.paths[start])
        start = child.end if child else start + 1
