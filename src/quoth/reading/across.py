"""Answers one query from several documents, under one budget."""

from collections.abc import Sequence
from dataclasses import dataclass

from quoth.document import Document
from quoth.reading.excerpts import Excerpts
from quoth.reading.filling import fill
from quoth.reading.matches import Lookup
from quoth.reading.named import named_units
from quoth.reading.passages import passages_of
from quoth.reading.ranking import rank


@dataclass(frozen=True, slots=True)
class Answer:
    """What one document has for the query."""

    text: str = ""
    """Its passages, each under a marker. Empty if those of the others are better."""
    chance: float = 0
    """That the answer is in this document, if it is in any. It orders the documents, and adds up to 1 over them."""
    confidence: float = 0
    """From 0 to 1, how much of the query its best passages have, with their labels and the title.

    Words that no document has count against it, so it is low for all if none answers.
    """


def answers_across(documents: Sequence[Document], query: str, room: int) -> list[Answer]:
    """One for each document, with texts that together have at most `room` characters. With no room, it only ranks."""
    if not documents:
        return []
    sources = [(passages, range(len(passages))) for passages in map(passages_of, documents)]
    lookup = Lookup(query, sources)
    ranked = rank(lookup)
    excerpts = [Excerpts(passages, query) for passages, _ in sources]
    if ranked and room > 0:
        best = excerpts[ranked[0].source]
        named = named_units(lookup, ranked[0].source)
        is_named = named.is_all_asked and best.add((span for _, span in named.units), room * 2 // 3)
        fill(excerpts, lookup, ranked, room, is_named=is_named)
    answers = []
    for source, chosen in enumerate(excerpts):
        own = [entry for entry in ranked if entry.source == source]
        confidence = max((entry.completeness for entry in own[:5]), default=0)
        answers.append(Answer(chosen.text, sum(entry.chance for entry in own), min(confidence, 1)))
    return answers
