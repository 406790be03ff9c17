"""Put PDFium's words into the blocks that the layout engine found, by where they lie."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from liteparse import LayoutBlock, ParsedPage, TextItem

from quoth.conversion.pdf import annotations, drawn_signs, glyphs
from quoth.conversion.pdf.file import File, PageText
from quoth.conversion.pdf.layout import Layout, Zone, ZoneKind, paragraphs
from quoth.conversion.pdf.rules import Rules
from quoth.conversion.pdf.runs import Run, box_of, lines_of, runs_of, unbroken
from quoth.conversion.pdf.word import Word

_KINDS: dict[str, ZoneKind] = {
    "heading": "heading",
    "list_item": "list_item",
    "code": "code",
    "grid_fallback": "table",
    "table": "table",
}


class _Items:
    """The engine's pieces of text, each with the block that it belongs to."""

    def __init__(self, page: ParsedPage, blocks: list[LayoutBlock]) -> None:
        owners = {index: number for number, block in enumerate(blocks) for index in block.text_item_indices}
        # The engine does not say which items a table has, only where it is.
        for number, box in [
            (n, block.bbox) for n, block in enumerate(blocks) if block.bbox and _KINDS.get(block.kind) == "table"
        ]:
            for index, item in enumerate(page.text_items):
                if (
                    0 <= item.y + item.height / 2 - box.y <= box.height
                    and 0 <= item.x + item.width / 2 - box.x <= box.width
                ):
                    owners.setdefault(index, number)
        owned = [(page.text_items[index], number) for index, number in owners.items()]
        self._items = sorted(owned, key=lambda pair: pair[0].y + pair[0].height / 2)
        self._middles = [item.y + item.height / 2 for item, _ in self._items]

    def under(self, run: Run) -> list[tuple[TextItem, int]]:
        reach = 0.6 * run.height
        near = self._items[
            bisect_left(self._middles, run.middle - reach) : bisect_right(self._middles, run.middle + reach)
        ]
        return sorted(
            (pair for pair in near if run.left - pair[0].width < pair[0].x < run.right), key=lambda pair: pair[0].x
        )


def layout_of(page: ParsedPage, text: PageText, file: File) -> Layout:
    blocks = [block for block in page.blocks or [] if block.kind not in ("rule", "figure")]
    annotations.mark_links(page, text.words)
    rules = Rules.of(page)
    annotations.mark_struck(rules, text.words)
    words = drawn_signs.spelt_out(text.words, rules)
    items = _Items(page, blocks)
    by_block: dict[int | None, list[Run]] = defaultdict(list)
    for whole in runs_of(words):
        for run, owner in _owned(whole, items):
            by_block[owner].append(run)
    # The engine leaves out clipped text, so only a run that it has no like of needs the slow check.
    strays = file.unclipped(page.page_num, by_block.pop(None, []))
    strays += [Run([word]) for word in annotations.entered_words(page)]
    zones = []
    for number, block in enumerate(blocks):
        if runs := by_block.get(number):
            kind = _KINDS.get(block.kind, "paragraph")
            zones.append(Zone(kind, runs, block.level or 0))
    _place(strays, zones)
    level = (run for zone in zones for run in zone.runs if run.style.is_level)
    return Layout(page.page_num, page.page_label, text.frame.width, text.frame.height, lines_of(level), zones, rules)


def _owned(run: Run, items: _Items) -> Iterator[tuple[Run, int | None]]:
    """A run with its block, or its pieces with theirs."""
    under = items.under(run) if run.style.is_level else []
    run = glyphs.named(run, [item for item, _ in under])
    owners = {owner for _, owner in under}
    if len(owners) < 2:
        yield run, next(iter(owners), None)
        return

    def owner_of(word: Word) -> int:
        centre = (word.left + word.right) / 2
        return min(
            under,
            key=lambda pair: (
                max(pair[0].x - centre, centre - pair[0].x - pair[0].width, 0)
                + abs(pair[0].y + pair[0].height / 2 - run.middle)
            ),
        )[1]

    for owner, group in groupby(unbroken(run.words), lambda joined: owner_of(max(joined, key=lambda w: len(w.text)))):
        yield Run([word for joined in group for word in joined]), owner


def _place(strays: list[Run], zones: list[Zone]) -> None:
    """What the engine left out joins the zone that it lies in, or else follows the zone above it."""
    if not strays:
        return
    boxes = [(zone, box_of(zone.runs)) for zone in zones]
    alone: list[Run] = []
    for run in strays:
        if zone := next((zone for zone, box in boxes if _lies_in(run, zone, box)), None):
            zone.runs.append(run)
        else:
            alone.append(run)
    turned = [Zone("paragraph", [run]) for run in alone if not run.style.is_level]
    after: dict[Zone | None, list[Zone]] = defaultdict(list)
    for stray in paragraphs(run for run in alone if run.style.is_level) + turned:
        left, top, right, _ = box_of(stray.runs)
        above = [(zone, box) for zone, box in boxes if box[1] < top]
        in_column = [(zone, box) for zone, box in above if box[0] < right and box[2] > left] or above
        after[max(in_column, key=lambda pair: pair[1][1])[0] if above else None].append(stray)
    zones[:] = after[None] + [each for zone in zones for each in (zone, *after[zone])]


def _lies_in(run: Run, zone: Zone, box: tuple[float, float, float, float]) -> bool:
    left, top, right, bottom = box
    reach = 2 * run.style.size
    fits = run.style.is_level or zone.kind == "table"
    return fits and top < run.middle < bottom and run.left < right + reach and run.right > left - reach
