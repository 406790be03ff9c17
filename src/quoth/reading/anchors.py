"""The unit that a name in a fragment stands for, forgiving how the name is written and where the anchor was put."""

import re
from collections.abc import Iterator

from quoth.document import Document, Heading
from quoth.links import plain_text
from quoth.reading.labels import LED_IN, Labels, labels_of
from quoth.reading.view import Span, View, view_of

# An anchor on a wrapper lands on what stands above the heading: a few short lines, such as "Next" and "Up".
LEAD_BLOCKS = 3
LEAD_CHARS = 200

# Anchors that a generator numbers, for index entries and footnotes: they begin nothing.
_NUMBERED = re.compile(r"(?:index-|id-?|cite_ref-|fnref)\d")
# The signs that tell C from C++, and 1.6 from 16, stay.
_INSIGNIFICANT = re.compile(r"[^\w+#.]|_|(?<!\d)\.|\.(?!\d)")


def find_span(document: Document, name: str) -> Span | None:
    """In the whole visible page."""
    labels = labels_of(document)
    view = labels.view
    found = next(_blocks_named(document, labels, name), None)
    if found is None:
        return None
    end = _end(labels, found := _entry_start(labels, found), name)
    return view.starts[found], view.starts[end] if end < len(view.starts) else len(view.text)


def _blocks_named(document: Document, labels: Labels, name: str) -> Iterator[int]:
    """The surest first, and at each step the main content before what was dropped."""
    view = labels.view
    headings = _headings(view, view_of(document, False))
    yield from (index for index, heading in headings if heading.anchor == name and not view.blocks[index].dropped)
    anchored = [index for index, block in enumerate(view.blocks) if name in block.anchors]
    yield from sorted(anchored, key=lambda index: view.blocks[index].dropped)
    yield from (index for index, heading in headings if name in (heading.anchor, heading.text))
    yield from (unit.start for unit in labels.units if unit.name == name)
    if not (loose := _loose(name)):
        return
    yield from (index for index, heading in headings if loose == _loose(heading.text))
    yield from (index for index, block in enumerate(view.blocks) if loose in map(_loose, block.anchors))
    yield from (i for i, h in headings if loose in (_loose(h.text.lstrip("0123456789. ")), _loose(h.anchor)))
    words = r"[\W_]+".join(map(re.escape, re.split(r"[\s_-]+", re.sub(r"^[vV](?=\d)", "", name))))
    part = re.compile(rf"(?i)(?<![^\W_])(?<!\d\.)(?:v(?=\d))?{words}(?![\w+#]|[.-]\w)")
    holders = [index for index, heading in headings if part.search(heading.text) and not view.blocks[index].dropped]
    if not holders:
        entries = (number for number, unit in enumerate(labels.units) if unit.kind == "entry")
        holders = [labels.units[n].start for n in entries if part.search(labels.text(n).partition("(")[0][:100])]
    # A release's heading, and those under it that repeat its version, are one place.
    if holders and holders[-1] < _end(labels, holders[0], name):
        yield holders[0]


def _headings(view: View, main: View) -> list[tuple[int, Heading]]:
    """With the index of each in `view`. Repeated anchors are numbered as the main content's outline numbers them."""
    blocks = [(index, block) for index, block in enumerate(view.blocks) if block.kind == "heading"]
    kept = zip((index for index, block in blocks if not block.dropped), main.outline, strict=True)
    dropped = ((index, heading) for (index, block), heading in zip(blocks, view.outline, strict=True) if block.dropped)
    return [*kept, *dropped]


def _loose(name: str) -> str:
    return _INSIGNIFICANT.sub("", name.lower().removeprefix("user-content-"))


def _entry_start(labels: Labels, index: int) -> int:
    """An anchor on an entry's second name, or at the head of its description, is the entry's."""
    if labels.view.blocks[index].kind != "heading":
        for unit in map(labels.units.__getitem__, reversed(labels.around(index))):
            if unit.kind == "entry":
                return unit.start if index <= unit.body else index
    return index


def _end(labels: Labels, index: int, name: str) -> int:
    """The index of the first block after what begins at `index`."""
    blocks = labels.view.blocks
    units = (labels.units[number] for number in labels.around(index))
    if ends := [unit.end for unit in units if unit.start == index and unit.kind not in LED_IN]:
        return max(ends)
    for ahead in range(index + 1, min(index + 1 + LEAD_BLOCKS, len(blocks))):
        if not blocks[ahead - 1].dropped and len(plain_text(blocks[ahead - 1].text)) > LEAD_CHARS:
            break
        is_content = blocks[ahead].dropped <= blocks[index].dropped
        if is_content and (blocks[ahead].kind == "heading" or (blocks[index].dropped and blocks[ahead].opens)):
            return _end(labels, ahead, name)
    # With no unit to go by, it runs to the next anchor that is not of one of its members.
    has_body = False
    for following in range(index + 1, len(blocks)):
        block = blocks[following]
        names = [anchor for anchor in block.anchors if not _NUMBERED.match(anchor)]
        is_member = any(anchor.startswith(f"{name}.") for anchor in names)
        if block.kind == "heading" or (has_body and names and not is_member):
            return following
        has_body = has_body or not names
    return len(blocks)
