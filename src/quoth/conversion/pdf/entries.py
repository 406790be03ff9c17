"""Find entries: a short line, such as an option's name, over an indented description."""

from quoth.conversion.pdf.flow import stops_short
from quoth.conversion.pdf.layout import Layout, Zone
from quoth.conversion.pdf.runs import Line, lines_of, text_of

INDENT = 1.2  # Times the type's size, by which a description stands right of its term, at least.
FULL_LINE = 70  # Characters.
LONGEST_TERM = 80  # Characters.


def find(page: Layout) -> None:
    zones = [
        piece
        for zone, below in zip(page.zones, [*page.zones[1:], None], strict=False)
        for piece in _parted(zone, below)
    ]
    margins: list[float] = []  # Of the terms whose descriptions are still going on.
    for zone, below in zip(zones, [*zones[1:], None], strict=False):
        while margins and (zone.kind == "heading" or zone.left < margins[-1]):
            margins.pop()
        if below and below.kind == "paragraph" and zone.kind in ("paragraph", "code"):
            lines, body = lines_of(zone.runs), lines_of(below.runs)
            if len(lines) <= 3 and all(_is_term(line, body[:2]) for line in lines) and _is_above(lines[-1], body[0]):
                zone.kind, zone.is_term = "paragraph", True
                margins.append(zone.left + INDENT * lines[0][0].height)
        zone.depth = len(margins)
    page.zones = zones


def _parted(zone: Zone, below: Zone | None) -> list[Zone]:
    """The engine takes terms and their descriptions, if they are set close, for one paragraph."""
    if zone.kind != "paragraph" or len(lines := lines_of(zone.runs)) < 2:
        return [zone]
    following = [*lines[1:], *(below.lines[:1] if below and below.kind == "paragraph" else [])]
    pieces: list[Zone] = []
    was_term = True
    for index, line in enumerate(lines):
        opens = index == 0 or lines[index - 1][0].left > line[0].left + 1 or lines[index - 1][-1].text[-1] in ".:"
        opens = opens and not (index and _wraps(lines[index - 1], line, zone.right))
        body = following[index : index + 1]
        is_term = bool(
            opens and body and _is_term(line, body) and stops_short(line, body[0], max(zone.right, body[0][-1].right))
        )
        if is_term or was_term:
            pieces.append(Zone("paragraph", []))
        pieces[-1].runs += line
        was_term = is_term
    return pieces


def _wraps(line: Line, following: Line, right: float) -> bool:
    """As the indented first line of a paragraph does."""
    text = text_of(line)
    return (
        len(text) > FULL_LINE and (text[-1].isalpha() or text[-1] in ",-") and not stops_short(line, following, right)
    )


def _is_term(line: Line, body: list[Line]) -> bool:
    indent = min(each[0].left for each in body) - line[0].left
    text = text_of(line)
    is_indented = INDENT * line[0].height < indent < 12 * line[0].height
    return is_indented and len(text) <= LONGEST_TERM and (text.endswith("..") or text[-1] not in ".,;")


def _is_above(line: Line, following: Line) -> bool:
    return 0 < following[0].middle - line[0].middle < 2 * line[0].height
