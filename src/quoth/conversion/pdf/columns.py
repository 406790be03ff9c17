"""Part two columns of prose that the engine read straight across, as one paragraph or as a table."""

from collections import Counter
from itertools import accumulate
from statistics import median

from quoth.conversion.pdf.layout import Layout, Zone, paragraphs
from quoth.conversion.pdf.runs import Line, Run, lines_of

FEWEST_LINES = 4  # Side by side. Fewer can line up by chance.
NARROWEST_GUTTER = 5.0  # Points.
PROSE_LINE = 25  # Characters that a full line of a column has, at least.


def find(page: Layout) -> None:
    for edge in _edges(page):
        for band in _bands(page.lines, edge):
            left = [run for line in band for run in line if run.left < edge]
            right = [run for line in band for run in line if run.left >= edge]
            if not _is_read_across(page, band, edge):
                continue
            if is_prose(left) and (is_prose(right) or _is_aside(right, left)):
                page.regroup(paragraphs(left) + paragraphs(right))
            elif is_prose(right) and _is_aside(left, right):
                page.regroup(paragraphs(right) + paragraphs(left))


def part_blocks(page: Layout) -> None:
    """A block that goes from the foot of one column to the head of the next is two, or its lines would be mixed."""
    page.zones = [piece for zone in page.zones for piece in _by_column(zone)]


def _by_column(zone: Zone) -> list[Zone]:
    if zone.kind == "table":
        return [zone]
    runs = sorted(zone.runs, key=lambda run: run.left)
    for index, edge in enumerate(accumulate((run.right for run in runs[:-1]), max), 1):
        if runs[index].left > edge + NARROWEST_GUTTER:
            first, second = Zone(zone.kind, runs[:index], zone.level), Zone("paragraph", runs[index:])
            if second.top < first.top - runs[index].height and len(first.text) > PROSE_LINE:
                second.kind = "code" if zone.kind == "code" else "paragraph"
                return [first, *_by_column(second)]
    return [zone]


def _edges(page: Layout) -> list[float]:
    """Where a second column may begin: just left of where many runs do."""
    starts = Counter(round(run.left / 2) * 2 for line in page.lines for run in line[1:])
    middle = (start for start in starts if 0.25 * page.width < start < 0.75 * page.width)
    common = sorted((start for start in middle if starts[start] >= FEWEST_LINES), key=starts.__getitem__)
    return [start - 2.0 for start in common[:-3:-1]]


def _bands(lines: list[Line], edge: float) -> list[list[Line]]:
    """Stretches of close lines that leave a gutter at `edge`."""
    bands: list[list[Line]] = [[]]
    for line in lines:
        crosses = any(run.left < edge and run.right > edge + 2 - NARROWEST_GUTTER for run in line)
        if crosses or (bands[-1] and line[0].top - bands[-1][-1][0].bottom > 1.5 * line[0].height):
            bands.append([])
        if not crosses:
            bands[-1].append(line)
    return [band for band in bands if len(band) >= FEWEST_LINES]


def _is_read_across(page: Layout, band: list[Line], edge: float) -> bool:
    owners = {run: zone for zone in page.zones for run in zone.runs}
    across = Counter(
        owners[line[0]]
        for line in band
        if line[0].left < edge <= line[-1].left and line[0] in owners and owners[line[0]] is owners.get(line[-1])
    )
    wrong = (count for zone, count in across.items() if zone.kind != "code" and not zone.is_ruled)
    return sum(wrong) >= 2


def is_prose(runs: list[Run]) -> bool:
    """Whether most lines are full and carry on the sentence of the line before."""
    lines = lines_of(runs)
    if len(lines) < FEWEST_LINES:
        return False
    widths = [line[-1].right - line[0].left for line in lines]
    full = sum(
        width > 0.75 * max(widths) and sum(len(run.text) + 1 for run in line) > PROSE_LINE
        for line, width in zip(lines, widths, strict=True)
    )
    carried_on = sum(line[0].text[0].islower() for line in lines)
    return full >= 0.6 * len(lines) and carried_on >= 0.4 * len(lines)


def _is_aside(runs: list[Run], body: list[Run]) -> bool:
    """Such as a caption, which its smaller type tells from the text that flows around it."""
    return median(run.height for run in runs) < 0.9 * median(run.height for run in body)
