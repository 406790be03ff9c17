"""The posts of a thread: like containers that each have an author and a text."""

from collections import defaultdict
from itertools import accumulate

from quoth.conversion.html.content.structure import Container, Structure
from quoth.conversion.html.layout import Piece

# Posts hold this share of the content. Where they hold less, they are remarks under something else.
MIN_COVERAGE = 0.5
# This share of the like containers name an author.
MIN_SIGNED = 0.6


def find_posts(pieces: list[Piece], structure: Structure, kept: list[bool]) -> list[range]:
    """In order. A post that holds replies ends where the first of them begins."""
    signed = [0, *accumulate([bool(piece.tally.authors) for piece in pieces])]
    if signed[-1] < 2:
        return []
    said = [0, *accumulate(map(int.__mul__, structure.amounts.unlinked_sizes, kept))]
    by_shape: dict[str, list[Container]] = defaultdict(list)
    for container in structure.containers[1:]:
        by_shape[container.shape].append(container)
    best: list[range] = []
    best_rank = (0, 0.0)
    for alike in by_shape.values():
        if len(alike) < 2:
            continue
        alike.sort(key=lambda container: container.start)
        starts = [container.start for container in alike[1:]] + [len(pieces)]
        spans = [
            range(container.start, min(container.end, start)) for container, start in zip(alike, starts, strict=True)
        ]
        posts = [span for span in spans if signed[span.stop] > signed[span.start]]
        covered = sum([said[post.stop] - said[post.start] for post in posts])
        if len(posts) >= max(2, MIN_SIGNED * len(spans)) and covered > MIN_COVERAGE * said[-1]:
            # Of nested shapes, the one with the most posts, and then the widest, which has their dates too.
            rank = (len(posts), sum(map(len, posts)))
            if rank > best_rank:
                best, best_rank = posts, rank
    return best
