"""`Document` → `Page`: the part that was asked for, within a budget. Pure."""

from collections.abc import Sequence
from dataclasses import replace

from quoth.document import Document, one_line
from quoth.errors import UsageError
from quoth.reading.page import Page, header_of
from quoth.reading.paging import all_of, overview, page_from
from quoth.reading.selection import select

__all__ = ["DEFAULT_CHARS", "MIN_CHARS", "QUERY_CHARS", "Page", "check_reading", "read"]

DEFAULT_CHARS = 20_000
QUERY_CHARS = 6_000
# Room for a URL, a sentence and the way to go on.
MIN_CHARS = 200
# For a fragment that names nothing: enough to see what page it is, and to choose a section.
MISS_CHARS = 1500


def read(
    document: Document,
    query: str | None = None,
    start: int = 0,
    max_chars: int | None = None,
    *,
    section: str | None = None,
    raw: bool = False,
    notes: Sequence[str] = (),
) -> Page:
    """The text from `start` on, or the passages that answer `query`, in at most `max_chars` (0: no limit).

    `section` is what a URL's fragment says: an anchor, a heading's words, pages, lines or a JSON pointer. `raw`
    includes what extraction dropped. `notes` go before the document's own in the header.
    """
    check_reading(query, start, max_chars)
    scope = select(document, section, raw)
    # With a start, a text fragment has served its purpose, and the model is reading on.
    query = (query or "").strip() or ("" if start else scope.text_fragment)
    size = len(scope.view.text)
    if start and start >= size:
        raise UsageError(f"start={start} is past the end: the text has {size:,} characters", "Use a smaller start.")
    budget = (QUERY_CHARS if query else DEFAULT_CHARS) if max_chars is None else max_chars
    missed = (f"There is no section #{scope.missed}, so it was ignored.",) if scope.missed else ()
    all_notes = tuple(one_line(note, 500) for note in (*notes, *document.notes, *scope.notes, *missed))
    sources = (document.url,) if document.url else ()
    frame = Page(document, notes=all_notes, header=header_of(document, all_notes, scope.route), sources=sources)
    scope = replace(scope.starting_at(start), missed="" if start or query else scope.missed)
    if query and size:
        from quoth.reading.answer import answer

        return answer(frame, scope, query, budget, is_granted=max_chars is not None)
    if scope.missed and budget:
        budget = min(budget, MISS_CHARS + len(frame.header))
    if page := all_of(frame, scope, budget):
        return page
    frame = frame.with_header_within(budget // 2 - 30)
    if scope.missed:
        return overview(frame, scope, budget, "")
    return all_of(frame, scope, budget) or page_from(frame, scope, budget)


def check_reading(query: object, start: object, max_chars: object) -> None:
    if query is not None and not isinstance(query, str):
        raise UsageError("query must be text", "Pass what you want to know, in words.")
    if not isinstance(start, int) or start < 0:
        raise UsageError("start must be a whole number from 0", "Pass the one that an earlier result gave.")
    if max_chars is not None and not (isinstance(max_chars, int) and (max_chars == 0 or max_chars >= MIN_CHARS)):
        raise UsageError(
            f"max_chars must be a whole number from {MIN_CHARS}, or 0 for everything", "Pass a larger one."
        )
