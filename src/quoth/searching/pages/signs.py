"""Classifies a page that has no hits: a wall, a rate limit, or "no results"."""

import re

from turbohtml import Document

from quoth import wall_signs
from quoth.net.messages import Response
from quoth.searching.outcome import Outcome, State, rate_limited
from quoth.searching.query import Query

_NO_RESULTS = re.compile(
    r"did(?: not|n['’]t) match any|\bno (?:more )?results|no pages found|(?:not|n['’]t) find (?:any )?results"
    r"|not many great matches|too few matches|(?<![\d,.])0 results|nothing (?:was )?found"
    r"|未找到相关结果|没有找到|没有与此相关的结果|ничего не (?:нашли|найдено|нашлось)"
    r"|keine (?:\w+ )?ergebnisse|aucun (?:résultat|document)|no se (?:han )?encontr\w+ resultados"
)
# An ordinary page may ask for scripts too, but has much else to say.
_SHELL_CHARACTERS = 400


def wall_on(tree: Document, response: Response, query: Query) -> Outcome | None:
    place = response.url.host + response.url.path
    if re.search(wall_signs.CHALLENGE_HINT_PLACE, place):
        return _blocked("a bot challenge")
    if re.search(wall_signs.CONSENT_PLACE, place):
        return _blocked("a consent page")
    text = _without_query(" ".join(tree.strings), query)
    titles = [_without_query(title.text, query) for title in tree.select("title, h1, h2")]
    has_widget = bool(tree.select_one(f"{wall_signs.CHALLENGE_WIDGET}, {wall_signs.CHALLENGE_HINT_MARKUP}"))
    has_wording = any(re.search(sign, text) for sign in (wall_signs.CHALLENGE_TEXT, wall_signs.CHALLENGE_HINT_TEXT))
    if _NO_RESULTS.search(text) and not (has_widget and has_wording):  # an empty page may hold a hidden dialog
        return None
    if (
        has_widget
        or has_wording
        or _any_is(titles, wall_signs.CHALLENGE_TITLE, wall_signs.AMBIGUOUS_TITLE)
        or any(
            re.search(mark, response.body) for mark in (*wall_signs.VENDORS.values(), wall_signs.CHALLENGE_HINT_SOURCE)
        )
    ):
        return _blocked("a bot challenge")
    if tree.select_one(wall_signs.CONSENT_FORM) or _any_is(titles, wall_signs.CONSENT_TITLE):
        return _blocked("a consent page")
    if re.search(wall_signs.RATE_LIMIT_TEXT, text):
        return rate_limited()
    if len(text) < _SHELL_CHARACTERS and re.search(wall_signs.PLACEHOLDER, text):
        return _blocked("a demand for JavaScript")
    return None


def says_nothing_found(tree: Document, query: Query) -> bool:
    return bool(_NO_RESULTS.search(_without_query(" ".join(tree.strings), query)))


def _any_is(titles: list[str], *signs: str) -> bool:
    return any(re.fullmatch(sign, title) for sign in signs for title in titles)


def _without_query(text: str, query: Query) -> str:
    """The page repeats the query, which may be about anything."""
    return re.sub(rf"(?<!\w){re.escape(query.text.lower())}(?!\w)", " ", " ".join(text.lower().split()))


def _blocked(what: str) -> Outcome:
    return Outcome(State.BLOCKED, cause=f"answered with {what}")
