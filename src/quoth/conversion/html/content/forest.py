"""Boosted trees, run on all of a page's blocks at once with nothing but Python's integers.

A column of features is one long integer with a byte for each block, so one addition compares every block with a
threshold. A tree has eight comparisons, whose answers fill a byte for each block, and `bytes.translate` looks those up
in the tree's table of leaves. A tree costs a few microseconds a page, and no array library has to be imported.
"""

import struct
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import exp

import msgspec

SPLITS = 8
MAX_FEATURE = 127
"""A feature leaves the top bit of its byte free, for the answer."""

# Rows are taken this many at a time, so that a huge page needs no more memory for its answers than a usual one.
_BATCH = 2048


class Forest(msgspec.Struct, frozen=True):
    features: list[str]
    questions: list[tuple[int, int]]
    """Each asks whether the feature with this number is above a threshold."""
    trees: list[tuple[int, int, int, int, int, int, int, int, bytes]]
    """Eight questions, from the lowest bit up, and the leaf for each byte of answers."""
    scale: float
    offset: float
    """The log-odds are `offset + scale * sum(leaves)`. That sum fits in two bytes."""

    def predict(self, named: Mapping[str, bytes]) -> list[float]:
        """The probability for each row."""
        columns = [named[feature] for feature in self.features]
        scale, offset = self.scale, self.offset
        rows = len(columns[0])
        sums: list[int] = []
        for start in range(0, rows, _BATCH):
            sums += self._sums([column[start : start + _BATCH] for column in columns] if rows > _BATCH else columns)
        return [1 / (1 + exp(-offset - scale * total)) for total in sums]

    def _sums(self, columns: Sequence[bytes]) -> list[int]:
        number = int.from_bytes
        rows = len(columns[0])
        ones = number(b"\x01" * rows)
        top_bits = ones << 7
        values = [number(column, "little") for column in columns]
        to_overflow = list(accumulate([ones] * MAX_FEATURE, initial=0))[::-1]
        yes = [(values[column] + to_overflow[threshold]) & top_bits for column, threshold in self.questions]
        # Leaves are added up in two-byte lanes, the even rows apart from the odd ones.
        pairs = (rows + 1) // 2
        even_rows = number(b"\x00\xff" * pairs)
        total = even = 0
        for a, b, c, d, e, f, g, h, leaves in self.trees:
            low = ((yes[a] >> 1 | yes[b]) >> 1 | yes[c]) >> 1 | yes[d]
            answers = (((low >> 1 | yes[e]) >> 1 | yes[f]) >> 1 | yes[g]) >> 1 | yes[h]
            found = number(answers.to_bytes(rows, "little").translate(leaves), "little")
            total += found
            even += found & even_rows
        sums = [0] * (2 * pairs)
        for first, lanes in enumerate((even, (total - even) >> 8)):
            sums[first::2] = struct.unpack(f"<{pairs}H", lanes.to_bytes(2 * pairs, "little"))
        return sums[:rows]
