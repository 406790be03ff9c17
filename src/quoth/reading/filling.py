"""Spends a budget on the best passages, and stops when the chance of the answer has fallen away."""

import re
from collections import defaultdict
from collections.abc import Sequence

from quoth.reading.context import with_context
from quoth.reading.excerpts import Excerpts
from quoth.reading.matches import Lookup
from quoth.reading.ranking import Ranked

# Nothing that answers is shorter, so the search for passages that still fit ends here.
SMALLEST_ROOM = 40
# A passage is shown if its chance of holding the answer, per thousand characters, is at least this share of the summed
# chances of those before it. The bar is relative so that many equally good passages all pass it.
LEAST_CHANCE = 0.03
# The bar is far lower if the caller chose the budget.
GRANTED_FACTOR = 1 / 400
# It is higher beside a unit that the query names, which is the answer whatever the ranking says.
NAMED_FACTOR = 6
# So many passages in a row may be too long for what room is left.
MAX_MISFITS = 12


def fill(
    excerpts: Sequence[Excerpts],
    lookup: Lookup,
    ranked: Sequence[Ranked],
    room: int,
    *,
    is_granted: bool = False,
    is_named: bool = False,
) -> set[Ranked]:
    """Add the best passages that fit in `room` together with what `excerpts` have already.

    `is_granted` says that the caller chose the budget, and so is readier to see it spent. `is_named` says that
    `excerpts` have the unit that was asked for. Returns the passages that are dealt with: those shown, and repeats.
    """
    least = LEAST_CHANCE * (GRANTED_FACTOR if is_granted else NAMED_FACTOR if is_named else 1)
    said = _Said()
    done: set[Ranked] = set()
    misfits, found = 0, 0.0
    for entry in ranked:
        source = excerpts[entry.source]
        spent = sum(len(other.text) for other in excerpts)
        if spent and (room - spent < SMALLEST_ROOM or entry.value * 1000 < least * found or misfits > MAX_MISFITS):
            break
        if not source.has(span := source.passages.span(entry.passage)) and not said.is_repeat(source, entry):
            ways = with_context(source.passages, entry.passage, entry.chance if spent else 1, room - spent)
            if any(source.add(spans, room - spent) for spans in ways):
                said.add(source, entry)
                misfits = 0
            elif spent:
                misfits += 1
                continue
            else:
                places = lookup.matches[entry.source].places.get(entry.passage) or [(span[0], 0)]
                source.add_around(max(places, key=lambda place: lookup.weights[place[1]])[0], span, room)
                return {entry}
        done.add(entry)
        found += entry.chance
    return done


class _Said:
    """Runs of four words that have been shown. Text that repeats under another label is no repeat."""

    def __init__(self) -> None:
        self._in_unit: dict[tuple[int, int | None], set[tuple[str, ...]]] = defaultdict(set)
        self._under_label: dict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
        """With the document that said each."""

    def is_repeat(self, source: Excerpts, entry: Ranked) -> bool:
        runs, unit, label = self._keys(source, entry)
        elsewhere = self._under_label[label]
        copied = sum(elsewhere.get(run, entry.source) != entry.source for run in runs)
        return len(runs) >= 4 and (runs <= self._in_unit[entry.source, unit] or copied >= len(runs) * 0.8)

    def add(self, source: Excerpts, entry: Ranked) -> None:
        runs, unit, label = self._keys(source, entry)
        self._in_unit[entry.source, unit] |= runs
        self._under_label[label].update(dict.fromkeys(runs, entry.source))

    def _keys(self, source: Excerpts, entry: Ranked) -> tuple[set[tuple[str, ...]], int | None, str]:
        passages = source.passages
        words = re.findall(r"\w+", passages.text(entry.passage).lower())
        unit, around = passages.labels.innermost[passages.block_of[entry.passage]], passages.entry_of(entry.passage)
        runs: set[tuple[str, ...]] = set(zip(words, words[1:], words[2:], words[3:], strict=False))
        return runs, unit, "" if around is None else passages.labels.text(around)
