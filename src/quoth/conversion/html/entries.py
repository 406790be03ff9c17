"""Finds the entries of a page by their shape: a term and its description, however they are marked up."""

from quoth.conversion.html.layout import Layout, Piece
from quoth.conversion.units import MAX_LABEL, Extent

# An entry can have several names, each on a line of its own.
MAX_TERMS = 6

_TAGS = frozenset({"dt", "dd", "summary", "details", "blockquote"})


def find_entries(layout: Layout) -> list[Extent]:
    """In the order in which they end."""
    pieces = layout.pieces
    found: dict[int, Extent] = {}  # By where each ends.
    entries: list[Extent] = []
    terms: dict[int, int] = {}  # Where a run of terms begins, by where it ends.
    summaries: dict[int, int] = {}
    bodies = set()
    for tag, names, start, end in layout.regions:
        if tag not in _TAGS and "indent" not in names:
            continue
        label = None
        if tag == "dt":
            terms[end] = terms.get(start, start)
        elif tag == "summary":
            summaries[start] = end
        elif tag == "details" and summaries.get(start, end) < end:
            entries.append(Extent("entry", start, summaries[start], end))
        elif tag == "dd" and start in terms:
            label = terms.pop(start)
        elif (tag in ("dd", "blockquote") or "indent" in names) and start in found:
            entries.append(found.pop(start)._replace(end=end))  # It goes on from the description before it.
            found[end] = entries[-1]
        elif (tag in ("dd", "blockquote") or "indent" in names) and start and start not in bodies:
            label = _terms_before(pieces, start, found, is_quote=tag == "blockquote")
        if label is not None:
            entries.append(Extent("entry", label, start, end))
            found[end] = entries[-1]
            bodies.add(start)
    # A description that was continued stands once, at its full length.
    longest = {(entry.start, entry.body): entry for entry in entries}
    return sorted([*longest.values(), *_after_rules(layout)], key=lambda entry: (entry.end, -entry.start))


def _terms_before(pieces: list[Piece], body: int, ended: dict[int, Extent], *, is_quote: bool) -> int | None:
    """Where the short lines begin that stand over an indented block."""
    start = body
    while start > max(body - MAX_TERMS, 0) and start not in ended and _is_term(pieces[start - 1]):
        mark = pieces[start].text[0]  # Further names open as the last one does: with a dash, in bold or as code.
        if start < body and (mark.isalnum() or pieces[start - 1].text[0] != mark):
            break
        start -= 1
    is_caption = is_quote and start < body and len(pieces[body - 1].plain.split()) > 8
    return None if start == body or is_caption else start


def _is_term(piece: Piece) -> bool:
    is_sentence = piece.plain.endswith((".", "。")) and piece.plain.count(" ") > 3 and not piece.plain.endswith("...")
    return piece.kind == "text" and len(piece.plain) + piece.tally.code <= MAX_LABEL and not is_sentence


def _after_rules(layout: Layout) -> list[Extent]:
    """A short bold line, or one of code, after a rule. Its entry ends at the next rule or heading."""
    pieces, starts = layout.pieces, sorted(layout.after_rule)
    entries = []
    for start, following in zip(starts, [*starts[1:], len(pieces)], strict=False):
        if start + 1 < following and _is_term(pieces[start]) and pieces[start].text.startswith(("**", "`")):
            end = next((index for index in range(start + 1, following) if pieces[index].level), following)
            entries.append(Extent("entry", start, start + 1, end))
    return [entry for entry in entries if entry.end > entry.body]
