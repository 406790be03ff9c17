"""Orders passages by the chance that each holds the answer, for the characters that it costs."""

import math
from dataclasses import dataclass
from operator import mul

from quoth.reading.features import Candidate, Features, candidates
from quoth.reading.matches import Lookup
from quoth.reading.passages import Passages
from quoth.reading.weights import WEIGHTS

# What a passage costs beyond its text: its marker, and the context that a scrap lacks.
OVERHEAD_CHARS = 100
# The labelled questions have no menus, so this is a judgement: in log odds, what being dropped counts against.
DROPPED_PENALTY = 2.5
# Of the query, what a dropped passage must have to be considered at all.
DROPPED_COVER = 0.6
# With a passage that has this much of the query, the page's lead is not offered on the off chance.
FULL_COVER = 0.85
# The weights are surer than new pages warrant, so the odds are flattened before they become chances.
TEMPERATURE = 1.0


@dataclass(frozen=True, slots=True)
class Ranked:
    source: int
    """The index of its document."""
    passage: int
    chance: float
    """That it holds the answer, if any passage does."""
    value: float
    """Its chance for each character that it costs."""
    cover: float
    completeness: float


def rank(lookup: Lookup) -> list[Ranked]:
    """Best first, over all the documents. Empty if no word of the query occurs."""
    weights = [WEIGHTS[name] for name in Features._fields]
    found = [
        (source, matches.passages, candidate)
        for source, (matches, described) in enumerate(zip(lookup.matches, candidates(lookup), strict=True))
        for candidate in _worth_ranking(matches.passages, described)
    ]
    if any(candidate.features.cover >= FULL_COVER for _, _, candidate in found):
        found = [one for one in found if one[2].features.surrounding_cover + one[2].features.block_cover > 0]
    odds = [math.exp(_log_odds(passages, candidate, weights) / TEMPERATURE) for _, passages, candidate in found]
    total = sum(odds)
    ranked = [
        Ranked(
            source, c.passage, own / total, own / total / _cost(passages, c.passage), c.features.cover, c.completeness
        )
        for own, (source, passages, c) in zip(odds, found, strict=True)
    ]
    return sorted(ranked, key=lambda entry: -entry.value)


def _worth_ranking(passages: Passages, described: list[Candidate]) -> list[Candidate]:
    """A neighbour of a match may hold the answer, unless it is a scrap such as "For example:".

    A menu must match better than all of the content, its headings included. Other dropped text must match well.
    """
    kept = [c for c in described if not passages.block(c.passage).dropped]
    best = max((c.features.cover + c.features.heading_only_cover for c in kept), default=0)

    def is_worth(candidate: Candidate) -> bool:
        text, cover = passages.text(candidate.passage), candidate.features.cover
        if not passages.block(candidate.passage).dropped:
            return candidate.matches or not text.endswith(":")
        is_prose = len(text.split()) > 12 and text.count("  ") < len(text) / 8  # Targets of links are blanks.
        return (cover >= DROPPED_COVER and (is_prose or cover > best)) or cover > 2 * best

    return list(filter(is_worth, described))


def _log_odds(passages: Passages, candidate: Candidate, weights: list[float]) -> float:
    features, is_dropped = candidate.features, passages.block(candidate.passage).dropped
    if is_dropped:  # menus stand at the top without being the lead
        features = features._replace(is_lead=0, lead_title_share=0, depth=features.depth and max(features.depth, 2))
    odds: float = sum(map(mul, weights, features))
    return odds - DROPPED_PENALTY * is_dropped


def _cost(passages: Passages, passage: int) -> int:
    """Code is asked for by the prose that introduces it, and is worth its length."""
    start, end = passages.span(passage)
    return min(end - start, 300 if passages.block(passage).kind == "code" else 1000) + OVERHEAD_CHARS
