"""Markdown, verbatim, with its headings, code and tables told apart so that sections and outlines work."""

import re
from collections.abc import Iterator

from quoth.conversion import verbatim
from quoth.conversion.source import Source
from quoth.conversion.units import with_units
from quoth.document import Block, Document, Kind, heading_text, one_line

LONGEST_HEADING = 2000  # Characters, with room for a row of badges.
LONGEST_COMMENT = 200  # Lines.

_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(?=[\w#\"'])(?:.*\n){1,200}?(?:---|\.\.\.)[ \t]*(?=\r?\n|\Z)")
_FENCE = re.compile(r"[ \t]*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?(`{3,}+(?!.*`)|~{3,}+)")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+\S")
_UNDERLINE = re.compile(r" {0,3}(?:=++|--++)\s*$")
_TABLE_RULE = re.compile(r"(?=.*\|)[ \t|:]*+-[ \t|:-]*+\r?$")
_ITEM = re.compile(r"[ \t]*+(?:[-*+]|\d{1,9}[.)])[ \t]")
_OWN_ANCHOR = re.compile(r"\{#([\w-]+)\}\s*$")
_ANCHOR_TAG = re.compile(r"""<a (?:name|id)=["']([^"'<>\s]{1,200})""")
_NOT_TITLE = re.compile(rf"</?a(?: [^<>]{{0,200}})?>|{_OWN_ANCHOR.pattern}")

Span = tuple[Kind, int, int]
"""A kind, and how many lines and what heading level it has."""


def read(source: Source) -> Document:
    return document(source.text())


def document(text: str) -> Document:
    blocks = split(text)
    # `split` leaves out the blank lines around the text, which a verbatim file keeps.
    body_start = text.find(blocks[0].text) if blocks else len(text)
    body_end = text.rfind(blocks[-1].text) + len(blocks[-1].text) if blocks else len(text)
    if blocks:
        first = blocks[0]
        blocks[0] = Block(first.kind, first.text, "", level=first.level, anchors=first.anchors)
    return Document(
        (*verbatim.blocks(text[:body_start]), *with_units(blocks), *verbatim.blocks(text[body_end:])),
        title=_declared(text, "title") or title_of(blocks),
        author=_declared(text, "author"),
        date=_declared(text, "date"),
        format="markdown",
    )


def split(text: str) -> list[Block]:
    """Blocks that join to `text`, less the blank lines around it. They can follow any other block."""
    with_feeds = verbatim.with_line_feeds(text)
    lines = with_feeds.split("\n")
    blocks: list[Block] = []
    position = previous_end = index = 0
    while index < len(lines):
        if not lines[index].strip():
            position += len(lines[index]) + 1
            index += 1
            continue
        kind, count, level = _span(lines, index, with_feeds)
        whole = text[position : position + sum(map(len, lines[index : index + count])) + count - 1]
        body = whole.rstrip("\r\n")
        blocks.extend(_blocks(kind, body, text[previous_end:position] if blocks else "\n\n", level))
        previous_end = position + len(body)
        position += len(whole) + 1
        index += count
    return blocks


def title_of(blocks: list[Block]) -> str | None:
    """The first heading, if it is a top one or opens the text."""
    first = next((block for block in blocks if block.kind == "heading"), None)
    if first is None or (first.level > 1 and first is not blocks[0]):
        return None
    return one_line(_NOT_TITLE.sub("", heading_text(first)).rstrip(" ").removesuffix(" #")) or None


def _blocks(kind: Kind, text: str, joint: str, level: int) -> Iterator[Block]:
    if kind == "heading":
        anchor = _OWN_ANCHOR.search(text) or _ANCHOR_TAG.search(text)
        yield Block(kind, text, joint, level=level, anchors=(anchor[1],) if anchor else ())
    elif kind in ("code", "table"):
        yield Block(kind, text, joint)
    else:
        for piece in verbatim.pieces(text):
            yield Block(kind, piece, joint)
            joint = ""


def _span(lines: list[str], start: int, text: str) -> Span:
    line = lines[start]
    if start == 0 and (front := _FRONT_MATTER.match(text)):
        return "verbatim", front[0].count("\n") + 1, 0
    if fence := _FENCE.match(line):
        return _fenced(lines, start, fence[1])
    if line.startswith("<!--") and "-->" not in line:  # What is commented out has no headings.
        last = next((end for end in range(start, len(lines))[:LONGEST_COMMENT] if "-->" in lines[end]), start)
        return "text", last + 1 - start, 0
    is_short = len(line) <= LONGEST_HEADING
    if is_short and (heading := _HEADING.match(line)):
        return "heading", 1, len(heading[1])
    if _UNDERLINE.match(line):
        return "verbatim", 1, 0
    following = lines[start + 1] if start + 1 < len(lines) else ""
    is_plain = not _ITEM.match(line) and not line.startswith(("    ", "\t", ">", "<"))
    if is_short and is_plain and _UNDERLINE.match(following):
        return "heading", 1, 1 if "=" in following else 2
    is_table = _opens_table(lines, start)
    end = start + (2 if is_table else 1)
    while end < len(lines) and ("|" in lines[end] if is_table else _continues(lines, end)):
        end += 1
    return "table" if is_table else "text", end - start, 0


def _fenced(lines: list[str], start: int, fence: str) -> Span:
    for end in range(start + 1, len(lines)):
        closing = lines[end].strip()
        if closing.startswith(fence) and not closing.strip(fence[0]):
            # Only a block that opens with its fence can be cut and fenced again.
            return "code" if lines[start].lstrip().startswith(fence) else "verbatim", end + 1 - start, 0
    return "verbatim", len(lines) - start, 0


def _opens_table(lines: list[str], index: int) -> bool:
    return "|" in lines[index] and index + 1 < len(lines) and bool(_TABLE_RULE.match(lines[index + 1]))


def _continues(lines: list[str], index: int) -> bool:
    line = lines[index]
    opens = _HEADING.match(line) or _FENCE.match(line) or _ITEM.match(line) or _opens_table(lines, index)
    return bool(line.strip()) and not opens


def _declared(text: str, key: str) -> str | None:
    front = _FRONT_MATTER.match(verbatim.with_line_feeds(text))
    value = front and re.search(rf"^{key}:[ \t]*([^\s>|\[{{].*)", front[0], re.MULTILINE)
    return one_line(value[1].strip().strip("\"'")) or None if value else None
