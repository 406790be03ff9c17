"""Cuts a long text into pages that join up exactly."""

import re
from collections.abc import Sequence

from quoth.document import Heading
from quoth.reading.page import Page
from quoth.reading.sections import Scope
from quoth.reading.view import View, head_length

# The list of sections helps the model to skip, but is paid for on every page.
OUTLINE_SHARE = 0.1
OUTLINE_CHARS = 700
_SENTENCE_END = re.compile(r".*(?:[.!?] |[。！？])", re.DOTALL)


def page_from(frame: Page, scope: Scope, budget: int, preface: str = "", outline_share: float = OUTLINE_SHARE) -> Page:
    """As much of the scope as fits. `preface` opens the notice."""
    view, start = scope.view, scope.start
    outline_room = min(int(budget * outline_share), int(OUTLINE_CHARS * outline_share / OUTLINE_SHARE))

    def notice(end: int, *, brief: bool) -> str:
        if brief:
            return f"[{preface}Continue with {scope.call(end)}.]"
        advice = "" if preface else ", or pass a query"
        return f"[{preface}{scope.showing(end)} Continue with {scope.call(end)}{advice}.]"

    brief = frame.length_with(0, notice(scope.end, brief=False)) > budget * 0.6
    has_outline = not brief and any(start < heading.start < scope.end for heading in view.outline)
    room = budget - frame.length_with(outline_room * has_outline, notice(scope.end, brief=brief))
    opening = view.opening(start)
    opening = opening if len(opening) <= room // 2 else ""  # a header wider than the page would leave no room for rows
    if scope.end - start + len(opening) <= room:  # as it does only without that header
        return frame.showing(opening + view.text[start : scope.end], f"[{preface}That is the end.]")
    end = _cut(view, start, min(start + room - len(opening), scope.end - 1))
    text = opening + view.text[start:end] + view.closing(end)
    if len(text) > room:  # no room even for a fence
        end = start + max(1, room)
        text = view.text[start:end]
    closing = notice(end, brief=brief)
    to_come = [heading for heading in view.outline if end <= heading.start < scope.end]
    spare = min(budget - frame.length_with(len(text), closing), outline_room * 2)
    return frame.showing(text, closing[:-1] + list_sections(" Still to come: ", to_come, spare) + "]", end)


def list_sections(label: str, headings: Sequence[Heading], room: int) -> str:
    """Their fragments: to the deepest level that fits whole, or else the first few of the top level."""
    listed = ""
    for level in sorted({heading.level for heading in headings}, reverse=True):
        names = [f"#{heading.anchor}" for heading in headings if heading.level <= level and heading.anchor]
        if listed and len(names) < 2:
            break
        if len(listed := label + ", ".join(names)) <= room:
            return listed if names else ""
    kept = listed[: max(0, room - 1)].rpartition(", ")[0]
    return f"{kept}, …" if kept else ""


def _cut(view: View, start: int, limit: int) -> int:
    """The last block boundary up to `limit`; inside a block only if that block would fit on no page."""
    index = view.index_at(limit)
    boundary = index
    # A heading stays with what it heads.
    while view.starts[boundary] > start and view.blocks[boundary - 1].kind in ("heading", "page"):
        boundary -= 1
    extent = (view.starts[index + 1] if index + 1 < len(view.starts) else len(view.text)) - view.starts[index]
    is_late = view.starts[index] - start > (limit - start) // 2
    if view.starts[index] > start and (extent <= limit - start or is_late):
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
    if block.kind in ("code", "table") and line:
        return line
    halfway = (floor + limit) // 2
    if line > halfway:
        return line
    if sentence := _SENTENCE_END.match(view.text, halfway, limit):
        return sentence.end()
    return view.text.rfind(" ", halfway, limit) + 1 or limit
