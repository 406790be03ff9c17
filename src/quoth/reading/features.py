"""What speaks for a passage holding the answer to a query."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from quoth.reading.folding import Folded, fold
from quoth.reading.language import answer_pattern, language_of
from quoth.reading.passages import Passages
from quoth.reading.terms import MAX_TERMS, Finder, Term, terms_of

# So many of the best-matching passages are looked at closely, with those around them: more than any budget holds.
CANDIDATES = 80
# A page's lead sums it up, often in other words than the query's.
LEAD_CHARS = 4000
# A manual does not sum itself up at the top, as the articles in the labelled questions do.
MANUAL_DEPTH = 0.25
# Terms this close form a phrase.
NEAR_CHARS = 30
SENTENCE_CHARS = 120
# A word of the title is about the whole page, so it says little about where to look.
TITLE_WEIGHT = 0.4

_REFERENCES = re.compile(r"(?i)^#+ +(?:references|notes|bibliography|external links|further reading|see also)\b")

Strengths = dict[int, float]
"""By term: how good its best match is."""


class Features(NamedTuple):
    """A cover is the share of the query's weight that is found in some stretch of text."""

    cover: float
    cover_root: float
    repeats: float
    densest_cover: float
    phrases: float
    heading_cover: float
    heading_only_cover: float
    previous_cover: float
    next_cover: float
    surrounding_cover: float
    block_cover: float
    section_cover: float
    has_answer_kind: float
    answer_kind_cover: float
    depth: float
    is_lead: float
    lead_title_share: float
    opens_section: float
    length: float
    is_table: float
    relative_cover: float
    depth_when_sure: float
    depth_in_sections: float
    is_reference: float


@dataclass(frozen=True, slots=True)
class Candidate:
    passage: int
    features: Features
    matches: bool
    """Whether it has a term itself, rather than standing near one."""


class Matches:
    """Where a query's terms are in one document."""

    def __init__(self, passages: Passages, terms: Sequence[Term], finder: Finder, within: range) -> None:
        self.passages = passages
        self.within = within
        self.strengths: dict[int, Strengths] = defaultdict(dict)
        self.places: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self.spread = [0.0] * len(terms)
        """In how many passages each term is."""
        title = Folded(passages.title)
        self.in_title = [any(finder.find(term, title)) for term in terms]
        for number, term in enumerate(terms):
            found = list(finder.find(term, passages.folded))
            if not found and (meant := finder.respelled(term, passages.folded)) != term:
                found = list(finder.find(meant, passages.folded))
            for offset, strength in found:
                if (passage := passages.at(offset)) in within:
                    best = self.strengths[passage].get(number, 0)
                    self.spread[number] += max(0, strength - best)
                    self.strengths[passage][number] = max(best, strength)
                    self.places[passage].append((offset, number))


def candidates(query: str, sources: Sequence[tuple[Passages, range]]) -> list[list[Candidate]]:
    """For each document. A term's rarity is judged over all of them, so that their passages can be compared."""
    longest = max((passages.folded for passages, _ in sources), key=lambda folded: len(folded.text))
    language = language_of(longest.text)
    terms, finder = terms_of(query, language), Finder(language)
    if len(terms) > MAX_TERMS:
        rarest = set(heapq.nsmallest(MAX_TERMS, terms, key=lambda term: finder.rarity(term, longest) / term.weight))
        terms = [term for term in terms if term in rarest]
    found = [Matches(passages, terms, finder, within) for passages, within in sources]
    total = sum(len(within) for _, within in sources)
    spreads = map(sum, zip(*(matches.spread for matches in found), strict=True))
    weights = [
        term.weight * math.log(1 + (total - spread + 0.5) / (spread + 0.5)) if spread else 0
        for term, spread in zip(terms, spreads, strict=True)
    ]
    # Where an identifier is there as a whole, its parts elsewhere say little.
    present = {term.text for term, weight in zip(terms, weights, strict=True) if weight}
    weights = [weight / 3 if term.part_of in present else weight for term, weight in zip(terms, weights, strict=True)]
    pattern = answer_pattern(fold(query))
    return [_Describer(matches, weights, pattern).all() if matches.strengths else [] for matches in found]


class _Describer:
    def __init__(self, matches: Matches, weights: list[float], answer_kind: re.Pattern[str] | None) -> None:
        self._matches = matches
        self._passages = passages = matches.passages
        self._answer_kind = answer_kind
        titled = list(zip(weights, matches.in_title, strict=True))
        self._title_share = sum(weight for weight, in_title in titled if in_title) / sum(weights)
        weights = [weight * (TITLE_WEIGHT if in_title else 1) for weight, in_title in titled]
        self._weights = [weight / sum(weights) for weight in weights]
        self._covers = {passage: self._cover(strengths) for passage, strengths in matches.strengths.items()}
        self._best_cover = max(self._covers.values())
        self._by_block: dict[int, list[int]] = defaultdict(list)
        self._by_section: dict[tuple[int, ...], float] = defaultdict(float)
        for passage, cover in self._covers.items():
            self._by_block[passages.block_of[passage]].append(passage)
            section = passages.parents[passage]
            self._by_section[section] = max(self._by_section[section], cover)

    def all(self) -> list[Candidate]:
        passages, within = self._passages, self._matches.within
        best = heapq.nlargest(CANDIDATES, self._covers, key=self._covers.__getitem__)
        chosen = {passage + step for passage in best for step in range(-1, 6 if passages.heads(passage) else 3)}
        for passage in within:
            if passages.position[passage] > LEAD_CHARS:
                break
            chosen.add(passage)
        return [
            Candidate(passage, self._features(passage), passage in self._covers)
            for passage in sorted(chosen)
            if passage in within
            and passages.block(passage).kind not in ("heading", "page")
            and not passages.heads(passage)
        ]

    def _cover(self, strengths: Strengths) -> float:
        return sum([self._weights[term] * strength for term, strength in strengths.items()])

    def _joint_cover(self, passages: Iterable[int]) -> float:
        matching = tuple(filter(self._covers.__contains__, passages))
        if len(matching) < 2:
            return self._covers[matching[0]] if matching else 0
        joint: Strengths = {}
        for passage in matching:
            for term, strength in self._matches.strengths[passage].items():
                if strength > joint.get(term, 0):
                    joint[term] = strength
        return self._cover(joint)

    def _features(self, passage: int) -> Features:
        passages = self._passages
        block, parents, position = passages.block(passage), passages.parents[passage], passages.position[passage]
        # The title's own heading is above everything; a table's header heads its rows.
        headings = [parent for parent in parents if passages.position[parent]]
        if (label := passages.label_of(passage)) is not None:
            headings.append(label)
        if block.kind == "table":
            headings.append(passages.at(passages.view.starts[passages.block_of[passage]]))
        cover, text = self._covers.get(passage, 0), passages.text(passage)
        places = sorted(self._matches.places.get(passage, ()))
        has_kind = bool(self._answer_kind and self._answer_kind.search(text))
        is_lead = position < LEAD_CHARS and all(not passages.position[parent] for parent in parents)
        is_lead = is_lead and passages.has_sections
        depth = math.log1p(position / 1000) * (MANUAL_DEPTH if passages.is_manual else 1)
        siblings = self._by_block.get(passages.block_of[passage], ())
        return Features(
            cover=cover,
            cover_root=math.sqrt(cover),
            repeats=math.log1p(max(0, sum(self._weights[term] for _, term in places) - cover)),
            densest_cover=self._densest(places),
            phrases=self._phrases(places),
            heading_cover=self._joint_cover(headings),
            heading_only_cover=self._joint_cover([passage, *headings]) - cover,
            previous_cover=self._covers.get(passage - 1, 0),
            next_cover=self._covers.get(passage + 1, 0),
            surrounding_cover=self._joint_cover([passage - 1, passage, passage + 1, *headings]),
            block_cover=self._joint_cover(siblings) if len(siblings) <= 12 else cover,
            section_cover=self._by_section.get(parents, 0),
            has_answer_kind=has_kind,
            answer_kind_cover=has_kind * cover,
            depth=depth,
            is_lead=is_lead,
            lead_title_share=self._title_share / (1 + position / 2000),
            opens_section=bool(parents) and passage - parents[-1] == 1,
            length=math.log(min(len(text), 600) / 300 + 0.02),
            is_table=block.kind == "table",
            relative_cover=cover / self._best_cover,
            depth_when_sure=depth * self._best_cover,
            depth_in_sections=depth * passages.has_sections * self._title_share,
            is_reference=bool(parents) and bool(_REFERENCES.search(passages.block(parents[-1]).text)),
        )

    def _densest(self, places: list[tuple[int, int]]) -> float:
        """The cover of the best stretch of a sentence's length."""
        best, first = 0.0, 0
        for last, (offset, _) in enumerate(places):
            while offset - places[first][0] > SENTENCE_CHARS:
                first += 1
            best = max(best, sum([self._weights[term] for term in {term for _, term in places[first : last + 1]}]))
        return best

    def _phrases(self, places: list[tuple[int, int]]) -> float:
        """The weight of the terms that follow each other here as they do in the query."""
        pairs = {
            (one, other)
            for (offset, one), (following, other) in pairwise(places)
            if 0 < other - one <= 2 and following - offset <= NEAR_CHARS
        }
        return sum(self._weights[one] + self._weights[other] for one, other in pairs) / 2
