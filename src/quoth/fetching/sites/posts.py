"""What the adapters share: posts of a thread, as blocks under a heading that says who wrote them."""

from collections.abc import Iterable

from msgspec.structs import replace

from quoth.document import Block, one_line

POST_LEVEL = 2
_LONGEST_LINE = 2000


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
