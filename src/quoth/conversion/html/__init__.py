"""HTML to a `Document`: parse, remove the unseen, write Markdown in one walk, and tell content from the rest."""

from quoth.conversion.html import recovery
from quoth.conversion.html.attribution import Attribution, attribution, declared_attribution
from quoth.conversion.html.content.model import Model, shipped_model
from quoth.conversion.html.content.selection import select, select_unjudged
from quoth.conversion.html.entries import find_entries
from quoth.conversion.html.layout import MAX_JUDGED, Layout, blocks_with_units
from quoth.conversion.html.metadata import Metadata, moved_to, read_metadata
from quoth.conversion.html.page import MAX_TAGS, fragment_layout, links_of, parse_tree, readable_start, visible_layout
from quoth.conversion.html.units import find_units, link_once_in_each_card
from quoth.conversion.units import Extent
from quoth.document import Block, Document


def parse(data: bytes, charset: str | None, url: str | None, model: Model | None = None) -> Document:
    """A whole page. `charset` is the label of the HTTP header; `model` replaces the shipped content model."""
    start = readable_start(data)
    tree = parse_tree(start, charset)
    about, links = read_metadata(tree), links_of(tree, url)
    destination = moved_to(tree, url)
    scripts = list(tree.iter_elements("script"))
    layout = visible_layout(tree, links)
    if len(layout.pieces) > MAX_JUDGED:
        del tree, scripts  # The tree of such a page takes as much memory as its blocks will.
        kept, units, facts = select_unjudged(layout), find_entries(layout), declared_attribution(about)
        recovered = []
    else:
        kept, units, facts = _judge(layout, about, url, model or shipped_model())
        recovered = recovery.recover(layout.pieces, kept, about, scripts, url)
    notes = [f"Only the first {MAX_TAGS:,} tags of this page were read."] if len(start) < len(data) else []
    if recovered:
        notes.append("Text that the page shows only by script was read from its data.")
        blocks = recovery.with_recovered(layout.pieces, kept, recovered)
    else:
        blocks = blocks_with_units(layout.pieces, kept, units)
    return Document(
        blocks=tuple(recovery.with_product_facts(blocks, about)),
        url=url,
        site=about.site,
        format="html",
        notes=tuple(notes),
        moved_to=destination,
        next_page=layout.next_page,
        **facts._asdict(),
    )


def fragment(markup: str, url: str | None) -> list[Block]:
    """All of a piece of HTML that is known to be content, such as a feed's entry."""
    layout = fragment_layout(markup, url)
    return blocks_with_units(layout.pieces, [True] * len(layout.pieces), find_entries(layout))


def _judge(
    layout: Layout, about: Metadata, url: str | None, model: Model
) -> tuple[list[bool], list[Extent], Attribution]:
    """Which pieces are content, the units that they form, and who wrote them when."""
    pieces = layout.pieces
    if not pieces:
        return [], [], declared_attribution(about)
    page, chances = model.judge(layout, about, url)
    entries = find_entries(layout)
    selection = select(pieces, entries, page, chances, model.parameters.thresholds)
    units = find_units(layout, page.structure, selection, entries)
    link_once_in_each_card(pieces, units, selection.kept)
    return selection.kept, units, attribution(about, pieces, page, selection.kept, units, url)
