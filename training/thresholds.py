"""Fits the thresholds that turn the model's scores into decisions, by trying each in turn."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from benchmarks import score
from quoth.conversion.html.content.bars import Bars, Thresholds
from quoth.conversion.html.content.features import PageFeatures
from quoth.conversion.html.content.selection import select
from quoth.conversion.html.entries import find_entries
from quoth.conversion.html.layout import blocks_of
from training.examples import MANUALS, Example

START = Thresholds(
    manual_from=-14,
    article_from=8,
    forum_from=-30,
    manual=Bars(0.32, 0, 0.1, 0.5, 0, 0.02, 0, 0.7, 0.15, 0.05),
    article=Bars(0.6, 2, 0.8, 0.7, 0.7, 0.4, 0.2, 0.9, 0.6, 0.6),
    other=Bars(0.5, 4, 0.7, 0.3, 0.7, 0.3, 0.2, 0.9, 0.4, 0.4),
)
# The values that are tried. Their upper ends keep a region whole, even where holes would score better.
VALUES = {
    "block": (0.25, 0.32, 0.4, 0.45, 0.5, 0.55, 0.6),
    "caution": (0, 1, 2, 3, 4),
    "extra": (0.1, 0.5, 0.7, 0.8, 0.9),
    "named": (0.1, 0.3, 0.5, 0.7, 0.85),
    "region": (0, 0.3, 0.5, 0.7, 0.8),
    "between": (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4),
    "like_kept": (0, 0.03, 0.1, 0.2),
    "whole_region": (0.5, 0.7, 0.8, 0.9, 0.97),
    "at_edge": (0.05, 0.1, 0.15, 0.25, 0.4, 0.6),
    "like_kept_at_edge": (0, 0.05, 0.15, 0.25, 0.4, 0.6),
    "article_from": (0, 8, 16),
    "forum_from": (-40, -30, -16),
}
# In a manual any line may be the answer, so a hole costs more there than its score shows.
MOST_IN_A_MANUAL = {
    "block": 0.32,
    "region": 0,
    "between": 0.02,
    "whole_region": 0.7,
    "at_edge": 0.15,
    "like_kept_at_edge": 0.05,
}
ROUNDS = 2
# A smaller gain is chance.
MIN_GAIN = 0.0004
SET_WEIGHTS = {
    "mixed": 1.0,
    "articles": 0.5,
    "multilingual": 0.25,
    "manuals": 0.2,
    "more-manuals": 0.2,
    "man-pages": 0.1,
}
# What a page loses, beside its F1, for lacking half of its content; and a manual for lacking a fiftieth.
LOST_PENALTY, HOLED_PENALTY = 0.4, 0.5


class Trial:
    """A page with its chances, which is scored for any thresholds in a few microseconds a word."""

    def __init__(self, example: Example, page: PageFeatures, chances: list[float]) -> None:
        self.example, self.page, self._chances = example, page, chances
        self._entries = find_entries(example.layout)
        self._known: dict[tuple[Bars, bool], float] = {}
        if "text" in example.page:
            texts = ["\n".join(block.text for block in blocks_of([piece], [True])) for piece in example.layout.pieces]
            terms = [self._terms(text) for text in texts]
            wanted = Counter(self._terms(example.page["text"]))
            numbers = {term: number for number, term in enumerate(wanted, 1)}
            self._numbers = np.array([numbers.get(term, 0) for block in terms for term in block], int)
            self._lengths = [len(block) for block in terms]
            self._wanted = np.array([0, *wanted.values()])

    def merit(self, thresholds: Thresholds) -> float:
        key = thresholds.bars_for(self.page.kinds), thresholds.is_forum(self.page.kinds)
        if key not in self._known:
            kept = select(self.example.layout.pieces, self._entries, self.page, self._chances, thresholds).kept
            self._known[key] = self._merit(np.array(kept))
        return self._known[key]

    def _merit(self, kept: np.ndarray) -> float:
        if "text" not in self.example.page:
            is_snippet, is_wanted = np.array(self.example.weights) > 0.05, np.array(self.example.labels) > 0.5
            return float(np.mean((kept == is_wanted)[is_snippet])) if is_snippet.any() else 0.0
        numbers = self._numbers[np.repeat(kept, self._lengths)]
        shared = np.minimum(np.bincount(numbers, minlength=len(self._wanted)), self._wanted).sum()
        precision, recall = shared / max(1, len(numbers)), shared / max(1, self._wanted.sum())
        if self.example.source in MANUALS:
            return precision - HOLED_PENALTY * (recall < 0.98)
        return score.f1(precision, recall) - LOST_PENALTY * (recall < 0.5)

    def _terms(self, markdown: str) -> Sequence[object]:
        """What the set's own score counts."""
        if self.example.source in MANUALS:
            return score.tokens(markdown)
        words = re.findall(r"\w+", score.plain(markdown).lower())
        return score.shingles(words) if self.example.source == "articles" else words


def fit_thresholds(trials: list[Trial]) -> Thresholds:
    """The chances of `trials` must come from models that had not seen their sites."""
    by_set = defaultdict(list)
    for trial in trials:
        by_set[trial.example.source].append(trial)

    def merit(thresholds: Thresholds) -> float:
        return sum(SET_WEIGHTS[name] * fmean(t.merit(thresholds) for t in found) for name, found in by_set.items())

    best = START
    for _ in range(ROUNDS):
        for kind, name in _settings():
            most = MOST_IN_A_MANUAL.get(name, inf) if kind == "manual" else inf
            # One step at a time: the merit is nearly flat, so a far value would win by chance.
            place = VALUES[name].index(getattr(getattr(best, kind) if kind else best, name))
            near = VALUES[name][max(place - 1, 0) : place + 2]
            tried = [_changed(best, kind, name, value) for value in near if value <= most]
            if merit(better := max(tried, key=merit)) > merit(best) + MIN_GAIN:
                best = better
    return best


def _settings() -> Iterator[tuple[str | None, str]]:
    for kind in "other", "article", "manual":
        yield from ((kind, name) for name in Bars.__struct_fields__)
    yield from ((None, name) for name in VALUES if name.endswith("_from"))


def _changed(thresholds: Thresholds, kind: str | None, name: str, value: float) -> Thresholds:
    change = {kind: replace(getattr(thresholds, kind), **{name: value})} if kind else {name: value}
    return replace(thresholds, **change)
