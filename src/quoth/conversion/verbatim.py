"""Cut text into blocks that a query can find, without changing a character of it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from quoth.document import Block

BLOCK_SIZE = 800  # A passage: several fit in an answer, and each has enough words to be ranked.
_SHORTEST = BLOCK_SIZE // 4  # A better kind of boundary is not worth a scrap.
_BOUNDARIES = ("\n\n", "\n\r\n", "\n", "\r", ". ", "。", "; ", ", ", " ", ",", ">")


def pieces(text: str, records: Iterable[tuple[int, int]] = ()) -> Iterator[str]:
    """Runs that add up to `text`.

    `records` gives the end of each record, in order, with how deeply it is nested. A cut falls at the shallowest
    one in reach, so a record stays whole if it fits. With none in reach, it falls at a paragraph, line or word.
    """
    ends, depths = [], []
    for end, depth in records:
        ends.append(end)
        depths.append(depth)
    start = 0
    while len(text) - start > BLOCK_SIZE:
        in_reach = range(bisect_right(ends, start), bisect_right(ends, start + BLOCK_SIZE))
        end = ends[min(reversed(in_reach), key=depths.__getitem__)] if in_reach else _boundary(text, start)
        yield text[start:end]
        start = end
    if start < len(text):
        yield text[start:]


def blocks(text: str, records: Iterable[tuple[int, int]] = (), header: str = "") -> tuple[Block, ...]:
    return tuple(Block("verbatim", piece, joint="", header=header) for piece in pieces(text, records))


def _boundary(text: str, start: int) -> int:
    for boundary in _BOUNDARIES:
        if (found := text.rfind(boundary, start + _SHORTEST, start + BLOCK_SIZE)) >= 0:
            return found + len(boundary)
    return start + BLOCK_SIZE
