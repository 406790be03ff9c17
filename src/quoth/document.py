"""The one value that passes from every format to reading: a `Document` and its blocks and units."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar

import msgspec

from quoth.links import Link, links_in, plain_text

T = TypeVar("T")

Kind = Literal[
    "heading",  # one line: `## Title`
    "text",  # a paragraph, list item or quote; may be cut at sentences
    "code",  # a whole fenced block, with its opening and closing line
    "table",  # a pipe table: header line, rule line, then one line a row
    "verbatim",  # a run of a file that is shown unchanged: lines of source, or records of JSON, XML or CSV
    "page",  # the marker that opens a page of a PDF; `level` is its number
]
UnitKind = Literal[
    "section",  # a heading and what follows it
    "entry",  # a term and its description: an option, a signature, a question
    "post",  # a message of a thread, under its author and date
    "card",  # one of several like items: a product, a teaser, a search hit
    "list",  # items, under the line that introduces them
    "table",  # rows, under their caption
    "listing",  # code, under the line that introduces it
    "note",  # a call-out, under its title
    "value",  # data, under its key
    "definition",  # a function or class in source code, with its comment
]

# Terminal escapes, control characters, direction overrides and tag characters: a reader sees none of them.
_UNSEEN = re.compile(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))?"
    r"|[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff"
    r"\U000e0000-\U000e007f]"
    r"|\xad(?<=[^\W\d]\xad)(?=[^\W\d])"  # A soft hyphen would keep a query from finding its word.
)


def visible(text: str) -> str:
    """`text` without the characters that a reader cannot see and a terminal might obey."""
    if text.replace("\n", "").isprintable():
        return text
    return _UNSEEN.sub("", text).replace("\f", " ").replace("\v", " ")  # These two part words.


def one_line(text: str, limit: int = 300) -> str:
    """`text` made safe for a header line or a message: it cannot start a line of its own."""
    line = " ".join(visible(" ".join(text.split())).split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


class UnitStart(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """How a format says that a unit begins at a block. Sections need none: they follow from the headings."""

    kind: UnitKind
    label_blocks: int = 0
    """How many of the unit's first blocks are its label."""
    name: str = ""
    """A label that is no block of its own, such as a JSON key."""


class Block(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A piece of Markdown. A Struct, since a page has thousands and a frozen dataclass is far slower to build."""

    kind: Kind
    text: str
    joint: str = "\n\n"
    """What stands between the previous block and this one."""
    dropped: bool = False
    """Visible on the page, but not its main content. Shown by `raw`, and searched by a query."""
    level: int = 0
    """A heading's depth from 1, or a page marker's page number."""
    anchors: tuple[str, ...] = ()
    """The fragments that lead here. A heading's first one is its own."""
    header: str = ""
    """What this block needs above it when it is shown alone, such as the first line of a CSV file."""
    opens: tuple[UnitStart, ...] = ()
    """The units that begin here, outermost first."""
    depth: int = 0
    """How many units other than sections it lies in, those of `opens` included. A smaller depth ends a unit."""


class Unit(msgspec.Struct, gc=False):
    """A thing that a reader would name. Its label is `blocks[start:body]`, and its body `blocks[body:end]`."""

    kind: UnitKind
    start: int
    body: int
    end: int
    parent: int | None
    """The index in `Document.units` of the unit that it lies in."""
    name: str = ""


_SECTION = UnitStart("section", 1)


class Heading(msgspec.Struct, frozen=True):
    level: int
    text: str
    anchor: str
    start: int
    """Where the heading begins in `Document.markdown`."""


class Image(msgspec.Struct, frozen=True):
    media_type: str
    data: bytes


@dataclass(frozen=True, repr=False)
class Document:
    blocks: tuple[Block, ...] = ()
    url: str | None = None
    title: str | None = None
    author: str | None = None
    date: str | None = None
    site: str | None = None
    format: str = "text"
    """The kind of file that this was read from: `html`, `pdf`, `csv` and so on."""
    notes: tuple[str, ...] = ()
    """Whatever makes the text other than simply the whole live page, a sentence each."""
    image: Image | None = None
    moved_to: str | None = None
    """Where a page sends its readers at once, by `<meta http-equiv="refresh">`."""
    next_page: str | None = None
    """The URL at which a thread or a list goes on."""
    container: str = ""
    """`pdf` or `archive`, if it was read from a file whose parts can be converted one at a time."""
    updated: str | None = None
    """The day of its last change, if that is later than `date`."""

    def __repr__(self) -> str:
        return f"Document(title={self.title!r}, url={self.url!r}, {len(self.blocks)} blocks)"

    @cached_property
    def markdown(self) -> str:
        """The main content."""
        return join(block for block in self.blocks if not block.dropped)

    @cached_property
    def size(self) -> int:
        """The characters in all its blocks, dropped ones too."""
        return sum([len(block.text) for block in self.blocks])

    def derived(self, key: object, make: Callable[[], T]) -> T:
        """What `make` gave the first time for this `key`, so that a second look at the document repeats no work."""
        if key not in self._derived:
            self._derived[key] = make()
        value: T = self._derived[key]
        return value

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    @cached_property
    def outline(self) -> tuple[Heading, ...]:
        """The headings of the main content."""
        return outline_of(block for block in self.blocks if not block.dropped)

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """Every link to another page, menus included, once for each text that it has."""
        return links_in((block.text for block in self.blocks if block.kind not in ("code", "verbatim")), self.url)

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """Every unit in the order in which it begins, so each comes after the one that it lies in."""
        return units_of(self.blocks)


def units_of(blocks: Sequence[Block]) -> tuple[Unit, ...]:
    units: list[Unit] = []
    # The open units: each one's index, the depth of its blocks, and its heading's level if it is a section.
    stack: list[tuple[int, int, int]] = []

    def begin(start: UnitStart, index: int, depth: int, level: int = 0) -> None:
        parent = stack[-1][0] if stack else None
        stack.append((len(units), depth, level))
        units.append(Unit(start.kind, index, index + start.label_blocks, len(blocks), parent, start.name))

    def end(index: int) -> None:
        unit = units[stack.pop()[0]]
        unit.body, unit.end = min(unit.body, index), index

    for index, block in enumerate(blocks):
        outer = max(block.depth - len(block.opens), 0)
        while stack and stack[-1][1] > outer:
            end(index)
        while stack and stack[-1][2] and blocks[units[stack[-1][0]].start].dropped > block.dropped:
            end(index)  # content never lies under a menu's heading
        for depth, start in enumerate(block.opens, outer + 1):
            begin(start, index, depth)
        if block.kind == "heading" and not (stack and index < units[stack[-1][0]].body):  # a card's title is its label
            while stack and stack[-1][2] and _ends_section(block, blocks[units[stack[-1][0]].start]):
                end(index)
            begin(_SECTION, index, block.depth, block.level)
    while stack:
        end(len(blocks))
    return tuple(units)


def _ends_section(heading: Block, open_heading: Block) -> bool:
    """A heading in a menu does not end a section of the content."""
    return heading.level <= open_heading.level and (open_heading.dropped or not heading.dropped)


def join(blocks: Iterable[Block]) -> str:
    parts = [part for block in blocks for part in (block.joint, block.text)]
    return "".join(parts[1:])


def heading_text(block: Block) -> str:
    return plain_text(block.text.strip().lstrip("#"))


def slug(text: str) -> str:
    """The anchor of a heading that declares none, close to what GitHub derives."""
    return "-".join(re.sub(r"[^\w\s-]", "", text.lower()).split())


def outline_of(blocks: Iterable[Block]) -> tuple[Heading, ...]:
    headings = []
    seen: dict[str, int] = {}
    position = 0
    for index, block in enumerate(blocks):
        position += len(block.joint) if index else 0
        if block.kind == "heading":
            text = heading_text(block)
            anchor = block.anchors[0] if block.anchors else slug(text)
            repeats = seen[anchor] = seen.get(anchor, -1) + 1
            headings.append(Heading(block.level, text, f"{anchor}-{repeats}" if repeats else anchor, position))
        position += len(block.text)
    return tuple(headings)
