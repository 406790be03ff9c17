"""The straight lines drawn on a page, which may be a table's borders."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from liteparse import ParsedPage

from quoth.conversion.pdf.frame import Box

TOLERANCE = 2.5  # Points within which two lines are one, or meet.
MOST_RULES = 600  # With more, a page is a drawing.


class Rule(NamedTuple):
    place: float
    """How far down a horizontal rule is, or how far across a vertical one."""
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Rules:
    horizontal: list[Rule]
    vertical: list[Rule]

    @classmethod
    def of(cls, page: ParsedPage) -> Self:
        lines = page.vector_graphics.lines if page.vector_graphics else []
        if len(lines) > 10 * MOST_RULES:
            return cls([], [])
        across = _merged(Rule(n.y1, *sorted((n.x1, n.x2))) for n in lines if abs(n.y1 - n.y2) < 1 < abs(n.x1 - n.x2))
        down = _merged(Rule(n.x1, *sorted((n.y1, n.y2))) for n in lines if abs(n.x1 - n.x2) < 1 < abs(n.y1 - n.y2))
        return cls(across, down) if len(across) + len(down) <= MOST_RULES else cls([], [])

    def within(self, box: Box) -> "Rules":
        left, top, right, bottom = box
        return Rules(
            [rule for rule in self.horizontal if top < rule.place < bottom and rule.start < right and rule.end > left],
            [rule for rule in self.vertical if left < rule.place < right and rule.start < bottom and rule.end > top],
        )

    def stacks(self) -> list[list[Rule]]:
        """Horizontal rules of one extent, from the top down, where there are enough to frame a header and a body."""
        stacks: list[list[Rule]] = []
        for rule in self.horizontal:
            same = (s for s in stacks if max(abs(s[0].start - rule.start), abs(s[0].end - rule.end)) < TOLERANCE)
            if stack := next(same, None):
                stack.append(rule)
            else:
                stacks.append([rule])
        return [stack for stack in stacks if len(stack) > 2]

    def lattices(self) -> list[Box]:
        """The areas in which rules cross to make several rows and columns."""
        groups: list[tuple[set[Rule], list[Rule]]] = []
        for down in self.vertical:
            met = {across for across in self.horizontal if _meet(across, down)}
            if len(met) < 2:
                continue
            touching = [group for group in groups if not met.isdisjoint(group[0])]
            groups = [group for group in groups if met.isdisjoint(group[0])]
            groups.append((met.union(*(g[0] for g in touching)), [down, *(rule for g in touching for rule in g[1])]))
        boxes = []
        for across, downs in groups:
            left, right = min(rule.start for rule in across), max(rule.end for rule in across)
            top, bottom = min(rule.start for rule in downs), max(rule.end for rule in downs)
            inner = self.within(
                (left + 2 * TOLERANCE, top + 2 * TOLERANCE, right - 2 * TOLERANCE, bottom - 2 * TOLERANCE)
            )
            if not across.isdisjoint(inner.horizontal) and not set(downs).isdisjoint(inner.vertical):
                boxes.append((left, top, right, bottom))
        return boxes


def _meet(across: Rule, down: Rule) -> bool:
    return (
        across.start - TOLERANCE < down.place < across.end + TOLERANCE
        and down.start - TOLERANCE < across.place < down.end + TOLERANCE
    )


def _merged(rules: Iterable[Rule]) -> list[Rule]:
    """A border is often drawn one cell at a time."""
    aligned: list[list[Rule]] = []
    for rule in sorted(rules):
        if not aligned or rule.place - aligned[-1][0].place > TOLERANCE:
            aligned.append([])
        aligned[-1].append(rule)
    merged: list[Rule] = []
    for group in aligned:
        place, first = group[0].place, len(merged)
        for _, start, end in sorted(group, key=lambda rule: rule.start):
            if len(merged) > first and start < merged[-1].end + TOLERANCE:
                merged[-1] = Rule(place, merged[-1].start, max(end, merged[-1].end))
            else:
                merged.append(Rule(place, start, end))
    return merged
