"""Adds to a page what it holds only as data: a body that its scripts show, and a product's price."""

from itertools import compress

from msgspec.structs import replace
from turbohtml import Element

from quoth.conversion import syntax
from quoth.conversion.html.content.structure import PROSE
from quoth.conversion.html.layout import Piece, blocks_of
from quoth.conversion.html.metadata import Metadata
from quoth.conversion.html.page import fragment_layout
from quoth.document import Block
from quoth.links import plain_text

# With less content than this, a page may be a shell whose text is in its data.
THIN_CONTENT = 400
# A declared body takes over if it is this many times as long as the content in the markup.
MUCH_LONGER = 2


def with_recovered(pieces: list[Piece], kept: list[bool], recovered: list[Block]) -> list[Block]:
    """The recovered body follows what else is content. A shell's links were kept only for want of better."""
    kept = [
        keep and (not piece.tally.links or len(piece.plain) > PROSE) for piece, keep in zip(pieces, kept, strict=True)
    ]
    blocks = blocks_of(pieces, kept)
    end = max((index + 1 for index, block in enumerate(blocks) if not block.dropped), default=len(blocks))
    after = [replace(block, joint="\n\n") for block in blocks[end : end + 1]]
    return [*blocks[:end], *recovered, *after, *blocks[end + 1 :]]


def recover(
    pieces: list[Piece], kept: list[bool], about: Metadata, scripts: list[Element], url: str | None
) -> list[Block]:
    """The blocks of a body that is in the page's data and not in its markup."""
    shown = list(compress(pieces, kept))
    size = sum(len(piece.plain) + piece.tally.code + piece.tally.unread for piece in shown)
    if size >= THIN_CONTENT and len(about.body) < MUCH_LONGER * size:
        return []
    from quoth.conversion.html import script_data

    markup = script_data.as_html(about.body) if about.body else script_data.stored_body(about.items, scripts)
    found = fragment_layout(markup, url).pieces
    new = script_data.not_shown(found, shown)
    if sum(len(piece.plain) for piece in new) < size - sum(piece.tally.linked for piece in shown):
        return []
    return blocks_of(new, [True] * len(new))


def with_product_facts(blocks: list[Block], about: Metadata) -> list[Block]:
    """They follow the first heading, where a shop shows them."""
    if "product" not in about.kinds:
        return blocks
    from quoth.conversion.html.offers import missing_facts

    content = [index for index, block in enumerate(blocks) if not block.dropped]
    facts = missing_facts(about.items, about.tags, plain_text(" ".join(blocks[index].text for index in content)))
    if not facts:
        return blocks
    place = next((index + 1 for index in content[:1] if blocks[index].level and not blocks[index].depth), 0)
    return [*blocks[:place], syntax.paragraph(facts), *blocks[place:]]
