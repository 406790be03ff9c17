"""The units that a query names: a version, a section, a function, an endpoint."""

import re
from heapq import nlargest
from typing import NamedTuple

from quoth.reading.folding import fold
from quoth.reading.labels import LED_IN
from quoth.reading.language import UNIT_WORDS, stemmer, stop_words
from quoth.reading.matches import Lookup, joined
from quoth.reading.terms import TOKEN

# A label that more units share, such as "Parameters", names none of them. Overloads of a function are fewer.
MAX_NAMED = 4
# Of the query, what the labels must have for it to ask for nothing else.
ALL_ASKED = 0.8
_EXAMINED = 40
_SAME_WORD = 0.8
# Longer labels are sentences, which mention things rather than name them.
_NAME_WORDS = 8
_IDENTIFIER = re.compile(r"^-|[_/+#]|::|\w\.\w|^[^-]+$")
_DECORATION = re.compile(r"^(?:[A-Z]\.)?[\d.]+\.?\s+(?=[^\W\d])|\d{4}-\d\d-\d\d|(?<=\S) ?\(.*|[=<][^\s,]*")


class Named(NamedTuple):
    units: tuple[int, ...] = ()
    is_all_asked: bool = False
    """Whether the query asks for them and nothing else, rather than about something in them."""
    is_identifier: bool = False


def named_units(lookup: Lookup, source: int = 0) -> Named:
    """In the document with the index `source`."""
    matches = lookup.matches[source]
    labels = matches.passages.labels
    subject = {at: lookup.rarities[at] for at, term in enumerate(lookup.terms) if term.text not in UNIT_WORDS}
    subject = subject or dict(enumerate(lookup.rarities))
    title = {term: 1.0 for term, in_title in enumerate(matches.in_title) if in_title}

    def share(*units: int) -> float:
        found = joined(*(matches.in_label.get(unit, {}) for unit in units), title if len(units) > 1 else {})
        return sum(subject.get(term, 0) for term in found if found[term] >= _SAME_WORD) / sum(subject.values())

    stem, small = stemmer(lookup.language), stop_words(lookup.language)
    identifiers = {t.text for t in lookup.terms if t.kind == "exact" and _IDENTIFIER.search(t.text)}
    identifiers |= {re.sub(r"^v(?=\d)|^-+", "", name) for name in identifiers}
    stems = {stem(term.text) for term in lookup.terms}
    fits: dict[int, tuple[float, bool, float]] = {}
    for number in nlargest(_EXAMINED, matches.in_label, lambda n: (share(n), -len(range(*labels.label_span(n))))):
        unit = labels.units[number]
        if (
            unit.kind in LED_IN
            or labels.view.blocks[unit.start].dropped
            or labels.is_title(number)
            or not share(number)
        ):
            continue
        words = [fold(token[0]) for token in TOKEN.finditer(_DECORATION.sub("", labels.text(number)))]
        words = [word for word in words if word not in small]
        if not words or len(words) > _NAME_WORDS:
            continue
        is_identifier = any(not identifiers.isdisjoint(_spellings(word)) for word in words)
        is_matched = [any(stem(s) in stems or s in identifiers for s in _spellings(word)) for word in words]
        counted = [is_so for word, is_so in zip(words, is_matched, strict=True) if is_so or word not in UNIT_WORDS]
        of_label, of_query = sum(counted) / max(1, len(counted)), share(number, *labels.chain(number))
        if is_identifier or (of_label == 1 and of_query >= 0.5) or (of_label >= 0.5 and share(number) > 0.99):
            fits[number] = (round(of_query, 2), is_identifier, of_label)
    if not fits:
        return Named()
    best = max(fits.values())
    tied = {number for number, fit in fits.items() if fit == best}
    units = sorted(number for number in tied if tied.isdisjoint(labels.chain(number)[:-1]))
    return Named(tuple(units), best[0] >= ALL_ASKED, best[1]) if len(units) <= MAX_NAMED else Named()


def _spellings(word: str) -> set[str]:
    """`asyncio.Task.cancel` is also called `Task.cancel` and `cancel`; `v2.1` is `2.1`; `--force` is `force`."""
    bare = re.sub(r"^v(?=\d)|^-+", "", word)
    qualifiers = () if bare[:1].isdigit() else re.finditer(r"\.|::", bare)
    return {word, bare, *(bare[qualifier.end() :] for qualifier in qualifiers)}
