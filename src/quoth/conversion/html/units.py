"""The units of a page that only its markup shows: posts, cards and notes."""

from collections.abc import Iterator

from quoth.conversion.escaping import escape_start
from quoth.conversion.html import idioms
from quoth.conversion.html.bylines import days_among
from quoth.conversion.html.content.selection import Selection, byline_of
from quoth.conversion.html.content.structure import Structure
from quoth.conversion.html.layout import Layout, Piece
from quoth.conversion.units import MAX_LABEL, Extent
from quoth.links import LINK

# A card's title stands within so many blocks of its start, after a picture or a badge.
_TITLE_REACH = 4


def find_units(layout: Layout, structure: Structure, selection: Selection, entries: list[Extent]) -> list[Extent]:
    """Those that have content, the `entries` among them."""
    pieces, kept = layout.pieces, selection.kept
    found = [*entries, *(_post(pieces, post) for post in selection.posts), *_notes(layout)]
    taken = {unit.start for unit in found}
    for cards in structure.card_series:
        found += [unit for card in cards if card.start not in taken and (unit := _card(pieces, card, kept))]
    return [unit for unit in found if any(kept[unit.start : unit.end])]


def link_once_in_each_card(pieces: list[Piece], units: list[Extent], kept: list[bool]) -> None:
    """A card's picture, name and price often repeat one long target. Its title keeps it."""
    for unit in units:
        if unit.kind != "card":
            continue
        seen: set[str] = set()
        for index in (*range(unit.body - 1, unit.start - 1, -1), *range(unit.body, unit.end)):
            piece = pieces[index]
            if kept[index] and piece.tally.links and piece.kind != "table":
                piece.text = _without_targets(piece.text, seen)


def _without_targets(markdown: str, seen: set[str]) -> str:
    """Adds the targets that stay to `seen`."""
    parts, end = [], 0
    for link in LINK.finditer(markdown):
        if link[2] in seen:
            at_start = not markdown[: link.start()].strip()
            parts += [markdown[end : link.start()], escape_start(link[1]) if at_start and link[1] else link[1]]
            end = link.end()
        seen.add(link[2])
    return "".join([*parts, markdown[end:]])


def _post(pieces: list[Piece], post: range) -> Extent:
    byline = [pieces[index] for index in byline_of(pieces, post)]
    author = next((piece.tally.authors[0] for piece in byline if piece.tally.authors), None)
    written, updated = days_among(byline)
    return Extent("post", post.start, post.start, post.stop, ", ".join(filter(None, (author, written or updated))))


def _notes(layout: Layout) -> Iterator[Extent]:
    for tag, _, start, end in layout.regions:
        if tag == idioms.CALLOUT:
            has_title = end - start > 1 and len(layout.pieces[start].plain.split()) <= 6
            yield Extent("note", start, start + has_title, end)


def _card(pieces: list[Piece], card: range, kept: list[bool]) -> Extent | None:
    """One whose title is a link is a card. One that opens with a signature is an entry of a reference."""
    opening = [index for index in card[:_TITLE_REACH] if kept[index] and pieces[index].kind in ("text", "heading")]
    opening = [index for index in opening if pieces[index].tally.alt < len(pieces[index].text) / 2]
    title = next((index for index in opening if pieces[index].level), next(iter(opening), None))
    if title is None or len(pieces[title].plain) + pieces[title].tally.code > MAX_LABEL:
        return None
    piece = pieces[title]
    if piece.tally.linked - piece.tally.local > len(piece.plain) / 2:
        return Extent("card", card.start, title + 1, card.stop)
    is_name = not piece.level and not piece.group and title == card.start and not piece.plain.endswith((".", "。"))
    return Extent("entry", title, title + 1, card.stop) if is_name else None
