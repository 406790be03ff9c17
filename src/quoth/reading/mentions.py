"""Which of a query's words each of some short texts has. This is all that search needs of the term matcher."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quoth.reading.folding import Folded, fold, without_marks
from quoth.reading.language import language_of, stop_words
from quoth.reading.terms import TOKEN, Finder, Term, terms_of

# In a script without spaces, so many letters stand for a word: few where each is a syllable, more in an alphabet.
_SYLLABLES, _LETTERS = 2, 4
_FIRST_SYLLABIC = "\u3040"
_OTHER_ALPHABETS = re.compile("[\u0370-\u06ff]")
# The small words of Chinese, and the hiragana that join the words of Japanese.
_PARTICLES = re.compile(r"[为為]?(?:什[么麼]|甚麼)|怎[么麼][样樣]?|如何|哪[些个個里裡]?|[的是吗嗎呢了]|[\u3041-\u309f]")


class Mention(NamedTuple):
    text: str
    """A word as the query spells it, or one letter of a script without spaces."""
    start: int
    """Its offset in the query."""
    weight: float
    """1 for a word, and for a letter its share of one."""
    found_in: frozenset[int]
    """The indexes of the texts that have it, in any inflection."""


def mentions(query: str, texts: Sequence[str]) -> list[Mention]:
    """In the query's order, without its stop words."""
    sample = fold(" ".join((query, *texts)))
    # English is stemmed in any case, so in a mix it is the other language that needs finding.
    language = language_of(re.sub(r"\b[a-z]+\b", "", sample) if _OTHER_ALPHABETS.search(query) else sample)
    finder, folded = Finder(language), [Folded(text) for text in texts]

    def holders(term: Term) -> frozenset[int]:
        return frozenset(index for index, text in enumerate(folded) if any(finder.find(term, text)))

    found = []
    for start, token, terms in _tokens(query, language):
        if terms[0].kind == "letters":
            size = _SYLLABLES if token[0] >= _FIRST_SYLLABIC else _LETTERS
            runs = [
                holders(Term(fold(token[at : at + size]), "letters")) for at in range(max(1, len(token) - size + 1))
            ]
            # A letter after a number is its unit, as in 2026年.
            digit = query[start - 1 : start]
            as_unit = holders(Term(digit + token[0], "letters")) if digit.isdigit() else frozenset()
            for at, letter in enumerate(token):
                covering = runs[max(0, at - size + 1) : at + 1]
                found.append(Mention(letter, start + at, 1 / size, frozenset().union(*covering, () if at else as_unit)))
        elif len(token) > 1 and terms[0].text not in stop_words(language):
            # `TaskGroup` and `read-only` are there if they are there whole, or if all their parts are.
            whole, *parts = map(holders, terms)
            found.append(Mention(token, start, 1, (whole | frozenset.intersection(*parts)) if parts else whole))
    return found


def _tokens(query: str, language: str) -> Iterator[tuple[int, str, list[Term]]]:
    spaced = _PARTICLES.sub(lambda particle: " " * len(particle[0]), query)
    for token in TOKEN.finditer(spaced if TOKEN.search(spaced) else query):
        if terms := terms_of(without_marks(token[0]), language):
            yield token.start(), token[0], terms
