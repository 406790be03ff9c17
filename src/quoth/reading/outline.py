"""Lists of the places that a fragment can name, for a notice."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from heapq import nlargest

from quoth.document import Document, Heading, one_line, slug
from quoth.fragments import pointer_to
from quoth.reading.labels import labels_of
from quoth.reading.own_lines import inside_brackets
from quoth.reading.scope import Scope

NEAREST = 8
# So many are compared closely with a name that was missed, after a rough comparison of all.
_SHORTLIST = 200


def places_in(scope: Scope) -> Sequence[Heading]:
    """The headings; or in a file without any, the definitions and the upper values."""
    if scope.view.outline or scope.view is not (labels := labels_of(scope.document)).view:
        return scope.view.outline
    places = []
    for number, unit in enumerate(labels.units):
        if unit.kind in ("value", "definition") and len(chain := labels.chain(number)) <= 3:
            anchor = pointer_to(labels.units[above].name for above in chain) if unit.kind == "value" else unit.name
            places.append(Heading(len(chain), unit.name, anchor, labels.span(number)[0]))
    return places


def list_sections(label: str, headings: Sequence[Heading], room: int) -> str:
    """Their fragments: to the deepest level that fits whole, or else the first few of the top level."""
    names: list[str] = []
    for level in sorted({heading.level for heading in headings}, reverse=True):
        upper = [heading for heading in headings if heading.level <= level and heading.anchor]
        if names and len(upper) < 2:
            break
        names = list(map(_fragment, upper[:room]))
        if len(label) + len(", ".join(names)) <= room:
            break
    return _listed(label, names, room)


def list_nearest(name: str, headings: Sequence[Heading], room: int) -> str:
    name = name.lower()
    pairs = set(re.findall("(?=(..))", name))

    def likeness(heading: Heading) -> float:
        texts = (heading.text.lower()[:100], heading.anchor.lower()[:100])
        return max(SequenceMatcher(None, name, text).ratio() + (name in text) for text in texts)

    rough = nlargest(_SHORTLIST, headings, lambda h: sum(pair in f"{h.text} {h.anchor}".lower() for pair in pairs))
    return _listed("Nearest: ", list(map(_fragment, nlargest(NEAREST, rough, likeness))), room)


def list_top_keys(document: Document, room: int) -> str:
    """With their sizes. A key that holds nearly everything is followed by its own."""
    labels = labels_of(document)
    names, parent = [], None
    while members := [n for n, unit in enumerate(labels.units) if unit.parent == parent and unit.kind == "value"]:
        sizes = {number: end - start for number in members for start, end in [labels.span(number)]}
        for number in sorted(nlargest(room // 30, members, sizes.__getitem__)):
            pointer = pointer_to(labels.units[above].name for above in labels.chain(number))
            names.append(f"#{inside_brackets(one_line(pointer, 100))} ({sizes[number]:,})")
        if len(members) > room // 30:
            names.append(f"{len(members) - room // 30:,} smaller ones")
        if sizes[parent := max(members, key=sizes.__getitem__)] < len(labels.view.text) * 0.9:
            break
    return _listed("Top keys, with their sizes in characters: ", names, room)


def _fragment(heading: Heading) -> str:
    """With the heading's words, if the anchor has none of them."""
    anchor = heading.anchor.lower()
    words = re.findall(r"[^\W\d_]{3,}|\d+\.\d[\d.]*", heading.text.lower())
    is_telling = anchor in (slug(heading.text), heading.text.lower()) or anchor.startswith("/")
    is_telling = is_telling or (bool(words) and sum(word in anchor for word in words) * 2 >= len(words))
    said = f"#{heading.anchor}" if is_telling else f"#{heading.anchor} ({one_line(heading.text, 50)})"
    return inside_brackets(one_line(said))


def _listed(label: str, names: Sequence[str], room: int) -> str:
    if len(whole := label + ", ".join(names)) <= room:
        return whole if names else ""
    count, length = 0, len(label) + 1
    while (length := length + len(names[count]) + 2 if count < len(names) else room + 1) <= room:
        count += 1
    return label + ", ".join([*names[:count], "…"]) if count else ""
