"""A page as it is being mended: runs of text with their places, and the parts that they make up."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise
from statistics import median
from typing import Self

from liteparse import LayoutBlock, ParsedPage, TextItem

_FIXED_WIDTH = re.compile(
    r"(?i)mono(?!type)|courier|nimbusmon|consol|menlo|monaco|typewriter|codepro|(cm|sf|tx|t1x)s?l?tt"
)
UNSPACED = re.compile(r"[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")


@dataclass(frozen=True, slots=True, eq=False)
class Run:
    """Text on one line, placed in points from the page's top left."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    font: str
    is_fixed_width: bool

    @classmethod
    def of(cls, item: TextItem) -> Self:
        font = item.font_name or ""
        return cls(item.text, item.x, item.y, item.x + item.width, item.y + item.height, font, _is_fixed_width(font))

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


Line = list[Run]


@dataclass(slots=True, eq=False)
class Part:
    """A heading, paragraph, list item, table or code block, by liteparse's names for them."""

    kind: str
    text: str
    runs: list[Run]
    level: int = 0
    marker: str = "-"
    emphasis: str = ""
    language: str = ""
    rows: list[list[str]] = field(default_factory=list)

    @classmethod
    def of(cls, block: LayoutBlock, runs: list[Run]) -> Self:
        rows = [block.header, *(block.rows or [])] if block.header else block.rows or []
        return cls(
            block.kind,
            block.text or "\n".join(block.lines or []),
            [runs[index] for index in block.text_item_indices],
            level=block.level or 0,
            marker=block.marker if block.ordered and block.marker else "-",
            emphasis="*" * (2 * block.bold + block.italic),
            language=block.lang or "",
            rows=[[cell.text for cell in row] for row in rows],
        )

    @property
    def emphasised(self) -> str:
        return f"{self.emphasis}{self.text}{self.emphasis}"

    @property
    def top(self) -> float:
        return min((run.top for run in self.runs), default=0.0)

    @property
    def bottom(self) -> float:
        return max((run.bottom for run in self.runs), default=0.0)


@dataclass(slots=True, eq=False)
class Page:
    number: int
    label: str | None
    width: float
    height: float
    lines: list[Line]
    """From top to bottom, each across the whole page."""
    parts: list[Part]
    """In reading order."""
    header: list[str] = field(default_factory=list)
    footer: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, page: ParsedPage) -> Self:
        runs = [Run.of(item) for item in page.text_items]
        blocks = [block for block in page.blocks or [] if block.kind not in ("rule", "figure")]
        parts = [Part.of(block, runs) for block in blocks]
        # liteparse does not say which runs a table has, only where it is.
        taken = {run for part in parts for run in part.runs}
        for block, part in zip(blocks, parts, strict=True):
            if not part.runs and (box := block.bbox):
                part.runs = [
                    run
                    for run in runs
                    if run not in taken
                    and box.y <= run.middle <= box.y + box.height
                    and box.x <= (run.left + run.right) / 2 <= box.x + box.width
                ]
        _add_strays(parts, runs)
        return cls(page.page_num, page.page_label, page.width, page.height, lines_of(runs), parts)

    def replace(self, runs: Iterable[Run], parts: list[Part]) -> None:
        """Put `parts` where the first of `runs` was read. A part that had other runs too is rebuilt from those."""
        moved = set(runs)
        start = min((run.top for run in moved), default=0.0)
        mended: list[Part] = []
        for part in self.parts:
            if moved.isdisjoint(part.runs):
                mended.append(part)
                continue
            rest = [run for run in part.runs if run not in moved]
            mended += paragraphs(run for run in rest if run.middle < start)
            mended += parts
            mended += paragraphs(run for run in rest if run.middle >= start)
            parts = []
        self.parts = mended + parts


def _add_strays(parts: list[Part], runs: list[Run]) -> None:
    """liteparse leaves some text out of its blocks, such as the slanted labels of a chart."""
    taken = {run for part in parts for run in part.runs}
    if len(taken) == len(runs):
        return
    shown = " ".join(" ".join([part.text, *chain.from_iterable(part.rows)]) for part in parts)
    strays = [
        run for run in runs if run not in taken and any(word not in shown for word in re.findall(r"\w+", run.text))
    ]
    for stray in paragraphs(strays):
        above = (index for index in reversed(range(len(parts))) if parts[index].top < stray.top)
        parts.insert(next(above, -1) + 1, stray)


@lru_cache(maxsize=256)
def _is_fixed_width(font: str) -> bool:
    return bool(_FIXED_WIDTH.search(font))


def lines_of(runs: Iterable[Run]) -> list[Line]:
    lines: list[Line] = []
    foot = float("-inf")
    for run in sorted(runs, key=lambda run: run.middle):
        if not run.text.strip():
            continue
        # Dots and commas sit low on their line, and tall type hangs below it.
        if run.middle > foot or (run.top > lines[-1][0].middle and run.height > lines[-1][0].height / 2):
            lines.append([])
            foot = run.bottom
        lines[-1].append(run)
        foot = max(foot, run.bottom)
    return [sorted(line, key=lambda run: run.left) for line in lines]


def text_of(line: Line) -> str:
    words = [line[0].text]
    for before, run in pairwise(line):
        touching = run.left - before.right < 0.1 * run.height
        words.append(run.text if touching else f" {run.text}")
    return " ".join("".join(words).split())


def unwrapped(lines: Iterable[str]) -> str:
    """Lines as one, with the words that were broken between them made whole."""
    joined: list[str] = []
    for line in filter(None, lines):
        last = joined[-1] if joined else ""
        if last.endswith("-") and last[-2:-1].isalpha():
            joined[-1] = last[:-1] if line[0].islower() else last
        elif last and not UNSPACED.fullmatch(last[-1] + line[0]):
            joined.append(" ")
        joined.append(line)
    return "".join(joined)


def paragraphs(runs: Iterable[Run]) -> list[Part]:
    """One column's runs, parted where the lines are set further apart."""
    groups: list[list[Line]] = []
    foot = float("-inf")
    for line in lines_of(runs):
        height = median(run.height for run in line)
        if line[0].top - foot > 0.7 * height:
            groups.append([])
        groups[-1].append(line)
        foot = max(run.bottom for run in line)
    return [
        Part("paragraph", unwrapped(map(text_of, group)), [run for line in group for run in line]) for group in groups
    ]
