"""Decoys: results for a part of the query, or for none of it, that an engine serves to a suspected bot. Pure.

True results can look the same, when the query has a typo or an abbreviation. So a page is only ever suspect, and a
second engine decides.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile
from urllib.parse import unquote

from quoth.reading.mentions import Mention, mentions
from quoth.searching.links import page_key
from quoth.searching.query import Query
from quoth.searching.results import Hit

# A rare query gets a hit or two whose snippets may not show why. Decoys come by the page.
MIN_HITS = 3
# A word counts as answered when this share of the hits has it. Any one page may have a word by chance.
MIN_SHARE = 0.15
# Beside a first word that most hits have, even so many may be chance: pages on one subject share their words.
RARE_SHARE = 0.3
# Decoys answer the first word, or a first phrase such as "New York".
MAX_DECOY_WORDS = 2
# When other engines have so many of a suspect page's hits, its other hits are true as well.
CONFIRMING_HITS = 3

_OPERATOR = re.compile(r"(?<![^\s(])(?:-\w\S*|(?i:filetype|ext|lang|before|after):\S+|(?i:in(?:title|url|text|body)):)")


def look_like_decoys(hits: Sequence[Hit], query: Query) -> bool:
    if len(hits) < MIN_HITS or not (words := _mentions(hits, query)):
        return False
    if len(words) == 1 and len(words[0].text) <= 2 and words[0].text.isascii():
        return False  # too little to go by: "yt" rightly finds YouTube
    answered = [word for word in words if len(word.found_in) >= MIN_SHARE * len(hits)]
    share = _weight(answered) / _weight(words)
    if share <= 1 / 3 or (share <= 1 / 2 and _weight(answered) <= MAX_DECOY_WORDS):
        return True
    return _answer_only_the_start(words, len(hits))


def _answer_only_the_start(words: list[Mention], hits: int) -> bool:
    """Whether most hits have the first word or two, and hardly any the others."""
    start = list(takewhile(lambda word: len(word.found_in) > hits / 2, words))
    others = words[len(start) :]
    if not start or _weight(others) < 1:
        return False
    most = max(len(word.found_in) for word in others)
    # In a script without spaces, one long word looks the same as a few short ones.
    if len(_spelled(start)) == 1 and _weight(start) <= 2 * MAX_DECOY_WORDS:
        return most <= RARE_SHARE * hits
    return _weight(start) <= MAX_DECOY_WORDS and not most


def are_related(hits: Sequence[Hit], query: Query) -> bool:
    """Whether the hits have anything to do with the query."""
    words = _mentions(hits, query)
    return not words or len(frozenset().union(*(word.found_in for word in words))) >= RARE_SHARE * len(hits)


def missing_words(hits: Sequence[Hit], query: Query, *, at_most: int = 0) -> list[str]:
    """The query's words that no hit has, or at most so many."""
    return _spelled(word for word in _mentions(hits, query) if len(word.found_in) <= at_most)


def suspect_sources(hits: Iterable[Hit], query: Query) -> frozenset[str]:
    """The engines, of those that the hits name, whose hits look like decoys."""
    return frozenset(source for source, own in _by_source(hits).items() if look_like_decoys(own, query))


def unconfirmed(hits: Sequence[Hit], suspects: frozenset[str]) -> set[Hashable]:
    """The pages that only a suspect engine gave."""
    pages = {source: {page_key(hit.url) for hit in own} for source, own in _by_source(hits).items()}
    votes = Counter(page for own in pages.values() for page in own)
    doubted: set[Hashable] = set()
    for source in suspects & pages.keys():
        alone = {page for page in pages[source] if votes[page] == 1}
        if len(pages[source] - alone) < CONFIRMING_HITS:
            doubted |= alone
    return doubted


def closest_hits(hits: Sequence[Hit], query: Query) -> list[Hit]:
    """Of several suspect engines' hits, those of the one that has the most of the query in each."""

    def coverage(own: list[Hit]) -> float:
        return sum(word.weight * len(word.found_in) for word in _mentions(own, query)) / len(own)

    return max(_by_source(hits).values(), key=coverage)


def _by_source(hits: Iterable[Hit]) -> dict[str, list[Hit]]:
    by_source = defaultdict(list)
    for hit in hits:
        for source in hit.engines:
            by_source[source].append(hit)
    return by_source


def _mentions(hits: Sequence[Hit], query: Query) -> list[Mention]:
    texts = [f"{hit.title} {hit.snippet} {unquote(hit.url.partition('//')[2])}" for hit in hits]
    return mentions(_OPERATOR.sub(" ", query.words), texts)


def _weight(words: Iterable[Mention]) -> float:
    return sum(word.weight for word in words)


def _spelled(words: Iterable[Mention]) -> list[str]:
    """With the letters of a script without spaces joined again."""
    spelled: list[str] = []
    end = -1
    for word in words:
        if word.start == end:
            spelled[-1] += word.text
        else:
            spelled.append(word.text)
        end = word.start + len(word.text)
    return list(dict.fromkeys(spelled))
