"""The page for a query that ranking answers: the units that it names, the best passages, and what is left out."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from quoth.reading.cursor import Cursor
from quoth.reading.excerpts import Excerpts
from quoth.reading.filling import fill
from quoth.reading.matches import Lookup
from quoth.reading.named import Named
from quoth.reading.next_best import end_of_ranking
from quoth.reading.page import Page, notice_of
from quoth.reading.ranking import FULL_COVER, Ranked
from quoth.reading.scope import Scope
from quoth.reading.view import Span

# For other passages, beside a unit that was asked for by name. Ordinary words may name one by chance.
BESIDE_IDENTIFIER_CHARS = 600
BESIDE_NAMED_CHARS = 1500
# Below this budget, the notice says only what is missing and how to read on.
TERSE_CHARS = 500
# With less room for passages, the notice gives way to them.
LEAST_ROOM = 100


@dataclass(frozen=True, slots=True)
class BestPassages:
    frame: Page
    scope: Scope
    lookup: Lookup
    ranked: Sequence[Ranked]
    named: Named
    missing: str
    is_granted: bool
    cursor: Cursor | None = None
    """Where earlier results ended. `ranked` is then what they left."""

    def within(self, budget: int) -> Page:
        if budget >= TERSE_CHARS:
            room = budget - self.frame.length_with(0, self._notice(*self._chosen(0), budget))
            while room >= LEAST_ROOM:  # What the notice must say shows only once the passages are chosen.
                excerpts, done = self._chosen(room)
                page = self.frame.showing(excerpts.text, self._notice(excerpts, done, budget))
                if (excess := len(str(page)) - budget) <= 0:
                    return page
                room = min(room, len(excerpts.text)) - excess
        notice = notice_of(self.missing if budget >= 3 * LEAST_ROOM else "", "Pass a start to read on.")
        return self.frame.showing(self._chosen(budget - self.frame.length_with(0, notice))[0].text, notice)

    def _notice(self, excerpts: Excerpts, done: set[Ranked], budget: int) -> str:
        scope, named = self.scope, self.named
        is_asked = excerpts.text and (named.is_all_asked or named.is_identifier)
        also = " with its raw=true" if " raw=true" in excerpts.text else ""
        return notice_of(
            self.missing,
            f"{'Next best' if self.cursor else 'Best'} passages of {len(scope.view.text):,} characters.",
            *(_rest_of(*unit, excerpts, scope) for unit in named.units[:2] if is_asked),
            _equally_good(excerpts, self.ranked) if excerpts.text and not is_asked else "",
            "This passage is cut to fit." if self.cursor and excerpts.is_cut else "",
            "" if scope.text_fragment else self._way_to_more(excerpts, done),
            f"To read on, pass a start{also} and no query{' or #fragment' if scope.text_fragment else ''}.",
            scope.next_page if len(scope.next_page) < budget / 8 else "",
        )

    def _way_to_more(self, excerpts: Excerpts, done: set[Ranked]) -> str:
        span = excerpts.passages.span
        left = (at for at, one in enumerate(self.ranked) if one not in done and not excerpts.has(span(one.passage)))
        count = next(left, len(self.ranked))
        if self.cursor and count == len(self.ranked):
            return end_of_ranking(self.lookup)
        cursor = Cursor(self.cursor.first, self.cursor.later + count) if self.cursor else Cursor(count)
        return f"For the next best, add {cursor} to the query."

    def _chosen(self, room: int) -> tuple[Excerpts, set[Ranked]]:
        lookup, named, matches = self.lookup, self.named, self.lookup.matches[0]
        excerpts = Excerpts(matches.passages, lookup.query, raw=self.scope.view.raw)
        if room <= 0:
            return excerpts, set()
        limit = matches.passages.ends[matches.within[-1]]
        spans = [(start, min(end, limit)) for _, (start, end) in named.units]
        if spans and not named.is_all_asked and not (named.is_identifier and excerpts.fits(spans, room * 4 // 5)):
            fill([excerpts], lookup, self.ranked[:3], room)
        for span in spans:
            left = room - len(excerpts.text)
            is_whole = excerpts.add([span], left if named.is_all_asked or named.is_identifier else left // 4)
            if not is_whole and named.is_all_asked and not excerpts.text:
                _add_opening(excerpts, span, left)
        ranked = self.ranked
        if is_named := named.is_all_asked and bool(excerpts.text):
            ranked = [entry for entry in ranked if entry.cover >= 0.5 or not named.is_identifier]
            beside = BESIDE_IDENTIFIER_CHARS if named.is_identifier else BESIDE_NAMED_CHARS
            room = min(room, len(excerpts.text) + beside)
        return excerpts, fill([excerpts], lookup, ranked, room, is_granted=self.is_granted, is_named=is_named)


def _add_opening(excerpts: Excerpts, span: Span, room: int) -> None:
    """As many of a unit's passages as fit."""
    passages = excerpts.passages
    ends = passages.ends[passages.at(span[0]) : passages.at(min(span[1], span[0] + 4 * room))]
    ends = [end for end in ends if passages.block(passages.at(end - 1)).kind != "heading"]
    if fitting := bisect_left(ends, True, key=lambda end: not excerpts.fits([(span[0], end)], room)):
        excerpts.add([(span[0], ends[fitting - 1])], room)


def _rest_of(name: str, span: Span, excerpts: Excerpts, scope: Scope) -> str:
    """For a named unit that is not shown whole."""
    passages, view = excerpts.passages, excerpts.passages.view
    start, end = span
    if excerpts.has((start, end)):
        return ""
    shown = next((last for first, last in excerpts.spans if first <= start < last), start)
    rest = passages.starts[min(bisect_left(passages.starts, shown), len(passages) - 1)]
    if not scope.view.raw:
        rest, end = view.main_offset(rest), view.main_offset(end - 1) + 1
    more = " more" if shown > start else ""
    return f'"{name}" has {end - rest:,}{more} characters, from {scope.call(rest)}.'


def _equally_good(excerpts: Excerpts, ranked: Sequence[Ranked]) -> str:
    """Says when the budget, and not the ranking, ended a list of passages that each have all of the query."""
    full = (
        entry
        for entry in ranked
        if min(entry.cover, entry.completeness) >= FULL_COVER and entry.value >= ranked[0].value / 20
    )
    if any(not excerpts.has(excerpts.passages.span(entry.passage)) for entry in full):
        return "More match as well: put a word in quotes to list all its places."
    return ""
