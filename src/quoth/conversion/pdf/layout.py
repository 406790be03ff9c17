"""A page's runs in zones, such as paragraphs and tables. A zone holds runs and never text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median
from typing import Literal, Self

from quoth.conversion.pdf.rules import Rules
from quoth.conversion.pdf.runs import Line, Run, lines_of, text_of

Cell = list[Run]
ZoneKind = Literal["heading", "paragraph", "list_item", "contents_item", "code", "table", "doubtful_table"]


@dataclass(slots=True, eq=False)
class Zone:
    kind: ZoneKind
    runs: list[Run]
    level: int = 0
    """Of a heading, or of an item in nested lists."""
    rows: list[list[Cell]] = field(default_factory=list)
    """A table's runs, by cell."""
    is_ruled: bool = False
    """Whether it is a table whose extent is known from its rules."""
    sequel: list[list[Run]] = field(default_factory=list)
    """The pieces in which a paragraph goes on, such as in the next column."""
    is_bookmarked: bool = False
    is_term: bool = False
    """Whether it is the label of an entry."""
    depth: int = 0
    """How many entries it lies in."""

    @classmethod
    def table(cls, rows: list[list[Cell]]) -> Self:
        return cls("table", [run for row in rows for cell in row for run in cell], rows=rows)

    @property
    def lines(self) -> list[Line]:
        return [line for runs in (self.runs, *self.sequel) for line in lines_of(runs)]

    @property
    def text(self) -> str:
        """Roughly, to judge it by."""
        return " ".join(map(text_of, self.lines))

    @property
    def left(self) -> float:
        return min(run.left for run in self.runs)

    @property
    def right(self) -> float:
        return max(run.right for run in self.runs)

    @property
    def top(self) -> float:
        return min(run.top for run in self.runs)

    @property
    def bottom(self) -> float:
        return max(run.bottom for run in self.runs)


@dataclass(slots=True, eq=False)
class Layout:
    """One page. Each of its runs is in exactly one of `zones`, `header` and `footer`."""

    number: int
    label: str | None
    width: float
    height: float
    lines: list[Line]
    """The level runs from top to bottom, each line across the whole page until its columns are known."""
    zones: list[Zone]
    """In reading order."""
    rules: Rules
    header: list[Line] = field(default_factory=list)
    footer: list[Line] = field(default_factory=list)
    table_began: int = 0
    """The earlier page whose table has taken the rows that open this one."""

    def regroup(self, zones: list[Zone]) -> None:
        """Put `zones` where the first of their runs was read, and take those runs from the zones that had them."""
        self._replace({run for zone in zones for run in zone.runs}, zones)

    def move_to_margin(self, line: Line, *, at_top: bool) -> None:
        (self.header if at_top else self.footer).append(line)
        self.lines.remove(line)
        self._replace(set(line), [])

    def _replace(self, moved: set[Run], zones: list[Zone]) -> None:
        start = min((run.top for run in moved), default=0.0)
        regrouped: list[Zone] = []
        for zone in self.zones:
            if moved.isdisjoint(zone.runs):
                regrouped.append(zone)
                continue
            rest = [run for run in zone.runs if run not in moved]
            regrouped += paragraphs(run for run in rest if run.middle < start)
            regrouped += zones
            regrouped += paragraphs(run for run in rest if run.middle >= start)
            zones = []
        self.zones = regrouped + zones


def paragraphs(runs: Iterable[Run]) -> list[Zone]:
    """One column's runs, parted where the lines are set further apart."""
    zones: list[Zone] = []
    foot = float("-inf")
    for line in lines_of(runs):
        if line[0].top - foot > 0.8 * median(run.height for run in line):
            zones.append(Zone("paragraph", []))
        zones[-1].runs += line
        foot = max(run.bottom for run in line)
    return zones
