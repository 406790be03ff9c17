"""The passages that are left for a query after those that earlier results showed."""

from collections.abc import Sequence
from dataclasses import replace

from quoth.reading.cursor import Cursor
from quoth.reading.features import WIDE_CANDIDATES
from quoth.reading.matches import Lookup
from quoth.reading.named import Named
from quoth.reading.ranking import Ranked, rank

# With a lower chance for a thousand characters, and less of the query, reading the page in order is the better way.
LEAST_CHANCE = 0.003
LEAST_COVER = 0.6
# After a miss in a reference, the entry that answers most likely has other words than the query. So it pays to see
# what many entries are, rather than more of a few.
OPENING_FACTOR = 20


def next_best(lookup: Lookup, ranked: Sequence[Ranked], named: Named, cursor: Cursor) -> list[Ranked]:
    """Best first, with the chances that they have now that the answer was in none of the others."""
    passages, shown = lookup.matches[0].passages, {entry.passage for entry in ranked[: cursor.first]}
    # The first result had these whole, or said where their rest is.
    units = [range(*span) for _, span in named.units[:2] if named.is_all_asked]
    left = []
    for entry in rank(lookup, is_wide=True):
        if entry.passage in shown or any(passages.starts[entry.passage] in unit for unit in units):
            continue
        if passages.is_reference and passages.opens_entry(entry.passage):
            left.append(_scaled(entry, OPENING_FACTOR))
        elif entry.value * 1000 >= LEAST_CHANCE or entry.cover >= LEAST_COVER:
            left.append(entry)
    left = sorted(left, key=lambda entry: -entry.value)[cursor.later :]
    total = sum(entry.chance for entry in left)
    return [_scaled(entry, 1 / total) for entry in left]


def end_of_ranking(lookup: Lookup) -> str:
    if (count := len(lookup.matches[0].in_passage)) > WIDE_CANDIDATES:
        return (
            f"The ranking ends here, but it took in only the best of {count:,} passages that match."
            " Put a word in quotes to list all its places."
        )
    return "The ranking ends here. Try other words, or read the whole page with no query."


def _scaled(entry: Ranked, factor: float) -> Ranked:
    return replace(entry, chance=entry.chance * factor, value=entry.value * factor)
