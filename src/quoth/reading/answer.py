"""The page for a query."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from quoth.document import Document
from quoth.reading.excerpts import Excerpts, fill
from quoth.reading.page import Page
from quoth.reading.paging import page_from
from quoth.reading.passages import Passages, passages_of
from quoth.reading.ranking import rank
from quoth.reading.sections import Scope
from quoth.reading.view import view_of

# With no match, the outline is the more useful part.
NO_MATCH_OUTLINE_SHARE = 0.25
NO_MATCH_CHARS = 3000
# Of the query, what a dropped block must have to be shown after a page that is already whole.
DROPPED_COVER = 0.6
DROPPED_CHARS = 1000


def answer(frame: Page, scope: Scope, query: str, budget: int) -> Page:
    passages, within = _searched(frame.document, scope)
    if not (ranked := rank(query, [(passages, within)])):
        preface = "Nothing matches the query, so this is the opening. " if budget > 400 else "No match. "
        size = min(budget, max(NO_MATCH_CHARS, len(frame.header) * 3))
        if frame.length_with(scope.end - scope.start, "") <= size:
            size = frame.length_with(scope.end - scope.start, "")
        return page_from(frame, scope, size, preface, NO_MATCH_OUTLINE_SHARE)
    notice = f"[Best passages of {len(scope.view.text):,} characters. To read on, pass a start and no query.]"
    notice = notice if budget >= 500 else "[Pass a start to read on.]"
    excerpts = Excerpts(passages, query, raw=scope.view.raw)
    fill([excerpts], ranked, budget - frame.length_with(0, notice))
    return frame.showing(excerpts.text, notice)


def with_dropped_answers(whole: Page, query: str, budget: int) -> Page:
    """A short page comes whole, but its answer may still be in what extraction dropped."""
    if not view_of(whole.document, True).raw:
        return whole
    passages = passages_of(whole.document)
    ranked = rank(query, [(passages, range(len(passages)))])
    kept = max((entry.cover for entry in ranked if not passages.block(entry.passage).dropped), default=0)
    better = [entry for entry in ranked if entry.cover > kept and entry.cover >= DROPPED_COVER]
    room = min(DROPPED_CHARS, budget - whole.length_with(len(whole.text) + 2, "") if budget else DROPPED_CHARS)
    excerpts = Excerpts(passages, query)
    fill([excerpts], better, room)
    return whole.showing(f"{whole.text}\n\n{excerpts.text}") if excerpts.text else whole


def excerpts_across(documents: Sequence[Document], query: str, room: int) -> list[str]:
    """Each document's part of the passages that best answer among them all, together within `room`."""
    sources = [(passages, range(len(passages))) for passages in map(passages_of, documents)]
    excerpts = [Excerpts(passages, query) for passages, _ in sources]
    fill(excerpts, rank(query, sources), room)
    return [chosen.text for chosen in excerpts]


def _searched(document: Document, scope: Scope) -> tuple[Passages, range]:
    """The whole visible page is searched, even where only its main content would be shown."""
    is_main = scope.view is view_of(document, False)
    passages = passages_of(document, None if is_main else scope.view)
    if scope.is_whole:
        return passages, range(len(passages))
    offsets = passages.position if is_main else passages.starts
    return passages, range(max(0, bisect_right(offsets, scope.start) - 1), bisect_left(offsets, scope.end))
