"""Orders passages by the chance that each holds the answer, for the characters that it costs."""

import math
from collections import defaultdict
from dataclasses import dataclass
from operator import mul

from quoth.reading.features import Candidate, Features, candidates
from quoth.reading.matches import Lookup
from quoth.reading.passages import Passages
from quoth.reading.weights import WEIGHTS

# What a passage costs beyond its text: its marker, its label, and the context that a scrap lacks.
OVERHEAD_CHARS = 250
# The labelled questions have no menus, so this is a judgement: in log odds, what being dropped counts against.
DROPPED_PENALTY = 2.5
# Of the query, what a dropped passage must have to be considered at all.
DROPPED_COVER = 0.6
# With a passage that has this much of the query, the page's lead is not offered on the off chance.
FULL_COVER = 0.85
# How often an answer runs on into the next passage of its paragraph, or began in the one before.
RUNS_ON = 0.07
# What the opening of an entry gains of the chances of its other passages.
FROM_ENTRY = 0.5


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


def rank(lookup: Lookup, *, is_wide: bool = False) -> list[Ranked]:
    """Best first, over all the documents. Empty if no word of the query occurs. `is_wide` takes in unlikely ones."""
    weights = [WEIGHTS[name] for name in Features._fields]
    found = [
        (source, matches.passages, candidate)
        for source, (matches, described) in enumerate(
            zip(lookup.matches, candidates(lookup, is_wide=is_wide), strict=True)
        )
        for candidate in _worth_ranking(matches.passages, described)
    ]
    if not is_wide and any(candidate.features.cover >= FULL_COVER for _, _, candidate in found):
        found = [one for one in found if one[2].features.surrounding_cover + one[2].features.block_cover > 0]
    odds = [math.exp(_log_odds(passages, candidate, weights)) for _, passages, candidate in found]
    total = sum(odds)
    chances = {(source, c.passage): own / total for own, (source, _, c) in zip(odds, found, strict=True)}
    # An entry is ranked as a whole too: its opening, which says what it is, gains from all its other passages.
    of_entries: dict[tuple[int, int | None], float] = defaultdict(float)
    for source, passages, candidate in found:
        of_entries[source, passages.entry_of(candidate.passage)] += chances[source, candidate.passage]
    ranked = []
    for source, passages, candidate in found:
        at, chance = candidate.passage, chances[source, candidate.passage]
        shared = 0.0
        if candidate.features.opens_entry:
            shared = FROM_ENTRY * (of_entries[source, passages.entry_of(at)] - chance)
        for other in (at - 1, at + 1):
            if neighbours := chances.get((source, other)):
                shared += neighbours * _share(passages, at, other)
        value = (chance + shared) / _cost(passages, at)
        ranked.append(Ranked(source, at, chance, value, candidate.features.cover, candidate.completeness))
    return sorted(ranked, key=lambda entry: -entry.value)


def _worth_ranking(passages: Passages, described: list[Candidate]) -> list[Candidate]:
    """A neighbour of a match may hold the answer, unless it is a scrap such as "For example:".

    A menu must match better than all of the content, its headings included. Other dropped text must match well.
    """
    menus = {c.passage for c in described if passages.is_menu(c.passage)}
    kept = [c for c in described if c.passage not in menus]
    best = max((c.features.cover + c.features.heading_only_cover for c in kept), default=0)

    def is_worth(candidate: Candidate) -> bool:
        text, cover = passages.text(candidate.passage), candidate.features.cover
        if candidate.passage not in menus:
            return candidate.matches or not text.endswith(":")
        is_prose = (
            "." in text and len(text.split()) > 12 and text.count("  ") < len(text) / 8
        )  # Targets of links are blanks.
        return (cover >= DROPPED_COVER and (is_prose or cover > best)) or cover > 2 * best

    return list(filter(is_worth, described))


def _log_odds(passages: Passages, candidate: Candidate, weights: list[float]) -> float:
    features, is_dropped = candidate.features, passages.block(candidate.passage).dropped
    if is_dropped:  # menus stand at the top without being the lead
        features = features._replace(is_lead=0, lead_title_share=0, depth=features.depth and max(features.depth, 2))
    odds: float = sum(map(mul, weights, features))
    return odds - DROPPED_PENALTY * is_dropped


def _share(passages: Passages, passage: int, neighbour: int) -> float:
    if passages.block(passage).kind != "text" or passages.is_menu(passage):
        return 0
    one, other = passages.block_of[passage], passages.block_of[neighbour]
    if one == other:
        return RUNS_ON if passages.entry_of(passage) is None else RUNS_ON / 3
    is_alike = passages.block(neighbour).kind == "text" and not passages.is_menu(neighbour)
    return RUNS_ON / 4 if is_alike and passages.labels.innermost[one] == passages.labels.innermost[other] else 0


def _cost(passages: Passages, passage: int) -> int:
    """Code is asked for by the prose that introduces it, and is worth its length."""
    start, end = passages.span(passage)
    return min(end - start, 300 if passages.block(passage).kind == "code" else 1000) + OVERHEAD_CHARS
