"""A label goes with its body: neither is shown without the other."""

from quoth.conversion.html.content.structure import Structure
from quoth.conversion.html.layout import Piece
from quoth.conversion.units import Extent, introduces


def keep_entries_whole(entries: list[Extent], kept: list[bool]) -> None:
    """`entries` are in the order in which they end, so an inner one brings in those around it."""
    for _, start, body, end, _ in entries:
        if any(kept[body:end]):
            kept[start:body] = [True] * (body - start)
        elif any(kept[start:body]):
            kept[start:end] = [True] * (end - start)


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
