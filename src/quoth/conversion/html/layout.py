"""A page as the walk leaves it: pieces of Markdown in order, and the elements that hold them."""

from collections.abc import Sequence
from itertools import accumulate

import msgspec

from quoth.conversion.html.inline import Tally
from quoth.conversion.units import Extent, with_units
from quoth.document import Block, Kind


class Piece(msgspec.Struct, gc=False):
    """A block that has not been judged yet."""

    kind: Kind
    text: str
    plain: str
    """Its words, without markup or code."""
    tally: Tally
    anchors: tuple[str, ...] = ()
    level: int = 0
    group: int = 0
    """Shared by the pieces of one outermost list, quote or definition. Zero outside them."""
    joint: str = "\n\n"
    """What joins it to an earlier piece of its group."""
    needs: int = -1
    """The piece that opens the list item which this one is indented under."""
    followers: list[tuple[str, str, tuple[str, ...]]] | None = None
    """The text, joint and anchors of the next items, where this one opens a list of links. They are judged as one."""


# An element that holds pieces: its tag; its names (`<tag>`, id and class); its first piece; and its end.
Region = tuple[str, str, int, int]

# Names are cut here, which bounds the memory of any cache that they are keys of.
MAX_NAME = 200


# A page with more pieces is a dump of data rather than a site's page. The content model would need a kilobyte for each,
# so it is kept whole but for `FURNITURE`, and nothing else is recorded of it.
MAX_JUDGED = 40_000
FURNITURE = ("nav", "footer")


class Layout(msgspec.Struct):
    pieces: list[Piece]
    regions: list[Region]
    """In the order that they close, so inner ones come first."""
    after_rule: set[int]
    """The pieces that follow a horizontal rule."""
    next_page: str | None = None


def classes_of(names: str) -> str:
    return "".join(names.split(" ", 2)[2:])


def blocks_with_units(pieces: Sequence[Piece], kept: Sequence[bool], units: Sequence[Extent]) -> list[Block]:
    """`units` are given in pieces, of which one can be several blocks."""
    first = [0, *accumulate([1 + len(piece.followers or ()) for piece in pieces])] if units else []
    extents = [Extent(kind, first[start], first[body], first[end], name) for kind, start, body, end, name in units]
    return with_units(blocks_of(pieces, kept), extents)


def blocks_of(pieces: Sequence[Piece], kept: Sequence[bool]) -> list[Block]:
    """The finished blocks, whose joints hold both with and without the dropped ones."""
    blocks = []
    group = kept_group = 0
    for piece, keep in zip(pieces, kept, strict=True):
        continues = piece.group == group and (piece.group == kept_group or not keep)
        blocks.append(
            Block(piece.kind, piece.text, piece.joint if continues else "\n\n", not keep, piece.level, piece.anchors)
        )
        if piece.followers:
            blocks += [Block("text", text, joint, not keep, 0, anchors) for text, joint, anchors in piece.followers]
        group = piece.group
        if keep:
            kept_group = group
    return blocks
