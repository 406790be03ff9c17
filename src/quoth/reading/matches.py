"""Where a query's terms are in some documents, and how much each term says."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence

from quoth.reading.folding import Folded
from quoth.reading.language import language_of
from quoth.reading.passages import Passages
from quoth.reading.terms import MAX_TERMS, SYNONYM, Finder, Term, terms_of

Strengths = dict[int, float]
"""By term: how good its best match is."""


class Matches:
    """In one document, among the passages `within`."""

    def __init__(self, passages: Passages, terms: Sequence[Term], finder: Finder, within: range) -> None:
        self.passages = passages
        self.within = within
        self.in_passage: dict[int, Strengths] = defaultdict(dict)
        self.in_label: dict[int, Strengths] = defaultdict(dict)
        """By unit."""
        self.places: dict[int, list[tuple[int, int]]] = defaultdict(list)
        """By passage: the offset and the term of each match."""
        self.spread = [0.0] * len(terms)
        """In how many passages each term is."""
        title = Folded(passages.document.title or "")
        self.in_title = [any(finder.find(term, title)) for term in terms]
        self.present = {term.text for term, in_title in zip(terms, self.in_title, strict=True) if in_title}
        """The terms that are there themselves, and not only by a synonym."""
        self.respelled: dict[str, str] = {}
        for number, term in enumerate(terms):
            found = list(finder.find(term, passages.folded))
            if not found and (meant := finder.respelled(term, passages.folded)) != term:
                self.respelled[term.text] = meant.text
                self._record(number, list(finder.find(meant, passages.folded)))
            elif self._record(number, found) > (SYNONYM if term.kind == "word" else 0):
                self.present.add(term.text)

    def _record(self, term: int, found: list[tuple[int, float]]) -> float:
        """Returns the strength of the best."""
        passages, label_spans, strongest = self.passages, self.passages.label_spans, 0.0
        for offset, strength in found:
            if (passage := passages.at(offset)) not in self.within:
                continue
            self.places[passage].append((offset, term))
            if strength > (best := self.in_passage[passage].get(term, 0)):
                self.spread[term] += strength - best
                self.in_passage[passage][term] = strength
                strongest = max(strongest, strength)
            for unit, (start, end) in label_spans.get(passages.block_of[passage], ()):
                if start <= offset < end:
                    self.in_label[unit][term] = max(strength, self.in_label[unit].get(term, 0))
        return strongest


class Lookup:
    """A query looked up in some documents. A term's rarity is judged over all, so that their passages compare."""

    def __init__(self, query: str, sources: Sequence[tuple[Passages, range]], earlier: "Lookup | None" = None) -> None:
        """What an `earlier` lookup found in some of the same documents is not looked for again."""
        self.query = query
        longest = max((passages.folded for passages, _ in sources), key=lambda folded: len(folded.text))
        self.language = language_of(longest.text)
        terms, finder = terms_of(query, self.language), Finder(self.language)
        if len(terms) > MAX_TERMS:
            rarest = set(heapq.nsmallest(MAX_TERMS, terms, key=lambda t: finder.rarity(t, longest) / t.weight))
            terms = [term for term in terms if term in rarest]
        self.terms = terms
        reusable = earlier.matches if earlier and (earlier.terms, earlier.language) == (terms, self.language) else []
        known = {(matches.passages, matches.within): matches for matches in reusable}
        self.matches: list[Matches] = [
            known.get((passages, within)) or Matches(passages, terms, finder, within) for passages, within in sources
        ]
        total = sum(len(within) for _, within in sources)
        spreads = list(map(sum, zip(*(matches.spread for matches in self.matches), strict=True)))
        # Where an identifier is there as a whole, its parts elsewhere say little.
        found = {term.text for term, spread in zip(terms, spreads, strict=True) if spread}
        self.rarities = [
            term.weight * math.log(1 + (total - spread + 0.5) / (spread + 0.5)) / (3 if term.part_of in found else 1)
            for term, spread in zip(terms, spreads, strict=True)
        ]
        """How much each term says. One that is nowhere says the most."""
        self.weights = [rarity if spread else 0 for rarity, spread in zip(self.rarities, spreads, strict=True)]
        """The same, for telling passages apart, in which a term that is nowhere is of no help."""


def joined(*several: Strengths) -> Strengths:
    joint: Strengths = {}
    for strengths in several:
        for term, strength in strengths.items():
            if strength > joint.get(term, 0):
                joint[term] = strength
    return joint
