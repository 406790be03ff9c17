"""Which links may answer a query, judged by their words alone."""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from urllib.parse import quote, unquote

from quoth.action_links import is_action
from quoth.document import Document, one_line
from quoth.links import Link
from quoth.reading.folding import Folded
from quoth.reading.language import language_of
from quoth.reading.matches import Lookup
from quoth.reading.own_lines import inside_brackets
from quoth.reading.page import notice_of
from quoth.reading.ranking import Ranked
from quoth.reading.terms import MAX_TERMS, Finder, terms_of

MAX_RELATED = 5
MAX_LINKS = 5000
# A page answers if a passage of its content has this much of the query.
ANSWERED = 0.6
# Of the query, what a link must have to be named.
LEAST_SHARE = 0.25
# A word that no label has cannot tell labels apart, but a label without it is less likely to be the one.
ABSENT_WEIGHT = 0.3


def shares_of(labels: Sequence[str], query: str) -> list[float]:
    """From 0 to 1, how much of the query each label has. Words count by how rare they are among the labels."""
    folded = Folded("\n".join(labels))
    ends = list(accumulate(len(label) + 1 for label in labels))
    language = language_of(folded.text)
    finder, shares, total = Finder(language), [0.0] * len(labels), 0.0
    for term in terms_of(query, language)[:MAX_TERMS]:
        strengths: dict[int, float] = {}
        for offset, strength in finder.find(term, folded):
            label = bisect_right(ends, offset)
            strengths[label] = max(strength, strengths.get(label, 0))
        weight = term.weight * math.log(1 + (len(labels) + 1) / (len(strengths) + 1))
        total += weight if strengths else weight * ABSENT_WEIGHT
        for label, strength in strengths.items():
            shares[label] += weight * strength
    return [share / total for share in shares] if total else shares


def words_of_url(url: str) -> str:
    """Those of its last two steps, which name the page. The steps before them name the site."""
    steps = url.partition("://")[2].rstrip("/").split("/")[1:]
    return re.sub(r"\.\w{2,5}(?=$|[?#])|[/?#=&+]", " ", unquote("/".join(steps[-2:])))[-200:]


def related_links(document: Document, lookup: Lookup, ranked: Sequence[Ranked], room: int) -> list[Link]:
    """Best first, and no more than `links_notice` can name in `room`. None if the page itself answers."""
    passages = lookup.matches[0].passages
    if any(entry.completeness >= ANSWERED and not passages.is_menu(entry.passage) for entry in ranked):
        return []
    here = (document.url or "").partition("#")[0]
    links = [link for link in document.links[:MAX_LINKS] if link.url.startswith("http")]
    shares = shares_of([f"{link.text} {words_of_url(link.url)}" for link in links], lookup.query)
    least = max(LEAST_SHARE, max(shares, default=0) / 2)
    chosen: dict[str, Link] = {}
    for share, link in sorted(zip(shares, links, strict=True), key=lambda pair: -pair[0]):
        if share < least or len(chosen) == MAX_RELATED:
            break
        page = link.url.partition("#")[0]
        if page != here and not is_action(link) and len(links_notice([*chosen.values(), link])) < room:
            chosen.setdefault(page, link)
    return list(chosen.values())


def links_notice(links: Sequence[Link]) -> str:
    return notice_of(f"Links that may answer: {listed(links)}") if links else ""


def listed(links: Sequence[Link]) -> str:
    """For a notice, which neither a link's text nor its address can close."""
    names = (inside_brackets(one_line(link.text, 60)) if link.text != link.url else "" for link in links)
    urls = (quote(link.url, safe="%/:?#@!$&'()*+,;=~", errors="replace") for link in links)
    return " · ".join(f"{name} <{url}>".strip() for name, url in zip(names, urls, strict=True))
