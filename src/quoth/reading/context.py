"""What is shown with a passage, so that it can be understood: its label, the rest of its sentence, its code."""

from collections.abc import Iterator

from quoth.reading.labels import LED_IN
from quoth.reading.passages import Passages
from quoth.reading.view import Span

# A longer label is left to the marker, which shortens it.
LONGEST_LABEL = 500
# A passage with such a chance of being the answer brings all of its entry or list, up to a size.
LIKELY = 0.15
WHOLE_CHARS = 1500
# An example this short comes with any passage that leads into it.
SHORT_CODE_CHARS = 300
SMALL_TABLE_CHARS = 600


def with_context(passages: Passages, passage: int, chance: float, room: int) -> Iterator[list[Span]]:
    """Ways to show it, from the most to the least. None crosses a heading."""
    own = _block_around(passages, passage) or _sentence(passages, passage)
    labels = label_spans(passages, passage, with_opening=True)
    if chance >= LIKELY:
        for whole in _wholes(passages, passage):
            is_led_into = whole[0] <= passages.starts[passage] and _is_label(passages, passage)
            if whole[1] - whole[0] <= (room * 2 // 3 if is_led_into else min(WHOLE_CHARS, room // 2)):
                yield [*labels, whole, own]
    following = passages.at(own[1] - 1) + 1
    if shown := _led_into(passages, passage, following):
        is_code = passages.block(following).kind == "code"
        if shown[1] - shown[0] <= (room * 2 // 3 if chance >= LIKELY / 3 else SHORT_CODE_CHARS * is_code):
            yield [*labels, own, shown]
    yield [*labels, own]
    if own != passages.span(passage):
        yield [*labels, passages.span(passage)]
    if labels and chance >= LIKELY:  # The marker then names the entry.
        yield [passages.span(passage)]


def label_spans(passages: Passages, passage: int, *, with_opening: bool) -> list[Span]:
    """Its entry's label, perhaps with the sentence that says what the entry is; and the line that leads into its list.

    Headings, keys and the names of functions are in the marker instead.
    """
    labels = passages.labels
    spans: list[Span] = []
    for number in reversed(labels.around(passages.block_of[passage])):
        unit = labels.units[number]
        if unit.kind == "section" or passages.block(passage).header:
            break
        if unit.name or unit.body == unit.start:
            if with_opening and passages.block_of[passage] < unit.body < unit.end:  # A signature is not shown bare.
                spans.append(passages.span(passages.first_of(unit.body)))
            continue
        start, end = labels.label_span(number)
        if unit.kind in LED_IN:
            if not spans:
                spans.append(passages.span(passages.at(end - 1)))
            continue
        if end - start - passages.folded.original.count("  ", start, end) * 2 <= LONGEST_LABEL:
            spans.append((start, end))
            opening = passages.first_of(unit.body)
            if with_opening and unit.body < unit.end and passages.block(opening).kind != "heading":
                spans.append(passages.span(opening))
        if unit.kind != "note":
            break
    return [span for span in spans if passages.block(passages.at(span[0])).dropped <= passages.block(passage).dropped]


def _led_into(passages: Passages, passage: int, following: int) -> Span | None:
    """The code, list or table that begins right after a passage of prose."""
    if following >= len(passages) or passages.block(passage).kind != "text":
        return None
    index, block = passages.block_of[following], passages.block(following)
    if index == passages.block_of[passage] or block.dropped != passages.block(passage).dropped:
        return None
    if block.kind in ("code", "table"):
        return passages.view.starts[index], passages.view.end_of(index)
    labels = passages.labels
    lists = (n for n in labels.around(index) if labels.units[n].kind == "list" and labels.units[n].body == index)
    return next(map(labels.span, lists), None)


def _is_label(passages: Passages, passage: int) -> bool:
    units = (passages.labels.units[number] for number in passages.labels.around(passages.block_of[passage]))
    return any(unit.kind in LED_IN and passages.block_of[passage] < unit.body for unit in units)


def _wholes(passages: Passages, passage: int) -> list[Span]:
    """The two smallest units that it lies in within its section, the larger first."""
    labels, wholes = passages.labels, []
    for number in reversed(labels.around(passages.block_of[passage])):
        if labels.units[number].kind == "section":
            break
        wholes.append(labels.span(number))
    return wholes[1::-1]


def _block_around(passages: Passages, passage: int) -> Span | None:
    """Code, and a small table, are of little use in part."""
    kind, size = passages.block(passage).kind, len(passages.block(passage).text)
    if kind != "code" and not (kind == "table" and size <= SMALL_TABLE_CHARS):
        return None
    block = passages.block_of[passage]
    return passages.view.starts[block], passages.view.end_of(block)


def _sentence(passages: Passages, passage: int) -> Span:
    """With the rest of a sentence that runs on in another block."""

    def continues(later: int) -> bool:
        if not 0 < later < len(passages) or passages.block_of[later] == passages.block_of[later - 1]:
            return False
        before, after = passages.block(later - 1), passages.block(later)
        if (before.kind, before.dropped, "text") != ("text", after.dropped, after.kind) or after.opens:
            return False
        is_broken = before.text[-1:] not in ".!?。" and (after.text[:1].islower() or before.text[-1:] in ":,")
        is_signature = before.text[:1] == before.text[-1:] == "`" and after.text[:1].isalpha()
        return before.depth == after.depth and (is_broken or is_signature)

    first = last = passage
    while passage - first < 2 and continues(first):
        first -= 1
    while last - passage < 3 and continues(last + 1):
        last += 1
    return passages.starts[first], passages.ends[last]
