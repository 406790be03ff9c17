"""Cuts a long text into pages that join up exactly."""

import re

from quoth.reading.outline import list_nearest, list_sections, list_top_keys, places_in
from quoth.reading.own_lines import escaped
from quoth.reading.page import Page, notice_of
from quoth.reading.scope import Scope
from quoth.reading.view import View, head_length

# The list of sections helps the model to skip, but is paid for on every page.
OUTLINE_SHARE = 0.1
OUTLINE_CHARS = 700
# Where a call found nothing, the outline is the more useful part.
OVERVIEW_OUTLINE_SHARE = 0.3
_SENTENCE_END = re.compile(r".*(?:[.!?] |[。！？])", re.DOTALL)


def all_of(frame: Page, scope: Scope, budget: int, preface: str = "") -> Page | None:
    """The whole scope, if it fits."""
    if budget and scope.end - scope.start > budget:
        return None
    opening = scope.view.opening(scope.start) if scope.end else ""
    page = _showing(frame, scope, opening, scope.end, notice_of(preface, scope.ending))
    return page if not budget or len(str(page)) <= budget else None


def overview(frame: Page, scope: Scope, budget: int, preface: str) -> Page:
    """The opening and the outline."""
    return all_of(frame, scope, budget, preface) or page_from(frame, scope, budget, preface, OVERVIEW_OUTLINE_SHARE)


def page_from(frame: Page, scope: Scope, budget: int, preface: str = "", outline_share: float = OUTLINE_SHARE) -> Page:
    """As much of the scope as fits. `preface` opens the notice."""
    view, start = scope.view, scope.start
    places = [place for place in places_in(scope) if start <= place.start < scope.end]
    outline_room = min(int(budget * outline_share), int(OUTLINE_CHARS * outline_share / OUTLINE_SHARE))

    def sentences(end: int, *, brief: bool) -> tuple[str, ...]:
        if brief:
            return preface, f"Continue with {scope.call(end)}."
        return preface, scope.showing(end), f"Continue with {scope.call(end)}{'' if preface else ', or pass a query'}."

    brief = frame.length_with(0, notice_of(*sentences(scope.end, brief=False))) > budget * 0.6
    keys = notice_of(list_top_keys(scope.document, outline_room)) if scope.is_whole and not brief else ""
    keys = keys and f"{keys}\n\n"
    reserved = len(keys) + (outline_room if places and not brief else 0)
    room = budget - frame.length_with(reserved, notice_of(*sentences(scope.end, brief=brief)))
    opening = view.opening(start)
    opening = opening if len(opening) <= room * 2 // 3 else ""  # a header as wide as the page leaves no room for rows
    if not opening and scope.end - start <= room:  # as it does only without that header, or with a shorter notice
        last = _showing(frame, scope, "", scope.end, notice_of(preface, scope.next_page or "That is the end."))
        if len(str(last)) <= budget:
            return last
    allowed = room
    while True:  # Marks and escapes take room too, and how much shows only once the cut is made.
        end = _cut(view, start, max(start + 1, min(start + room - len(opening), scope.end - 1)))
        page = _showing(frame, scope, opening, end, "")
        if (excess := len(page.shown) - allowed) <= 0 or room <= 1:
            break
        room = max(min(room, len(page.text)) - excess, room // 2)
        opening = opening if len(opening) < room else ""
    said = sentences(end, brief=brief)
    spare = min(budget - frame.length_with(len(keys + page.shown), notice_of(*said)) - 1, outline_room * 2)
    if scope.missed:
        listed = list_nearest(scope.missed, places, spare)
    else:
        listed = list_sections("Still to come: ", [place for place in places if place.start >= end], spare)
    return frame.showing(page.text, notice_of(*said, listed), end, keys + page.shown)


def _showing(frame: Page, scope: Scope, opening: str, end: int, notice: str) -> Page:
    view = scope.view
    closing = view.closing(end) if end else ""
    shown = escaped(opening) + view.shown(scope.start, end) + closing
    return frame.showing(opening + view.text[scope.start : end] + closing, notice, shown=shown)


def _cut(view: View, start: int, limit: int) -> int:
    """The last block boundary up to `limit`; inside a block only if that block would fit on no page."""
    index = view.index_at(limit)
    # Between units, if that leaves the page no more than a quarter shorter.
    late = range(index, view.index_at(limit - (limit - start) // 4), -1)
    boundary = min(late, key=lambda at: view.blocks[at].depth - len(view.blocks[at].opens), default=index)
    # A heading stays with what it heads.
    while view.starts[boundary] > start and view.blocks[boundary - 1].kind in ("heading", "page"):
        boundary -= 1
    extent = (view.starts[index + 1] if index + 1 < len(view.starts) else len(view.text)) - view.starts[index]
    is_late = view.starts[index] - start > (limit - start) // 2
    if view.starts[index] > start and (extent <= limit - start or is_late or view.blocks[index].header):
        return view.starts[boundary] if view.starts[boundary] > start else view.starts[index]
    inside = _cut_inside(view, index, max(start, view.starts[index]), limit)
    if inside or view.starts[index] > start:
        return inside or view.starts[index]
    return max(start + 1, min(limit - len(view.closing(limit)) - 1, limit))


def _cut_inside(view: View, index: int, start: int, limit: int) -> int | None:
    """At a line if possible; in prose at a sentence; at a word otherwise."""
    block = view.blocks[index]
    if block.kind == "code":
        last_line = view.starts[index] + block.text.rstrip().rfind("\n")
        limit = min(limit - len(view.closing(view.starts[index] + 1)), last_line)
    # Past the header or the opening fence, so that the page holds at least one row.
    floor = max(start, view.starts[index] + head_length(block))
    if limit <= floor:
        return None
    line = view.text.rfind("\n", floor, limit) + 1
    if line and (block.kind in ("code", "table") or block.header):
        return line
    halfway = (floor + limit) // 2
    if line > halfway:
        return line
    if sentence := _SENTENCE_END.match(view.text, halfway, limit):
        return sentence.end()
    return view.text.rfind(" ", halfway, limit) + 1 or limit
