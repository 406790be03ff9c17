"""The page for a query."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

from quoth.reading import exact
from quoth.reading.best_passages import TERSE_CHARS, BestPassages
from quoth.reading.cursor import split_cursor
from quoth.reading.excerpts import Excerpts
from quoth.reading.filling import fill
from quoth.reading.matches import Lookup
from quoth.reading.missing import has_subject, is_off_subject, what_is_missing
from quoth.reading.named import Named, named_units
from quoth.reading.next_best import end_of_ranking, next_best
from quoth.reading.page import Page, notice_of
from quoth.reading.paging import all_of, overview
from quoth.reading.passages import Passages, passages_of
from quoth.reading.ranking import DROPPED_COVER, Ranked, rank
from quoth.reading.related import links_notice, related_links
from quoth.reading.scope import Scope

# The opening and the outline: for a query with no subject, and for one that nothing matches.
OVERVIEW_CHARS = 4000
NO_MATCH_CHARS = 2000
# If the page lacks what the query is about, a few passages are enough to show what it has instead.
OFF_SUBJECT_CHARS = 1500
# For answers in what extraction dropped, after a page that is already whole.
DROPPED_CHARS = 1000
# Unless the caller chose a budget, a longer page is not given whole for a query.
SHORT_PAGE_CHARS = 3000


def answer(frame: Page, scope: Scope, query: str, budget: int, *, is_granted: bool) -> Page:
    """`is_granted` says that the caller chose the budget."""
    query, cursor = split_cursor(query)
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
    if cursor and ranked and budget:
        if left := next_best(lookup, ranked, named, cursor):
            return BestPassages(short, scope, lookup, left, Named(), missing, is_granted, cursor).within(budget)
        return short.showing("", notice_of(end_of_ranking(lookup)))
    links = related_links(scope.document, lookup, ranked, budget // 3 if budget else OVERVIEW_CHARS)
    ending = links_notice(links)
    room = budget - len(ending) - 2 if budget and ending else budget
    page = _ranked_answer(frame, scope, lookup, ranked, named, missing, room, is_granted=is_granted)
    return replace(page, notice="\n".join(filter(None, (page.notice, ending))))


def _ranked_answer(
    frame: Page,
    scope: Scope,
    lookup: Lookup,
    ranked: Sequence[Ranked],
    named: Named,
    missing: str,
    budget: int,
    *,
    is_granted: bool,
) -> Page:
    short = frame.with_header_within(budget // 2 - 30) if budget else frame
    phrases = exact.exact_phrases(lookup.query)
    if whole := all_of(frame, scope, budget if is_granted else SHORT_PAGE_CHARS, missing):
        return _with_dropped_answers(whole, lookup, ranked, budget) if scope.is_whole and not scope.view.raw else whole
    if not ranked:
        said = f"Nothing matches the query, so this is the opening. {missing}".strip()
        size = min(budget, NO_MATCH_CHARS + len(short.header))
        return overview(short, scope, size, said if budget >= TERSE_CHARS else "No match.")
    if missing and not is_granted and not named.is_identifier and (phrases or is_off_subject(lookup, ranked)):
        budget = min(budget, OFF_SUBJECT_CHARS + len(short.header))
    return BestPassages(short, scope, lookup, ranked, named, missing, is_granted).within(budget)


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
