"""A feature is a named column with a byte for each block, from 0 to 127. These functions make such bytes."""

from collections.abc import Iterable, Sequence

Columns = dict[str, bytes]

SHARES = 32
"""A share is given in so many steps."""


def magnitude(value: int) -> int:
    """Twice the binary logarithm."""
    return (value * value).bit_length()


def magnitudes(values: Iterable[int]) -> bytes:
    return bytes([(value * value).bit_length() for value in values])


def word_score(score: int) -> int:
    """A sum of word weights, with 32 as zero."""
    return 0 if score < -128 else 63 if score > 127 else score // 4 + 32


def word_scores(scores: Iterable[int]) -> bytes:
    return bytes([0 if score < -128 else 63 if score > 127 else score // 4 + 32 for score in scores])


def from_rows(names: Sequence[str], rows: Iterable[bytes]) -> Columns:
    """Each row has a byte for each of `names`, and may be several such rows in one."""
    matrix = b"".join(rows)
    return {name: matrix[place :: len(names)] for place, name in enumerate(names)}


def constant(count: int, values: dict[str, int]) -> Columns:
    """Facts of the whole page, which are the same for all its blocks."""
    return {name: bytes((value,)) * count for name, value in values.items()}


def neighbours(name: str, column: bytes, steps: Iterable[int]) -> Columns:
    """For each block and step, the value of the block that lies so many places further on."""
    return {
        f"{name}{step:+}": (column + bytes(step))[step:] if step > 0 else (bytes(-step) + column)[:step]
        for step in steps
    }
