"""What the adapters share: a thread's posts, each a unit under a line that says who wrote it and when."""

import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from msgspec.structs import replace

from quoth.conversion.markdown import split
from quoth.conversion.units import Extent, with_units
from quoth.document import Block, UnitKind, one_line, visible

POST_LEVEL = 2
# Deeper replies stay at this indentation, which costs characters on every line.
MAX_INDENT = 12
_LONGEST_LINE = 2000


class Thread:
    """Blocks in the making, with the units that they form."""

    def __init__(self, *blocks: Block) -> None:
        self._blocks = list(blocks)
        self._extents: list[Extent] = []

    def add(self, *blocks: Block) -> None:
        self._blocks += blocks

    @contextmanager
    def unit(self, *name: str | None, label: Block | None = None, kind: UnitKind = "post") -> Iterator[None]:
        """All that is added meanwhile lies in the unit. `name` is its author and date."""
        start = len(self._blocks)
        self._blocks += [label] if label else []
        yield
        named = one_line(", ".join(filter(None, name)))
        self._extents.append(Extent(kind, start, start + bool(label), len(self._blocks), named))

    def add_comment(
        self, author: str, date: str | None, blocks: list[Block], *, depth: int = 0, anchor: str = "", fact: str = ""
    ) -> None:
        """A short post as an item of a list, which takes fewer characters than one under a heading."""
        indent, author = "  " * min(depth, MAX_INDENT), one_line(author) or "unknown"
        # In an item, a heading would pass for the start of another post.
        blocks = [
            Block("text", f"**{block.text.lstrip('# ')}**") if block.kind == "heading" else block
            for block in body(blocks)
        ]
        lead = blocks.pop(0).text if blocks and blocks[0].kind == "text" else ""
        byline = f"{indent}- **{author}**{f' ({fact})' if fact else ''}:"
        text = f"{byline} {textwrap.indent(lead, f'{indent}  ').lstrip()}".rstrip()
        with self.unit(author, date):
            self.add(Block("text", text, "\n" if depth else "\n\n", anchors=(anchor,) if anchor else ()))
            self.add(*(Block("text", textwrap.indent(block.text, f"{indent}  "), block.joint) for block in blocks))

    def blocks(self) -> tuple[Block, ...]:
        return tuple(with_units(self._blocks, self._extents))


def heading(*facts: object, level: int = POST_LEVEL, anchors: tuple[str, ...] = ()) -> Block:
    return Block("heading", f"{'#' * level} {line(*facts).text}", level=level, anchors=anchors)


def line(*facts: object) -> Block:
    """The facts that are known, side by side."""
    return Block("text", one_line(" · ".join(str(fact) for fact in facts if fact), _LONGEST_LINE))


def body(blocks: Iterable[Block], under: int = POST_LEVEL) -> list[Block]:
    """A post's own headings go below its heading, so that it cannot pass a part of itself off as another post."""
    placed: list[Block] = []
    for block in blocks:
        if block.kind == "heading":
            level = min(block.level + under, 6)
            words = block.text.strip().splitlines()[0].lstrip("#").strip()
            block = replace(block, text=f"{'#' * level} {words}", level=level)
        placed.append(block if placed else replace(block, joint="\n\n"))
    return placed


def markdown_body(text: str | None) -> list[Block]:
    return body(split(visible((text or "").replace("\r\n", "\n"))))


def day(moment: str | int | None) -> str | None:
    """Of an ISO time, or of seconds since 1970."""
    if isinstance(moment, int):
        return datetime.fromtimestamp(moment, UTC).date().isoformat() if 0 < moment < 1 << 34 else None
    return one_line((moment or "")[:10]) or None
