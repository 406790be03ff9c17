"""Make paragraphs begin and end where their sentences do."""

from itertools import pairwise

from quoth.conversion.pdf.layout import Layout, Zone
from quoth.conversion.pdf.runs import Line, lines_of, text_of

FULL_LINE = 30  # Characters. A shorter text that stops without a full stop is a label, not half a sentence.


def end_lists(page: Layout) -> None:
    """A line that begins left of its item's bullet is the paragraph after the list."""
    page.zones = [piece for zone in page.zones for piece in _without_outdented_tail(zone)]


def part_lines(page: Layout) -> None:
    """On a page of single lines, such as a form, the engine takes the gaps between them for line spacing."""
    zones: list[Zone] = []
    for zone in page.zones:
        if zone.kind != "paragraph":
            zones.append(zone)
            continue
        lines, right = zone.lines, zone.right
        zones.append(Zone("paragraph", list(lines[0])))
        for above, line in pairwise(lines):
            is_apart = line[0].top - above[0].bottom > above[0].height
            if is_apart and (stops_short(above, line, right) or right - zone.left < 15 * line[0].height):
                zones.append(Zone("paragraph", []))
            zones[-1].runs += line
    page.zones = zones


def stops_short(line: Line, following: Line, right: float) -> bool:
    """Whether the next line's first word would have fitted, so that this line did not simply wrap."""
    word = following[0].words[0]
    return line[-1].right + word.right - word.left + line[0].height < right


def join_sentences(page: Layout) -> None:
    """A paragraph that goes on in the next block or column is one."""
    zones: list[Zone] = []
    for zone in page.zones:
        if zones and _carries_on(zones[-1], zone):
            zones[-1].sequel += [zone.runs]
        else:
            zones.append(zone)
    page.zones = zones


def _without_outdented_tail(zone: Zone) -> list[Zone]:
    lines = lines_of(zone.runs) if zone.kind == "list_item" else []
    outdented = next((index for index, line in enumerate(lines) if line[0].left < lines[0][0].left - 3), 0)
    # The paragraph's first line may itself be indented.
    for index in range(max(1, outdented - 1), outdented + 1):
        if lines[index][0].text[0].isupper() and lines[index - 1][-1].text.endswith((".", ";", ":")):
            item, tail = ([run for line in half for run in line] for half in (lines[:index], lines[index:]))
            return [Zone("list_item", item, zone.level), Zone("paragraph", tail)]
    return [zone]


def _carries_on(above: Zone, zone: Zone) -> bool:
    if zone.kind != "paragraph" or above.kind not in ("paragraph", "list_item") or above.is_term or zone.is_term:
        return False
    line, first = above.lines[-1], lines_of(zone.runs)[0][0]
    end, last = text_of(line), line[-1]
    opens_mid_sentence = first.text[0].isalpha() and not first.text[0].isupper()
    if len(end) < FULL_LINE or not (end[-1].isalpha() or end[-1] in ",-、，") or not opens_mid_sentence:
        return False
    on_next_line = 0 < first.middle - last.middle < 2 * last.height and first.left < last.right
    in_next_column = first.left > last.right and first.top < last.top and abs(first.height - last.height) < 1
    return on_next_line or in_next_column
