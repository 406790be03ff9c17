"""What speaks for a passage holding the answer to a query."""

import heapq
import math
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from quoth.reading.folding import fold
from quoth.reading.language import ASKING_WORDS, answer_pattern
from quoth.reading.matches import Lookup, Matches, Strengths, joined
from quoth.reading.options import is_option, option_mentions, options_of
from quoth.reading.passages import ENTRIES

# So many of the best-matching passages are looked at closely, with those around them: more than any budget holds.
CANDIDATES = 60
# In a reference, the openings of entries take the place of some.
CANDIDATES_IN_REFERENCE = 40
CANDIDATE_ENTRIES = 70
# Once those have not answered: so many passages, and so many entries even if they have no word of the query.
WIDE_CANDIDATES = 600
# Of many documents, those with the best matches get all of that, and the others this share.
CLOSELY_READ = 5
OTHERS_SHARE = 0.15
# A page's lead sums it up, often in other words than the query's.
LEAD_CHARS = 4000
# Terms this close form a phrase.
NEAR_CHARS = 30
SENTENCE_CHARS = 120
# A word of the title is about the whole page, so it says little about where to look.
TITLE_WEIGHT = 0.4
USUAL_ENTRY_CHARS = 300
USUAL_MENTIONS = 3
# The summed rarity of a usual query's terms. The same share of a weightier query is stronger evidence.
USUAL_QUERY_WEIGHT = 12

_BIBLIOGRAPHY = re.compile(r"(?i)^#+ +(?:references|notes|bibliography|external links|further reading|see also)\b")
_NAME_WORD = re.compile(r"[^\W\d_]{3,}")
_NOTHING: Strengths = {}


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
    evidence: float
    has_answer_kind: float
    answer_kind_cover: float
    depth: float
    depth_in_reference: float
    is_lead: float
    lead_title_share: float
    opens_section: float
    length: float
    is_table: float
    relative_cover: float
    depth_when_sure: float
    depth_in_sections: float
    in_bibliography: float
    opens_entry: float
    entry_name_share: float
    entry_length: float
    entry_option_cover: float
    option_mentions: float
    option_has_letter: float
    option_mention_cover: float


class _EntryFeatures(NamedTuple):
    """The last of `Features`, which all the passages of an entry share."""

    name_share: float = 0
    length: float = 0
    option_cover: float = 0
    mentions: float = 0
    has_letter: float = 0
    mention_cover: float = 0


@dataclass(frozen=True, slots=True)
class Candidate:
    passage: int
    features: Features
    matches: bool
    """Whether it has a term itself, rather than standing near one."""
    completeness: float
    """The share of the query in it, beside it or in its labels. Unlike in a cover, words that are nowhere count."""


def candidates(lookup: Lookup, *, is_wide: bool = False) -> list[list[Candidate]]:
    """For each document."""
    describers = [_Describer(lookup, matches) if matches.in_passage else None for matches in lookup.matches]
    best = max((describer.best_cover for describer in describers if describer), default=0)
    close = heapq.nlargest(CLOSELY_READ, filter(None, describers), key=lambda describer: describer.best_cover)
    return [one.all(best, is_wide, 1 if one in close else OTHERS_SHARE) if one else [] for one in describers]


class _Describer:
    def __init__(self, lookup: Lookup, matches: Matches) -> None:
        self._matches = matches
        self._passages = passages = matches.passages
        self._labels = passages.labels
        self._terms = lookup.terms
        self._answer_kind = answer_pattern(fold(lookup.query))
        titled = list(zip(lookup.weights, matches.in_title, strict=True))
        self._title_share = sum(weight for weight, in_title in titled if in_title) / sum(lookup.weights)
        self._title = {term: 1.0 for term, in_title in enumerate(matches.in_title) if in_title}
        self._weights = _shares([weight * (TITLE_WEIGHT if in_title else 1) for weight, in_title in titled])
        asked = zip(lookup.terms, lookup.rarities, lookup.weights, strict=True)
        self._rarities = _shares([weight if term.text in ASKING_WORDS else rarity for term, rarity, weight in asked])
        self._covers = {passage: self._cover(strengths) for passage, strengths in matches.in_passage.items()}
        self._query_weight = math.log(sum(lookup.weights) / USUAL_QUERY_WEIGHT + 0.1)
        self.best_cover = max(self._covers.values())
        self._by_block: dict[int, list[Strengths]] = defaultdict(list)
        self._by_entry: dict[int, list[Strengths]] = defaultdict(list)
        for passage, strengths in matches.in_passage.items():
            self._by_block[passages.block_of[passage]].append(strengths)
            if (entry := passages.entry_of(passage)) is not None:
                self._by_entry[entry].append(strengths)
        self._entry_covers = {entry: self._cover(joined(*found)) for entry, found in self._by_entry.items()}
        self._entries: dict[int | None, _EntryFeatures] = {None: _EntryFeatures()}
        self._above: dict[int | None, tuple[Strengths, int | None]] = {None: (_NOTHING, None)}

    def all(self, best_cover: float, is_wide: bool, share: float) -> list[Candidate]:
        passages, within = self._passages, self._matches.within
        count = CANDIDATES_IN_REFERENCE if passages.is_reference else CANDIDATES
        best = heapq.nlargest(
            WIDE_CANDIDATES if is_wide else round(count * share), self._covers, key=self._covers.__getitem__
        )
        chosen = {at + step for at in best for step in range(-1, 6 if passages.block(at).kind == "heading" else 3)}
        # What stands beside a match in another entry is about something else.
        chosen = {at for at in chosen if at in within and self._is_near_a_match(at)}
        chosen.update(passages.first_of(self._labels.units[entry].body) for entry in self._best_entries(is_wide, share))
        for passage in within:
            if passages.position(passage) > share * (LEAD_CHARS / 8 if passages.is_reference else LEAD_CHARS):
                break
            if not passages.block(passage).dropped:
                chosen.add(passage)
        return [self._describe(at, best_cover) for at in sorted(chosen) if at in within and self._can_answer(at)]

    def _best_entries(self, is_wide: bool, share: float) -> list[int]:
        covers, passages = self._entry_covers, self._passages
        if not is_wide:
            return heapq.nlargest(round(CANDIDATE_ENTRIES * share), covers, key=covers.__getitem__)
        entries = (
            number
            for number, unit in enumerate(self._labels.units)
            if unit.kind in ENTRIES and passages.first_of(unit.body) in self._matches.within
        )
        return heapq.nlargest(WIDE_CANDIDATES, entries, key=lambda entry: covers.get(entry, 0))

    def _is_near_a_match(self, passage: int) -> bool:
        entry = self._passages.entry_of(passage)
        return entry is None or entry in self._entry_covers or bool(self._labels_above(entry)[0])

    def _can_answer(self, passage: int) -> bool:
        """A heading counts for the text under it, and for itself only if there is none."""
        kind, index = self._passages.block(passage).kind, self._passages.block_of[passage]
        if kind != "heading" or (number := self._labels.innermost[index]) is None:
            return kind != "page"
        unit = self._labels.units[number]
        is_bare = all(block.dropped for block in self._passages.view.blocks[unit.body : min(unit.end, unit.body + 9)])
        return passage in self._covers and (is_bare or unit.kind != "section")

    def _cover(self, strengths: Strengths) -> float:
        cover, weights = 0.0, self._weights
        for term, strength in strengths.items():
            cover += weights[term] * strength
        return cover

    def _labels_above(self, number: int | None) -> tuple[Strengths, int | None]:
        """What the labels of a unit and of those around it match, and the nearest section. The title is no label."""
        if number is not None and number not in self._above:
            unit = self._labels.units[number]
            outer, section = self._labels_above(unit.parent)
            if unit.kind == "section" and not self._passages.view.main_starts[unit.start]:
                self._above[number] = outer, section
            else:
                own = self._matches.in_label.get(number)
                self._above[number] = (
                    joined(outer, own) if own else outer,
                    number if unit.kind == "section" else section,
                )
        return self._above[number]

    def _describe(self, passage: int, best_cover: float) -> Candidate:
        passages, units, found = self._passages, self._labels.units, self._matches.in_passage
        index, block, position = passages.block_of[passage], passages.block(passage), passages.position(passage)
        unit, entry = self._labels.innermost[index], passages.entry_of(passage)
        above, section = self._labels_above(unit)
        if block.kind == "table":  # Its header is the label of its rows.
            above = joined(above, found.get(passages.first_of(index), _NOTHING))
        own, cover, text = found.get(passage, _NOTHING), self._covers.get(passage, 0), passages.text(passage)
        labelled = joined(own, above) if above else own
        surrounding = joined(labelled, found.get(passage - 1, _NOTHING), found.get(passage + 1, _NOTHING))
        surrounding_cover = self._cover(surrounding)
        places = sorted(self._matches.places.get(passage, ()))
        has_kind = bool(self._answer_kind and self._answer_kind.search(text))
        is_prose = not passages.is_reference
        depth = math.log1p(position / 1000)
        siblings = self._by_block.get(index, ())
        features = Features(
            cover,
            math.sqrt(cover),
            math.log1p(max(0, sum([self._weights[term] for _, term in places]) - cover)),
            self._densest(places),
            self._phrases(places) if len(places) > 1 else 0,
            self._cover(above),
            self._cover(labelled) - cover,
            self._covers.get(passage - 1, 0),
            self._covers.get(passage + 1, 0),
            surrounding_cover,
            self._cover(joined(*siblings)) if len(siblings) <= 12 else cover,
            surrounding_cover * self._query_weight,
            has_kind,
            has_kind * cover,
            depth * is_prose,
            depth * passages.is_reference,
            is_prose and position < LEAD_CHARS and section is None and passages.has_sections,
            is_prose * self._title_share / (1 + position / 2000),
            section is not None and passage == passages.first_of(units[section].body),
            math.log(min(len(text), 600) / 300 + 0.02),
            block.kind == "table",
            cover / best_cover,
            is_prose * depth * best_cover,
            is_prose * depth * passages.has_sections * self._title_share,
            is_prose
            and section is not None
            and bool(_BIBLIOGRAPHY.search(passages.view.blocks[units[section].start].text)),
            entry is not None and passages.opens_entry(passage),
            *self._entry_features(entry),
        )
        completeness = sum([self._rarities[term] * s for term, s in joined(surrounding, self._title).items()])
        return Candidate(passage, features, passage in self._covers, completeness)

    def _entry_features(self, entry: int | None) -> _EntryFeatures:
        if entry is not None and entry not in self._entries:
            labels, passages = self._labels, self._passages
            start, end = labels.span(entry)
            length = math.log(max(1, (end - start) / USUAL_ENTRY_CHARS))
            name = passages.folded.text[slice(*labels.label_span(entry))][:200]
            # Names run words together, as `--noissue` does.
            inside = {at: 1.0 for at, term in enumerate(self._terms) if len(term.text) > 3 and term.text[:5] in name}
            named = joined(self._matches.in_label.get(entry, _NOTHING), inside)
            opening = self._matches.in_passage.get(passages.first_of(labels.units[entry].body), _NOTHING)
            words = set(_NAME_WORD.findall(name))
            shared = min(1, sum(named.values()) / max(1, len(words))), min(length, 3)
            self._entries[entry] = (
                _EntryFeatures(*shared, math.sqrt(self._cover(joined(named, opening))), *self._option_features(entry))
                if is_option(name)
                else _EntryFeatures(*shared)
            )
        return self._entries[entry]

    def _option_features(self, entry: int) -> tuple[float, float, float]:
        """An option that is much used has a letter of its own, and the manual's other parts and examples mention it.

        The first two are about 0 for a usual option, so that they do not favour options over other entries.
        """
        passages, mentions = self._passages, option_mentions(self._passages)
        options = [option for option in options_of(passages, entry) if option in mentions]
        if not options:
            return 0, 0, 0
        matching = {passage for option in options for passage in mentions[option] if passage in self._covers}
        return (
            math.log(max(len(mentions[option]) for option in options) / USUAL_MENTIONS),
            (min(map(len, options)) == 2) - 0.5,
            max((self._covers[passage] for passage in matching if passages.entry_of(passage) != entry), default=0),
        )

    def _densest(self, places: list[tuple[int, int]]) -> float:
        """The cover of the best stretch of a sentence's length."""
        if len(places) < 2:
            return self._weights[places[0][1]] if places else 0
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


def _shares(weights: list[float]) -> list[float]:
    total = sum(weights) or 1
    return [weight / total for weight in weights]
