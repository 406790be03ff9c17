"""Tells results from decoys: the unrelated pages that an engine serves to a suspected bot. Pure."""

import math
import re
import unicodedata
from collections.abc import Sequence
from urllib.parse import unquote

from quoth.net.url import parse
from quoth.searching.query import Query
from quoth.searching.results import Hit

# A rare query gets a hit or two whose snippets may not show why. Decoys come by the page.
MIN_HITS = 3
# By chance, a decoy or two mention a word of the query.
MIN_RELATED_SHARE = 0.25
# Real results mention half of the terms between them, or so many of a long query's.
ENOUGH_TERMS = 3
# The start of a word stands for its inflections, in any language.
STEM_LETTERS = 5
# An engine corrects spelling, so a near word counts.
NEAR = 0.82

_OPERATOR = re.compile(r"(?<![^\s(])(?:-\S+|(?:site|filetype|ext|lang|before|after):\S+)", re.IGNORECASE)
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
_WORD = rf"([{_UNSPACED}]+)|([^\W_{_UNSPACED}]+)"
_COMMON = frozenset(
    """a about an and are as at be best but by can could did do does for from get has have how i if in into is it me my
    new no not of on or should than that the there this to top use vs was we what when where which who why will with
    would you your das de der des die el en es est et ist la le les los que un una und une was wie""".split()  # noqa: SIM905
)


def are_decoys(hits: Sequence[Hit], query: Query) -> bool:
    return len(hits) >= MIN_HITS and not are_related(hits, query)


def are_related(hits: Sequence[Hit], query: Query) -> bool:
    terms = _terms(query.text)
    if not terms or (len(terms) == 1 and len(terms[0]) <= 2 and terms[0].isascii()):
        return True  # nothing to go by: "yt" rightly finds YouTube
    if query.sites and all(query.admits(parse(hit.url).host) for hit in hits):
        return True  # the engine has read the query
    texts = [_folded(f"{hit.title} {hit.snippet} {unquote(hit.url.partition('//')[2])}") for hit in hits]
    # A query in two scripts may rightly find pages in only one of them.
    scripts = ([term for term in terms if term.isascii()], [term for term in terms if not term.isascii()])
    return any(
        _cover([mentioned(group, text) for text in texts], group)
        for mentioned in (_exact_terms, _near_terms)
        for group in filter(None, scripts)
    )


def _cover(mentions: list[set[str]], terms: list[str]) -> bool:
    """`mentions` has the terms that each hit mentions."""
    if sum(map(bool, mentions)) < MIN_RELATED_SHARE * len(mentions):
        return False
    if len(terms) < 3 or not terms[0].isascii():
        return True
    # Some decoys answer one word alone, and any page has a common word or two of a long query.
    enough = min(math.ceil(len(terms) / 2), ENOUGH_TERMS)
    return len(set().union(*mentions)) >= enough and any(len(mention) > 1 for mention in mentions)


def _terms(text: str) -> list[str]:
    terms = []
    for unspaced, word in re.findall(_WORD, _folded(_OPERATOR.sub(" ", text))):
        if unspaced:
            terms += [unspaced[start : start + 2] for start in range(max(1, len(unspaced) - 1))]
        elif len(word) > 1 and word not in _COMMON:
            terms.append(word)
    return list(dict.fromkeys(terms))


def _is_in(term: str, text: str) -> bool:
    if len(term) >= STEM_LETTERS or not term.isascii():
        return term[:STEM_LETTERS] in text
    return bool(re.search(rf"(?<![a-z]){term}", text))  # a short word hides in many longer ones


def _exact_terms(terms: list[str], text: str) -> set[str]:
    return {term for term in terms if _is_in(term, text)}


def _near_terms(terms: list[str], text: str) -> set[str]:
    from difflib import get_close_matches

    words = set(re.findall(r"\w+", text))
    return {term for term in terms if _is_in(term, text) or (len(term) > 4 and get_close_matches(term, words, 1, NEAR))}


def _folded(text: str) -> str:
    """Without case or accents."""
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold())))
