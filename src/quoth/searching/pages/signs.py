"""What a page without results says of itself."""

import re

from turbohtml import Document

from quoth.net.url import Url
from quoth.searching.query import Query
from quoth.searching.reply import Reply, State

_CHALLENGE_ADDRESS = re.compile(r"captcha|/sorry/|^wappass\.|/anomaly|/challenge|/turing/")
_CONSENT_ADDRESS = re.compile(r"^(?:consent|guce)\.")
_CHALLENGE_PARTS = (
    "[class*=captcha i], [id*=captcha i], form[action*=captcha i], iframe[src*=captcha i], [data-sitekey], "
    "[id*=turnstile], [class*=turnstile], #challenge-form, form[action*=anomaly], altcha-widget, #anubis_challenge"
)
_CONSENT_PARTS = "form[action*='//consent.'], form[class*=consent]"
_CHALLENGE_WORDS = re.compile(
    r"captcha|not a (?:ro)?bot|are you a (?:ro)?bot|(?:you are|you['’]re|made by) (?:a )?human|unusual traffic"
    r"|automated (?:quer|request|traffic)|(?:solve|complete) the (?:following )?challenge|proof.of.work"
    r"|(?:verifying|checking) your (?:request|browser|connection)|verification required|just a moment|access denied"
    r"|安全验证|验证码|не робот"
)
_CONSENT_WORDS = re.compile(r"before you continue|bevor sie zu|avant d['’]accéder|antes de ir a")
_RATE_WORDS = re.compile(r"too many requests|rate.limit")
_SCRIPT_WORDS = re.compile(r"(?:enable|turn on) javascript|not redirected within|enablejs")
_NOTHING_WORDS = re.compile(
    r"did(?: not|n['’]t) match any|\bno (?:more )?results|no pages found|(?:not|n['’]t) find (?:any )?results"
    r"|not many great matches|too few matches|(?<![\d,.])0 results|nothing (?:was )?found"
    r"|未找到相关结果|没有找到|没有与此相关的结果|ничего не (?:нашли|найдено|нашлось)"
    r"|keine (?:\w+ )?ergebnisse|aucun (?:résultat|document)|no se (?:han )?encontr\w+ resultados"
)
# An ordinary page may ask for scripts too, but has much else to say.
_SHELL_CHARACTERS = 400


def wall_on(tree: Document, url: Url, query: Query) -> Reply | None:
    text, address = _own_words(tree, query), f"{url.host}{url.path}"
    if _CHALLENGE_ADDRESS.search(address):
        return _blocked("a bot challenge")
    if _CONSENT_ADDRESS.search(address):
        return _blocked("a consent page")
    marks = bool(tree.select_one(_CHALLENGE_PARTS)), bool(_CHALLENGE_WORDS.search(text))
    if _NOTHING_WORDS.search(text) and not all(marks):  # an empty page may hold a dormant dialog
        return None
    if any(marks):
        return _blocked("a bot challenge")
    if tree.select_one(_CONSENT_PARTS) or _CONSENT_WORDS.search(text):
        return _blocked("a consent page")
    if _RATE_WORDS.search(text):
        return Reply(State.RATE_LIMITED, detail="is limiting the rate of searches")
    if len(text) < _SHELL_CHARACTERS and _SCRIPT_WORDS.search(text):
        return _blocked("a demand for JavaScript")
    return None


def says_nothing_found(tree: Document, query: Query) -> bool:
    return bool(_NOTHING_WORDS.search(_own_words(tree, query)))


def _own_words(tree: Document, query: Query) -> str:
    """Without the query, which the page repeats and which may be about anything."""
    text = " ".join(" ".join(tree.strings).lower().split())
    return re.sub(rf"(?<!\w){re.escape(query.text.lower())}(?!\w)", " ", text)


def _blocked(what: str) -> Reply:
    return Reply(State.BLOCKED, detail=f"answered with {what}")
