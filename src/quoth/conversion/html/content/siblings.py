"""Blocks that are alike and stand side by side: the items of a list, or the same part of each card."""

from collections import defaultdict
from collections.abc import Iterator

from quoth.conversion.html.content.structure import Structure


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
