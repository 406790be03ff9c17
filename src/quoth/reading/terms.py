"""A query's terms, and where each occurs.

There is no index: scanning for a term's first letters runs at C's speed, while indexing every word would not.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice
from os.path import commonprefix
from typing import Literal

from quoth.reading.folding import Folded, fold, without_marks
from quoth.reading.language import FORMS, SYNONYMS, stemmer, stop_words

# A pasted error or a customer's whole message has more, of which the rarest are the telling ones.
MAX_TERMS = 40
MAX_QUERY_CHARS = 20_000
RARITY_SAMPLE_CHARS = 200_000
# A word found this often in one text says nothing more by being found again.
MAX_OCCURRENCES = 20_000
# How much a relative counts: "infectious" for "infection".
RELATED = 0.6
SYNONYM = 0.5
PART = 0.4
_RELATED_LETTERS = 5
_LONGEST_WORD = 40

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])"
TOKEN = re.compile(rf"(?P<unspaced>[{_UNSPACED}]+)|(?:(?<!\S)--?)?{_LETTER}+(?:(?:[-_./]+|::){_LETTER}+)*(?:\+\+|#)?")
_WORD = re.compile(f"{_LETTER}+")
_JOINED = re.compile(r"(?:[^\W_]|\\)_")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    kind: Literal["word", "exact", "letters"]
    """A word in any inflection; an identifier, option or version as a whole; or a run from a script without spaces."""
    weight: float = 1
    part_of: str = ""


def terms_of(query: str, language: str) -> list[Term]:
    """In the query's order, each once."""
    terms = list(_terms(without_marks(query[:MAX_QUERY_CHARS])))
    small = stop_words(language)
    telling = [term for term in terms if term.kind != "word" or term.text not in small]
    return list(dict.fromkeys(telling or terms))


def _terms(query: str) -> Iterator[Term]:
    for token in TOKEN.finditer(query):
        if token["unspaced"]:
            run = fold(token[0])
            yield from (Term(run[at : at + 2], "letters") for at in range(max(1, len(run) - 1)))
            yield from (Term(letter, "letters", 0.4) for letter in run if letter >= "\u3400" and len(run) > 1)
            continue
        parts = [fold(part) for word in _WORD.findall(token[0]) for part in _HUMP.split(word)]
        whole = fold(token[0])
        if parts == [whole]:
            yield Term(whole, "word")
            continue
        yield Term(whole, "exact")
        identifier = whole if "_" in whole or whole.isalnum() else ""  # not a pair such as "read-only"
        # The digits of a version say nothing alone.
        yield from (Term(part, "word", 0.6, identifier) for part in parts if len(part) > 1 and not part.isdigit())


class Finder:
    def __init__(self, language: str) -> None:
        self._stemmers: list[Callable[[str], str]] = [stemmer(name) for name in {language, "english"}]

    def find(self, term: Term, folded: Folded) -> Iterator[tuple[int, float]]:
        """Each occurrence's offset, and how good a match it is."""
        if term.kind == "word":
            for form, strength in self._forms(term.text).items():
                yield from self._inflections(form, folded, strength)
            if numbered := re.fullmatch(r"([a-z]{2,})(\d+)", term.text):  # utf8 is also written utf-8.
                yield from self.find(Term("-".join(numbered.groups()), "exact"), folded)
            return
        for match in islice(re.finditer(_pattern(term), folded.text), MAX_OCCURRENCES):
            if term.kind == "letters" or _begins_word(folded, match.start()):
                # work_mem is only a part of maintenance_work_mem.
                yield (
                    match.start(),
                    PART if _JOINED.fullmatch(folded.text, max(0, match.start() - 2), match.start()) else 1,
                )

    def rarity(self, term: Term, folded: Folded) -> int:
        """A quick guess at how often it occurs, for choosing among too many terms."""
        start = term.text[:_RELATED_LETTERS] if term.kind == "word" and term.text.isalpha() else term.text
        return folded.text.count(start, 0, RARITY_SAMPLE_CHARS) or RARITY_SAMPLE_CHARS

    def respelled(self, term: Term, folded: Folded) -> Term:
        """For a word that occurs nowhere: the page's own word, if the query has only a slip of it."""
        if term.kind != "word" or len(term.text) < _RELATED_LETTERS + 1 or not term.text.isalpha():
            return term
        similar = re.finditer(rf"{term.text[:3]}\w{{2,30}}", folded.text)
        words = {match[0] for match in islice(similar, MAX_OCCURRENCES)}
        return next((replace(term, text=word) for word in get_close_matches(term.text, words, 1, 0.85)), term)

    def _forms(self, word: str) -> dict[str, float]:
        roots = (
            word,
            word.removesuffix("s"),
            word.removesuffix("ed"),
            word.removesuffix("d"),
            word.removesuffix("ing"),
        )
        forms = {form: SYNONYM for root in roots for form in SYNONYMS.get(root, ()) if form not in roots}
        forms |= {form: 0.8 for root in roots[:2] for form in FORMS.get(root, ()) if form not in roots}
        return forms | {word: 1}

    def _inflections(self, word: str, folded: Folded, strength: float) -> Iterator[tuple[int, float]]:
        stems = [stem(word) for stem in self._stemmers]
        shared = commonprefix([word, *stems]) or word
        prefix = (shared[:-1] if len(shared) > 3 and shared[-1] in "eiy" else shared)[: _RELATED_LETTERS + 1]
        pattern = ("[\u0300-\u036f]*" if folded.has_marks else "").join(map(re.escape, prefix))
        known: dict[str, float] = {}
        original = folded.original
        for match in islice(re.finditer(pattern, folded.text), MAX_OCCURRENCES):
            start, end = match.span()
            if start and original[start - 1] != " " and not _begins_word(folded, start):
                continue
            rest = _WORD.match(original, end, end + _LONGEST_WORD)
            written = original[start : rest.end() if rest else end]
            if written not in known:
                # `TaskGroup` holds "task" too.
                readings = {fold(without_marks(form)) for form in (written, _HUMP.split(written)[0])}
                known[written] = max(self._likeness(reading, word, stems) for reading in readings)
            if known[written]:
                yield start, known[written] * strength

    def _likeness(self, found: str, word: str, stems: list[str]) -> float:
        if found == word:
            return 1
        if word[-1].isdigit():
            return 0
        if any(stem(found) == wanted for stem, wanted in zip(self._stemmers, stems, strict=True)):
            return 0.9
        shared = len(commonprefix([found, word]))
        return RELATED if shared >= _RELATED_LETTERS and shared >= min(len(found), len(word)) - 3 else 0


def _pattern(term: Term) -> str:
    if term.kind == "letters":
        return re.escape(term.text)
    # max_retries is also max\_retries in Markdown, and maxRetries in another language. 3.1 is not 3.11.
    spelled = re.sub(r"(?<=[^\W_])(?:_|\\-)(?=[^\W_])", lambda _: r"(?:\\?_|[- ])?", re.escape(term.text))
    return spelled + (r"(?!\d)" if term.text[-1].isdigit() else "s?(?![a-z0-9])")


def _begins_word(folded: Folded, offset: int) -> bool:
    text = folded.original
    if not offset or not _WORD.match(text, offset - 1, offset):
        return not (text[offset].isdigit() and re.fullmatch(r"\d\.", text[max(0, offset - 2) : offset]))
    return _HUMP.match(text, offset) is not None or (text[offset].isdigit() and text[offset - 1] in "vV")
