"""A label goes with its body: neither is shown without the other."""

from itertools import compress

from quoth.conversion.html.content.structure import Structure
from quoth.conversion.html.layout import Piece
from quoth.conversion.units import Extent, introduces

# A block of up to so many characters is only a footnote's number, and the next block is its text.
MAX_MARK = 6
MAX_FOOTNOTE_BLOCKS = 12


def keep_entries_whole(entries: list[Extent], kept: list[bool]) -> None:
    """`entries` are in the order in which they end, so an inner one brings in those around it."""
    for _, start, body, end, _ in entries:
        if any(kept[body:end]):
            kept[start:body] = [True] * (body - start)
        elif any(kept[start:body]):
            kept[start:end] = [True] * (end - start)


def keep_footnotes(pieces: list[Piece], structure: Structure, kept: list[bool]) -> None:
    """A mark in a kept sentence is the label of its footnote."""
    marked = [index for index in compress(range(len(kept)), kept) if pieces[index].tally.footnotes]
    places = {anchor: index for index, piece in enumerate(pieces) for anchor in piece.anchors} if marked else {}
    for index in marked:
        if len(pieces[index].plain) > 2 * pieces[index].tally.linked:  # Else it is an index, or a row of page numbers.
            for anchor in pieces[index].tally.footnotes or ():
                note = places.get(anchor, 0)
                is_mark_alone = len(pieces[note].plain) <= MAX_MARK and note + 1 < len(pieces)
                if note > index and (is_mark_alone or not pieces[note].level):
                    end = max(note + 1 + is_mark_alone, _end_of_footnote(pieces, structure, note))
                    kept[note:end] = [True] * (end - note)


def _end_of_footnote(pieces: list[Piece], structure: Structure, start: int) -> int:
    """One with several paragraphs is an element that holds no heading and no other footnote."""
    around = structure.containers[structure.container_of[start]]
    if around.start != start or around.end - start > MAX_FOOTNOTE_BLOCKS:
        return start + 1
    return start + 1 if any(piece.anchors or piece.level for piece in pieces[start + 1 : around.end]) else around.end


def keep_labels_with_bodies(
    pieces: list[Piece], structure: Structure, main_heading: int | None, kept: list[bool]
) -> None:
    """A heading or a lead-in stays if what follows it does. A heading goes if all that it heads went.

    The main heading is left to the model, since the title says it again.
    """
    containers = structure.containers
    next_kept = len(pieces)
    for index in range(len(pieces) - 2, -1, -1):
        piece, after = pieces[index], pieces[index + 1]
        next_kept = index + 1 if kept[index + 1] else next_kept
        if piece.level:
            container = containers[structure.container_of[index]]
            heads_next = not 0 < after.level <= piece.level
            if kept[index + 1] and heads_next and index + 1 < container.end and index != main_heading:
                kept[index] = True
            elif kept[index] and heads_next and piece.level > 1 and not piece.tally.links and not kept[index + 1]:
                kept[index] = next_kept < len(pieces) and not 0 < pieces[next_kept].level <= piece.level
        elif kept[index + 1] and not kept[index] and piece.kind == "text" and introduces(piece.text):
            kept[index] = index + 1 < containers[structure.container_of[index]].end


def keep_item_openings(pieces: list[Piece], kept: list[bool]) -> None:
    """An indented block would read as code without the item that it is indented under."""
    for index in range(len(pieces) - 1, -1, -1):
        if kept[index] and pieces[index].needs >= 0 and "    " in pieces[index].text[:8]:
            kept[pieces[index].needs] = True
