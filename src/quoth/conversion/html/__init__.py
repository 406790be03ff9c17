"""HTML to a `Document`: parse, remove the unseen, write Markdown in one walk, and tell content from the rest."""

from itertools import compress

from msgspec.structs import replace
from turbohtml import Element

from quoth.conversion.html.content.features import PROSE
from quoth.conversion.html.content.model import Model, shipped_model
from quoth.conversion.html.content.selection import select, select_unjudged
from quoth.conversion.html.layout import MAX_JUDGED, Piece, blocks_of
from quoth.conversion.html.metadata import Metadata, moved_to, read_metadata
from quoth.conversion.html.page import MAX_TAGS, parse_tree, readable_start, visible_layout
from quoth.document import Block, Document, one_line

# With less content than this, a page may be a shell whose text is in its data.
THIN_CONTENT = 400
# A declared body takes over if it is this many times as long as the content in the markup.
MUCH_LONGER = 2


def parse(data: bytes, charset: str | None, url: str | None, model: Model | None = None) -> Document:
    """A whole page. `charset` is the label of the HTTP header; `model` replaces the shipped content model."""
    start = readable_start(data)
    tree = parse_tree(start, charset)
    about = read_metadata(tree)
    destination = moved_to(tree, url)
    scripts = list(tree.iter_elements("script"))
    layout = visible_layout(tree, url)
    if len(layout.pieces) > MAX_JUDGED:
        del tree, scripts  # The tree of such a page takes as much memory as its blocks will.
        kept, recovered = select_unjudged(layout), []
    else:
        kept = select(layout, *(model or shipped_model()).judge(layout, about, url)) if layout.pieces else []
        recovered = _recover(layout.pieces, kept, about, scripts, url)
    blocks = _with_recovered(layout.pieces, kept, recovered) if recovered else blocks_of(layout.pieces, kept)
    notes = [f"Only the first {MAX_TAGS:,} tags of this page were read."] if len(start) < len(data) else []
    if recovered:
        notes.append("Text that the page shows only by script was read from its data.")
    return Document(
        blocks=tuple(blocks),
        url=url,
        title=about.title or next((one_line(piece.plain) for piece in layout.pieces if piece.level == 1), None),
        author=about.author,
        date=about.date,
        site=about.site,
        format="html",
        notes=tuple(notes),
        moved_to=destination,
    )


def fragment(markup: str, url: str | None) -> list[Block]:
    """All of a piece of HTML that is known to be content, such as a feed's entry."""
    pieces = visible_layout(parse_tree(markup), url).pieces
    return blocks_of(pieces, [True] * len(pieces))


def _with_recovered(pieces: list[Piece], kept: list[bool], recovered: list[Block]) -> list[Block]:
    """The recovered body follows what else is content. A shell's links were kept only for want of better."""
    kept = [
        keep and (not piece.tally.links or len(piece.plain) > PROSE) for piece, keep in zip(pieces, kept, strict=True)
    ]
    blocks = blocks_of(pieces, kept)
    end = max((index + 1 for index, block in enumerate(blocks) if not block.dropped), default=len(blocks))
    after = [replace(block, joint="\n\n") for block in blocks[end : end + 1]]
    return [*blocks[:end], *recovered, *after, *blocks[end + 1 :]]


def _recover(
    pieces: list[Piece], kept: list[bool], about: Metadata, scripts: list[Element], url: str | None
) -> list[Block]:
    """The blocks of a body that is in the page's data and not in its markup."""
    shown = list(compress(pieces, kept))
    size = sum(len(piece.plain) + piece.tally.code + piece.tally.unread for piece in shown)
    if size >= THIN_CONTENT and len(about.body) < MUCH_LONGER * size:
        return []
    from quoth.conversion.html import embedded

    markup = embedded.as_html(about.body) if about.body else embedded.stored_body(about.items, scripts)
    found = visible_layout(parse_tree(markup), url).pieces
    new = embedded.not_shown(found, shown)
    if sum(len(piece.plain) for piece in new) < size - sum(piece.tally.linked for piece in shown):
        return []
    return blocks_of(new, [True] * len(new))
