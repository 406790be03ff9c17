"""What a page lacks of a query: some of its words, or its language."""

import re
from collections.abc import Sequence

from quoth.document import one_line
from quoth.reading.folding import fold, without_marks
from quoth.reading.language import ASKING_WORDS, UNIT_WORDS, WHOLE_PAGE_WORDS, language_name, stop_words
from quoth.reading.matches import Lookup
from quoth.reading.own_lines import inside_brackets
from quoth.reading.ranking import Ranked
from quoth.reading.terms import MAX_QUERY_CHARS, TOKEN, terms_of

MAX_LISTED = 8
# The share of the query that the best passage must have for the page to be on its subject.
WITHOUT_A_NAME = 0.6
OF_SHORT_QUERY = 0.45
OF_LONG_QUERY = 0.12
SHORT_QUERY = 3
# A word as long as this is on the page even if it is only inside a link's target or a longer name.
_DISTINCT_LETTERS = 5


def has_subject(query: str) -> bool:
    """`summarize this` and `what is this page about` have none."""
    words = {fold(token[0]) for token in TOKEN.finditer(query[:MAX_QUERY_CHARS])}
    telling = words - stop_words("english")
    is_about_page = not telling.isdisjoint(WHOLE_PAGE_WORDS) or not words.isdisjoint(("this", "it"))
    return not (is_about_page and ASKING_WORDS.issuperset(telling))


def is_off_subject(lookup: Lookup, ranked: Sequence[Ranked]) -> bool:
    """Whether the words that the page lacks are those that matter: a name, or most of a short query."""
    absent = {term.text for term, weight in zip(lookup.terms, lookup.weights, strict=True) if not weight}
    tokens = [token[0] for token in TOKEN.finditer(lookup.query[:MAX_QUERY_CHARS])]
    names = [token for at, token in enumerate(tokens) if re.search(r"[A-Z_\d]", token[0 if at else 1 :])]
    subject = [term for term in lookup.terms if term.weight == 1 and term.text not in UNIT_WORDS]
    completeness = max(entry.completeness for entry in ranked)
    if any(fold(name) in absent for name in names):
        return completeness < WITHOUT_A_NAME
    return completeness < (OF_SHORT_QUERY if len(subject) <= SHORT_QUERY else OF_LONG_QUERY)


def what_is_missing(lookup: Lookup, *, is_whole_page: bool) -> str:
    """In a sentence or two, or nothing."""
    matches = lookup.matches[0]
    passages, asked = matches.passages, {term.text for term in lookup.terms}
    tokens = {token[0]: token["unspaced"] for token in TOKEN.finditer(without_marks(lookup.query[:MAX_QUERY_CHARS]))}
    words, absent, text = 0, [], None
    for token, is_unspaced in tokens.items():
        terms = [term.text for term in terms_of(token, lookup.language) if term.weight == 1]
        if not terms or not asked.issuperset(terms) or terms[0] in ASKING_WORDS:
            continue
        words += 1
        if matches.present.isdisjoint(terms):
            if text is None:
                within = matches.within
                text = (
                    passages.view.text[passages.starts[within[0]] : passages.ends[within[-1]]].lower() if within else ""
                )
            if is_unspaced or len(token) < _DISTINCT_LETTERS or token.lower() not in text:
                meant = matches.respelled.get(terms[0])
                absent.append(one_line(token, 40) + (f" (read as {meant})" if meant else ""))
    if not absent:
        return ""
    listed = ", ".join([*absent[:MAX_LISTED], "…"] if len(absent) > MAX_LISTED else absent)
    said = inside_brackets(f"{'Not on this page' if is_whole_page else 'Not in this part'}: {listed}.")
    language = language_name(passages.folded.text) if len(absent) * 2 >= words else None
    # A few keywords show no language, and are most likely English.
    if language and language != (language_name(fold(lookup.query)) or "English"):
        return f"{said} The page seems to be in {language}: ask in its words."
    return said
