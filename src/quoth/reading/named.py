"""The units that a query names: a version, a section, a function, an endpoint."""

import re
from heapq import nlargest
from typing import NamedTuple

from quoth.reading.anchors import find_span
from quoth.reading.folding import fold
from quoth.reading.labels import LED_IN
from quoth.reading.language import UNIT_WORDS, asks_for_fact, stemmer, stop_words
from quoth.reading.matches import Lookup, joined
from quoth.reading.own_lines import inside_brackets
from quoth.reading.terms import TOKEN
from quoth.reading.view import Span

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
    units: tuple[tuple[str, Span], ...] = ()
    """The name of each, and where it lies."""
    is_all_asked: bool = False
    """Whether the query asks for them and nothing else, rather than about something in them."""
    is_identifier: bool = False


def named_units(lookup: Lookup, source: int = 0) -> Named:
    """In the document with the index `source`."""
    matches = lookup.matches[source]
    labels = matches.passages.labels
    # In capitals, such a word is a name: the POST of an endpoint.
    asking = UNIT_WORDS - {word.lower() for word in lookup.query.split() if word.isupper() and word != "API"}
    subject = {at: lookup.rarities[at] for at, term in enumerate(lookup.terms) if term.text not in asking}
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
        if unit.kind == "entry" and matches.passages.is_menu(matches.passages.first_of(unit.start)):
            continue
        words = [fold(token[0]) for token in TOKEN.finditer(_DECORATION.sub("", labels.text(number)))]
        words = [word for word in words if word not in small]
        if not words or len(words) > _NAME_WORDS:
            continue
        is_identifier = any(not identifiers.isdisjoint(_spellings(word)) for word in words)
        is_matched = [any(stem(s) in stems or s in identifiers for s in _spellings(word)) for word in words]
        counted = [is_so for word, is_so in zip(words, is_matched, strict=True) if is_so or word not in asking]
        of_label, of_query = sum(counted) / max(1, len(counted)), share(number, *labels.chain(number))
        if (
            unit.kind == "entry"
            and is_matched[0]
            and of_query >= ALL_ASKED
            and labels.view.blocks[unit.start].text[:1] in "`*"
        ):
            of_label = max(of_label, 0.5)  # A signature opens with its name.
        if is_identifier or (of_label == 1 and of_query >= 0.5) or (of_label >= 0.5 and share(number) > 0.99):
            fits[number] = (round(of_query, 3), is_identifier, of_label)
    if not fits:
        return _unmarked(lookup, source)
    best = max(fits.values())
    tied = {number for number, fit in fits.items() if fit == best}
    units = sorted(number for number in tied if tied.isdisjoint(labels.chain(number)[:-1]))
    if len(units) > MAX_NAMED:
        return Named()
    # "How many episodes" asks for a fact, however well it fits a heading.
    is_all_asked = best[0] >= ALL_ASKED and (best[1] or not asks_for_fact(fold(lookup.query)))
    return Named(tuple((labels.name(unit), labels.span(unit)) for unit in units), is_all_asked, best[1])


def _unmarked(lookup: Lookup, source: int) -> Named:
    """For a query of one name, what the page has under it without making it a unit.

    That is the text at an anchor of that name, or from a line that is a version's title up to the next such line.
    """
    matches = lookup.matches[source]
    view, searched = matches.passages.view, matches.within
    terms = zip(lookup.terms, matches.in_title, strict=True)
    names = [term.text for term, in_title in terms if term.weight == 1 and not in_title and term.text not in UNIT_WORDS]
    if len(names) != 1:
        return Named()
    name, span = names[0], None
    if re.fullmatch(r"v?\d+(?:\.\d+)+", name):
        title = rf"(?m)^([*\[]*(?:[A-Za-z]+ ){{0,2}}v?){re.escape(name.removeprefix('v'))}(?![.\w]).{{0,40}}(?<!\.)$"
        if (line := re.search(title, view.text)) and (
            len(titles := [*re.finditer(rf"(?m)^{re.escape(line[1])}\d+\.\d.{{0,50}}$", view.text)]) > 1
        ):
            span = (
                line.start(),
                next((other.start() for other in titles if other.start() > line.start()), len(view.text)),
            )
    elif any(name == anchor.lower() for block in view.blocks if not block.dropped for anchor in block.anchors):
        span = find_span(matches.passages.document, name)
    if not span or (first := matches.passages.at(span[0])) not in searched or matches.passages.is_menu(first):
        return Named()
    end = span[0] + len(view.text[slice(*span)].rstrip())
    return Named(((inside_brackets(name), (span[0], end)),), is_all_asked=True, is_identifier=True)


def _spellings(word: str) -> set[str]:
    """`asyncio.Task.cancel` is also called `Task.cancel` and `cancel`; `v2.1` is `2.1`; `--force` is `force`."""
    bare = re.sub(r"^v(?=\d)|^-+", "", word)
    qualifiers = () if bare[:1].isdigit() else re.finditer(r"\.|::", bare)
    return {word, bare, *(bare[qualifier.end() :] for qualifier in qualifiers)}
