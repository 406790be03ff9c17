"""Orders passages by the chance that each holds the answer, for the characters that it costs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul

from quoth.reading.features import Candidate, Features, candidates
from quoth.reading.passages import Passages
from quoth.reading.weights import WEIGHTS

# What a passage costs beyond its text: its marker, and the context that a scrap lacks.
OVERHEAD_CHARS = 100
# The labelled questions have no menus, so this is a judgement: a dropped block must match clearly better to win.
DROPPED_PENALTY = 2.5
# Passages whose chance is this far below the best one's (in log odds) are not worth their characters.
MARGIN = 7
# With a passage that has this much of the query, the page's lead is not offered on the off chance.
FULL_COVER = 0.85


@dataclass(frozen=True, slots=True)
class Ranked:
    source: int
    passage: int
    score: float
    cover: float
    is_near: bool
    """Whether a term is in it, beside it or in its headings."""


def rank(query: str, sources: Sequence[tuple[Passages, range]]) -> list[Ranked]:
    """Best first, over all the sources. Empty if no word of the query occurs."""
    weights = [WEIGHTS[name] for name in Features._fields]
    ranked = [
        Ranked(
            number,
            candidate.passage,
            _score(passages, candidate, weights),
            candidate.features.cover,
            candidate.features.surrounding_cover + candidate.features.block_cover > 0,
        )
        for number, ((passages, _), found) in enumerate(zip(sources, candidates(query, sources), strict=True))
        for candidate in found
        if candidate.matches or _stands_without_a_match(passages, candidate.passage)
    ]
    if any(entry.cover >= FULL_COVER for entry in ranked):
        ranked = [entry for entry in ranked if entry.is_near]
    ranked.sort(key=lambda entry: -entry.score)
    return [entry for entry in ranked if entry.score >= ranked[0].score - MARGIN]


def _stands_without_a_match(passages: Passages, passage: int) -> bool:
    """A neighbour of a match may hold the answer, but not a menu, nor a scrap such as "For example:"."""
    return not passages.block(passage).dropped and not passages.text(passage).endswith(":")


def _score(passages: Passages, candidate: Candidate, weights: Sequence[float]) -> float:
    passage, features = candidate.passage, candidate.features
    block = passages.block(passage)
    if block.dropped:  # menus stand at the top without being the lead
        features = features._replace(is_lead=0, lead_title_share=0, depth=max(features.depth, 2))
    # Code is asked for by the prose that introduces it, and is worth its length.
    size = min(passages.ends[passage] - passages.starts[passage], 300 if block.kind == "code" else 1000)
    odds: float = sum(map(mul, weights, features))
    return odds - math.log(size + OVERHEAD_CHARS) - DROPPED_PENALTY * block.dropped
