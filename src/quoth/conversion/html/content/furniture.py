"""What goes even where the model is in doubt: it tells a reader little, or tells it twice."""

from itertools import compress

from quoth.conversion.html.content.columns import SHARES
from quoth.conversion.html.content.structure import WRAPPER_SHARE, Structure
from quoth.conversion.html.layout import Piece

# A longer text that a page repeats is a second layout for phones, a slide's clone or a signature.
MAX_REPEATED = 40
# A card's picture is described by its title, within so many blocks.
ECHO_REACH = 2
# With less text above them, comments may be the article under a misleading name.
MIN_ARTICLE = 300
# A longer card is an item of the article itself.
MAX_TEASER = 400
# More cards are a list that the page is for.
MAX_TEASERS = 6


def drop_extras(pieces: list[Piece], structure: Structure, chances: list[float], kept: list[bool], bar: float) -> None:
    """The benefit of the doubt is not for pictures and controls. They must reach `bar`."""
    for index in compress(range(len(kept)), kept):
        piece = pieces[index]
        if chances[index] < bar and piece.tally.alt + piece.tally.control >= 0.9 * len(piece.plain) > 0:
            kept[index] = bool(piece.followers or piece.level or structure.amounts.has_price[index])


def drop_named_furniture(structure: Structure, chances: list[float], kept: list[bool], bar: float) -> None:
    """Nor is it for what the page itself calls a menu or a dialog, unless that is most of the page."""
    nav, consent, overlay = (structure.families[name] for name in ("nav", "consent", "overlay"))
    for index in compress(range(len(kept)), kept):
        if chances[index] < bar:
            is_named = 0 < nav[index] < SHARES // 2 or 0 < consent[index] < SHARES // 2
            kept[index] = not (is_named or 0 < overlay[index] <= WRAPPER_SHARE)


def drop_dialogs(structure: Structure, main_heading: int | None, kept: list[bool]) -> None:
    """A dialog can be longer than the page behind it, and is still not what was asked for."""
    dialogs = structure.families["dialog"]
    if any(dialogs) and (main_heading is None or not dialogs[main_heading]):
        behind = [keep and not in_dialog for keep, in_dialog in zip(kept, dialogs, strict=True)]
        kept[:] = behind if any(behind) else kept


def drop_teasers(pieces: list[Piece], structure: Structure, kept: list[bool]) -> None:
    """Short cards with a linked heading that come after all of an article lead to other articles."""
    prose, text = structure.amounts.prose, structure.amounts.text
    for cards in structure.card_series:
        start, end = cards[0].start, cards[-1].stop
        if len(cards) > MAX_TEASERS or not any(kept[start:end]) or text[end] - text[start] > MAX_TEASER * len(cards):
            continue
        is_linked = all(
            any(pieces[i].level and pieces[i].tally.linked > pieces[i].tally.local for i in c) for c in cards
        )
        said = [(prose[index + 1] - prose[index]) * keep for index, keep in enumerate(kept)] if is_linked else []
        if sum(said[:start]) > max(MIN_ARTICLE, 2 * (text[end] - text[start])) and not any(said[end:]):
            kept[start:end] = [False] * (end - start)


def drop_repeats(pieces: list[Piece], structure: Structure, kept: list[bool]) -> None:
    """The same text in the same place of another card or entry is a fact about that one, and no repeat."""
    decorative = [structure.families[name] for name in ("caption", "slide", "author")]
    seen: dict[str, int] = {}
    for index in compress(range(len(kept)), kept):
        piece = pieces[index]
        if piece.tally.code or piece.followers or structure.families["definition"][index]:
            continue
        text = piece.text if piece.kind == "table" else piece.plain
        if (last := seen.get(text)) is None:
            seen[text] = index
        elif len(piece.plain) > MAX_REPEATED:
            kept[index] = structure.paths[last] == structure.paths[index] and not any(f[index] for f in decorative)
        elif index - last <= ECHO_REACH and pieces[last].tally.alt and not piece.group:
            kept[last] = False


def drop_comments(structure: Structure, main_heading: int | None, kept: list[bool]) -> None:
    """Under an article, however short, readers' remarks are not the content."""
    comments = structure.families["comment"]
    if not any(comments) or (main_heading is not None and comments[main_heading]):
        return
    article = 0
    for index in compress(range(len(kept)), kept):
        if not comments[index]:
            article += structure.amounts.sizes[index]
        elif article >= MIN_ARTICLE:
            kept[index] = False
