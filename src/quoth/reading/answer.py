"""The page for a query."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from quoth.reading import exact
from quoth.reading.excerpts import Excerpts
from quoth.reading.filling import LEAST_CHANCE, fill
from quoth.reading.matches import Lookup
from quoth.reading.missing import has_subject, what_is_missing
from quoth.reading.named import Named, named_units
from quoth.reading.page import Page, notice_of
from quoth.reading.paging import all_of, overview
from quoth.reading.passages import Passages, passages_of
from quoth.reading.ranking import DROPPED_COVER, Ranked, rank
from quoth.reading.scope import Scope

# The opening and the outline: for a query with no subject, and for one that nothing matches.
OVERVIEW_CHARS = 4000
NO_MATCH_CHARS = 2000
# If no passage has more of the query than this, the page is about something else, and a few passages show that.
OFF_SUBJECT = 0.2
OFF_SUBJECT_CHARS = 1500
# For answers in what extraction dropped, after a page that is already whole.
DROPPED_CHARS = 1000
# Beside a unit that was asked for by name, a passage must be so many times likelier than usual.
BESIDE_NAMED = 40
# Below this budget, the notice says only how to read on.
TERSE_CHARS = 500


def answer(frame: Page, scope: Scope, query: str, budget: int) -> Page:
    passages = passages_of(scope.document)
    within = _searched(passages, scope)
    short = frame.with_header_within(budget // 2 - 30) if budget else frame
    is_whole_page = scope.is_whole and not scope.is_part
    phrases = exact.exact_phrases(query)
    if phrases and (places := exact.places_of(phrases, passages, within)):
        return exact.every_place(short, scope, passages, phrases, places, budget or 2 * len(passages.view.text) + 10**6)
    lookup = Lookup(query, [(passages, within)])
    missing = what_is_missing(lookup, is_whole_page=is_whole_page)
    if absent := [
        phrase for phrase in phrases or exact.quoted_phrases(query) if not exact.places_of([phrase], passages, within)
    ]:
        missing = f"Found 0 places with {exact.named(absent)}. {missing}".strip()
    if budget and len(missing) > budget // 4:
        missing = missing[: budget // 4].rpartition(" ")[0].rstrip(",") + " …"
    ranked = rank(lookup)
    named = named_units(lookup) if ranked else Named()
    if not has_subject(query) and not (named.is_all_asked and len(query.split()) == 1):
        preface = "The query names no subject, so this is the opening." if budget >= TERSE_CHARS else ""
        return all_of(frame, scope, budget) or overview(short, scope, min(budget, OVERVIEW_CHARS), preface)
    if whole := all_of(frame, scope, budget, missing):
        return _with_dropped_answers(whole, lookup, ranked, budget) if scope.is_whole and not scope.view.raw else whole
    if not ranked:
        said = f"Nothing matches the query, so this is the opening. {missing}".strip()
        size = min(budget, NO_MATCH_CHARS + len(short.header))
        return overview(short, scope, size, said if budget >= TERSE_CHARS else "No match.")
    if missing and not named.units and (phrases or max(entry.completeness for entry in ranked) < OFF_SUBJECT):
        budget = min(budget, OFF_SUBJECT_CHARS + len(short.header))
    return _best_passages(short, scope, lookup, ranked, named, missing, budget)


def _best_passages(
    frame: Page, scope: Scope, lookup: Lookup, ranked: Sequence[Ranked], named: Named, missing: str, budget: int
) -> Page:
    passages = lookup.matches[0].passages
    is_terse = budget < TERSE_CHARS
    next_page = scope.next_page if len(scope.next_page) < budget / 8 else ""

    def notice(excerpts: Excerpts) -> str:
        if is_terse:
            return notice_of(missing if budget >= 300 else "", "Pass a start to read on.")
        also = " with its raw=true" if " raw=true" in excerpts.text else ""
        without = "no query" + (" or #fragment" if scope.text_fragment else "")
        return notice_of(
            missing,
            f"Best passages of {len(scope.view.text):,} characters.",
            *(_rest_of(unit, excerpts, scope) for unit in named.units[:2] if named.is_all_asked or named.is_identifier),
            _equally_good(excerpts, ranked) if not named.is_all_asked else "",
            f"To read on, pass a start{also} and {without}.",
            next_page,
        )

    room = budget - frame.length_with(
        0, notice_of(missing, "Best passages of 100,000 characters. To read on, pass a start and no query.", next_page)
    )
    room = budget - frame.length_with(0, notice(Excerpts(passages, ""))) if is_terse else room
    while True:  # What the notice must say shows only once the passages are chosen.
        excerpts = Excerpts(passages, lookup.query, raw=scope.view.raw)
        _choose(excerpts, lookup, ranked, named, room)
        page = frame.showing(excerpts.text, notice(excerpts))
        if (excess := len(str(page)) - budget) <= 0:
            return page
        if room < 100:
            is_terse, room = True, budget - frame.length_with(0, notice_of(missing, "Pass a start to read on."))
        else:
            room = min(room, len(excerpts.text)) - excess


def _choose(excerpts: Excerpts, lookup: Lookup, ranked: Sequence[Ranked], named: Named, room: int) -> None:
    labels, within = excerpts.passages.labels, lookup.matches[0].within
    limit = excerpts.passages.ends[within[-1]]
    spans = [(start, min(end, limit)) for start, end in map(labels.span, named.units)]
    if not named.is_all_asked:
        fill([excerpts], lookup, [entry for entry in ranked[:3] if spans], room)
    for span in spans:
        left = room - len(excerpts.text)
        is_wanted = named.is_all_asked or named.is_identifier
        if not excerpts.add([span], left if is_wanted else left // 3) and named.is_all_asked and not excerpts.text:
            _add_opening(excerpts, span, left)
    is_served = named.is_all_asked and bool(excerpts.text)
    fill([excerpts], lookup, ranked, room, LEAST_CHANCE * BESIDE_NAMED if is_served else None)


def _add_opening(excerpts: Excerpts, span: tuple[int, int], room: int) -> None:
    """As many of a unit's passages as fit."""
    passages = excerpts.passages
    ends = passages.ends[passages.at(span[0]) : passages.at(min(span[1], span[0] + 4 * room))]
    ends = [end for end in ends if passages.block(passages.at(end - 1)).kind != "heading"]
    if fitting := bisect_left(ends, True, key=lambda end: not excerpts.fits([(span[0], end)], room)):
        excerpts.add([(span[0], ends[fitting - 1])], room)


def _rest_of(unit: int, excerpts: Excerpts, scope: Scope) -> str:
    """For a named unit that is not shown whole."""
    passages, view = excerpts.passages, excerpts.passages.view
    start, end = passages.labels.span(unit)
    if excerpts.has((start, end)):
        return ""
    shown = next((last for first, last in excerpts.spans if first <= start < last), start)
    rest = passages.starts[min(bisect_left(passages.starts, shown), len(passages) - 1)]
    if not scope.view.raw:
        rest, end = view.main_offset(rest), view.main_offset(end - 1) + 1
    more = " more" if shown > start else ""
    return f'"{passages.labels.name(unit)}" has {end - rest:,}{more} characters, from {scope.call(rest)}.'


def _equally_good(excerpts: Excerpts, ranked: Sequence[Ranked]) -> str:
    """Says when the budget, and not the ranking, ended a list of passages that each have all of the query."""
    full = (entry for entry in ranked if entry.cover >= 0.85 and entry.value >= ranked[0].value / 20)
    if any(not excerpts.has(excerpts.passages.span(entry.passage)) for entry in full):
        return "More match as well: put a word in quotes to list all its places."
    return ""


def _with_dropped_answers(whole: Page, lookup: Lookup, ranked: Sequence[Ranked], budget: int) -> Page:
    """A short page comes whole, but its answer may still be in what extraction dropped."""
    passages = lookup.matches[0].passages
    kept = max((entry.cover for entry in ranked if not passages.block(entry.passage).dropped), default=0)
    better = [entry for entry in ranked if entry.cover > kept and entry.cover >= DROPPED_COVER]
    excerpts = Excerpts(passages, lookup.query)
    fill([excerpts], lookup, better, min(DROPPED_CHARS, budget - len(str(whole)) - 4 if budget else DROPPED_CHARS))
    if not excerpts.text:
        return whole
    text, shown = (part.rstrip() + "\n\n" + excerpts.text for part in (whole.text, whole.shown))
    return whole.showing(text, whole.notice, shown=shown)


def _searched(passages: Passages, scope: Scope) -> range:
    """The whole visible page is searched, even where only its main content would be shown."""
    everything = range(len(passages))
    if scope.is_whole:
        return everything
    offset = passages.starts.__getitem__ if scope.view is passages.view else passages.position
    first = min(bisect_left(everything, scope.start, key=offset), bisect_right(everything, scope.start, key=offset) - 1)
    is_at_end = scope.end == len(scope.view.text)
    return range(max(0, first), len(passages) if is_at_end else bisect_left(everything, scope.end, key=offset))
