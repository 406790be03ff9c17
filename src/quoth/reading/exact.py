"""The page for a query in quotes: every place that has those very words."""

import re
from itertools import islice

from quoth.document import one_line
from quoth.reading.context import label_spans
from quoth.reading.excerpts import Excerpts
from quoth.reading.folding import fold
from quoth.reading.own_lines import inside_brackets
from quoth.reading.page import Page, notice_of
from quoth.reading.passages import Passages
from quoth.reading.scope import Scope
from quoth.reading.terms import MAX_OCCURRENCES
from quoth.reading.view import Span

MAX_PHRASE_CHARS = 1000
# Where whole passages do not all fit, each place gets so much on either side.
BRIEF_CHARS = 50
_QUOTED = re.compile(r'["“„«]([^"“”„«»]+)["”“»]')
# Markdown's marks may stand between any two letters of what a reader sees.
_MARKS = r"[*`\\\[]{0,6}"


def quoted_phrases(query: str) -> list[str]:
    return [phrase.strip()[:MAX_PHRASE_CHARS] for phrase in _QUOTED.findall(query)[:8] if phrase.strip()]


def exact_phrases(query: str) -> list[str]:
    """Those of a query that has nothing outside its quotes."""
    if re.fullmatch(r"\s*(?:(?:OR|or|,)\s*)*", _QUOTED.sub("", query)):
        return quoted_phrases(query)
    is_enclosed = query[0] == query[-1] == '"' and '" ' not in query[1:-1].replace('": ', "")
    return [query[1:-1][:MAX_PHRASE_CHARS]] if is_enclosed and query[1:-1].strip() else []


def places_of(phrases: list[str], passages: Passages, within: range) -> list[Span]:
    """In any case and spacing, and never as a part of a longer word."""
    if not within:
        return []
    text, places = passages.folded.text, []
    for phrase in map(fold, phrases):
        words = (_MARKS.join(map(re.escape, word)) for word in phrase.split())
        pattern = re.compile(r"[*`]*+\s[\s*`\\\[>]*?".join(words))
        for match in islice(
            pattern.finditer(text, passages.starts[within[0]], passages.ends[within[-1]]), MAX_OCCURRENCES
        ):
            start, end = match.span()
            if not _is_one_word(text[max(start - 1, 0) : start + 1], start) and not _is_one_word(
                text[end - 1 : end + 1], 1
            ):
                places.append((start, end))
    return sorted(places)


def _is_one_word(pair: str, has_two: int) -> bool:
    return bool(has_two) and len(pair) == 2 and pair.isalnum() and max(pair) < "\u0e00"


def named(phrases: list[str]) -> str:
    return inside_brackets(" or ".join(f'"{one_line(phrase, 60)}"' for phrase in phrases))


def every_place(
    frame: Page, scope: Scope, passages: Passages, phrases: list[str], places: list[Span], budget: int
) -> Page:
    count = f"{len(places):,}{' or more' if len(places) >= MAX_OCCURRENCES else ''} place{'s' * (len(places) > 1)}"
    found = f"Found {count} with {named(phrases)}{'' if scope.is_whole and not scope.is_part else ' in this part'}."
    is_brief = budget < 600

    def notice(shown: int) -> str:
        if shown == len(places):
            return (
                notice_of(f"Found {count}.")
                if is_brief
                else notice_of(found, "All are shown." if shown > 1 else "", scope.next_page)
            )
        start = passages.starts[passages.at(places[shown][0])]
        call = scope.call(start if scope.view.raw else passages.view.main_offset(start))
        if is_brief:
            return notice_of(f"Found {count}; more from {call}.")
        return notice_of(found, f"The first {shown} are shown. For the rest, repeat the query with {call}.")

    room = budget - frame.length_with(
        len(str(len(places))) * 2, max(notice(len(places) - 1), notice(len(places)), key=len)
    )
    for reach in (None, BRIEF_CHARS):
        excerpts = Excerpts(passages, " ".join(phrases), raw=scope.view.raw)
        shown = 0
        for place in places:
            if not excerpts.has(place) and not excerpts.add(_spans(passages, place, reach), room - len(excerpts.text)):
                break
            shown += 1
        if shown == len(places):
            break
    if not shown:
        excerpts.add_around(places[0][0], passages.span(passages.at(places[0][0])), room)
    return frame.showing(excerpts.text, notice(max(shown, 1)))


def _spans(passages: Passages, place: Span, reach: int | None) -> list[Span]:
    """Its passage and label; or with a `reach`, only its line or the nearest words, and the label is in the marker."""
    first = passages.at(place[0])
    start, end = passages.starts[first], passages.ends[passages.at(place[1] - 1)]
    if reach is None:
        entry = passages.entry_of(first)
        is_label = entry is not None and passages.block_of[first] < passages.labels.units[entry].body
        return [*label_spans(passages, first, with_opening=is_label), (start, end)]
    text, block = passages.view.text, passages.block(first)
    if block.kind != "text":
        start = max(start, text.rfind("\n", start, place[0]) + 1)
        end = found if (found := text.find("\n", place[1], end)) >= 0 else end
        if block.kind == "table" or block.header or end - start <= 4 * reach:
            return [(start, end)]
    if "](" in text[start:end]:  # A cut could fall inside a link.
        return [(start, end)]
    before, after = text.rfind(" ", start, max(start, place[0] - reach)), text.find(" ", place[1] + reach, end)
    return [(max(start, before + 1), after if after >= 0 else end)]
