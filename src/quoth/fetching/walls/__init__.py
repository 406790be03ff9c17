"""Tells content from what stands in its place: a challenge, a login or consent wall, an empty shell. Pure.

Any of these signs also occurs on real pages (an article about captchas, a login box beside a thread), so each counts
only at the core of a page that says little else.
"""

import re
from dataclasses import dataclass

from quoth import wall_signs
from quoth.document import Document, join
from quoth.errors import Blocked, ConsentRequired, LoginRequired, NeedsJavaScript, QuothError, Unreadable
from quoth.fetching.walls import signs
from quoth.fetching.walls.short_page import ShortPage, prose_of, size_of, words_of
from quoth.net.messages import Response
from quoth.net.redirects import is_login
from quoth.net.url import Url

__all__ = ["CHALLENGE_STATUSES", "Verdict", "by_headers", "is_placeholder", "judge", "words_of"]

CHALLENGE_STATUSES = frozenset({400, 403, 405, 406, 429, 498, 503})

# Amounts of prose: a few words, a sentence or two, a paragraph, a few, and the wordiest wall or opening.
WORDS, SENTENCES, PARAGRAPH, PARAGRAPHS, MOST = 40, 160, 400, 1500, 4000


@dataclass(frozen=True, slots=True)
class Verdict:
    wall: QuothError | None = None
    shell: bool = False
    """Scripts seem to hold what the page has to say. With no `wall`, there is some text to fall back on."""
    note: str | None = None

    @property
    def wants_browser(self) -> bool:
        return self.shell or isinstance(self.wall, Blocked)


def by_headers(response: Response) -> Verdict | None:
    vendor = next((name for header, name in wall_signs.CHALLENGE_HEADERS.items() if header in response.headers), None)
    return Verdict(_blocked(response, vendor)) if vendor else None


def judge(response: Response, document: Document, asked: Url | None = None) -> Verdict:
    """`asked` is the URL that led to the response."""
    if document.format != "html" or len(document.markdown) > 3 * MOST:
        return Verdict()
    size = size_of(prose_of(document))
    if size > MOST:
        return Verdict()
    # A page with code explains a wall, rather than being one.
    if size > PARAGRAPHS or any(block.kind == "code" and not block.dropped for block in document.blocks):
        return Verdict(note=_paywall(response, document))
    page = ShortPage(response.body, document)
    asked = asked or response.url
    wall = _challenge(page, response) or _consent(page, response.url, asked) or _login(page, response.url, asked)
    return Verdict(wall) if wall else _shell(page, response.url) or Verdict(note=_paywall(response, document))


def is_placeholder(text: str) -> bool:
    return len(text) < PARAGRAPH and re.search(wall_signs.PLACEHOLDER, text) is not None


def _challenge(page: ShortPage, response: Response) -> Blocked | None:
    titled, hinted = page.is_named(wall_signs.CHALLENGE_TITLE), page.is_named(wall_signs.AMBIGUOUS_TITLE)
    # A captcha on a form that asks for more guards that form, not the page.
    guards_form = page.has(signs.FORM_FIELDS)
    worded = not guards_form and page.says(wall_signs.CHALLENGE_TEXT)
    widget = not guards_form and page.has(wall_signs.CHALLENGE_WIDGET)
    is_brief = page.size < PARAGRAPH and page.is_bare
    if titled or hinted or worded or is_brief or not response.ok:
        # A marker that the page shows as text is being talked about.
        shown = join(page.document.blocks).encode()
        for vendor, mark in wall_signs.VENDORS.items():
            if re.search(mark, page.body) and not re.search(mark, shown):
                return _blocked(response, vendor)
    named = titled or (hinted and (worded or widget or not response.ok))
    return _blocked(response, None) if named + worded + widget + is_brief >= 2 else None


def _blocked(response: Response, vendor: str | None) -> Blocked:
    by = f" ({vendor})" if vendor else ""
    return Blocked(f"{response.url.host} answered with a bot challenge{by}", "Use another source.")


def _consent(page: ShortPage, url: Url, asked: Url) -> ConsentRequired | None:
    if not page.says(wall_signs.CONSENT_WORDS):
        return None
    was_sent, was_asked = (re.search(wall_signs.CONSENT_PLACE, place.host + place.path) for place in (url, asked))
    paragraphs = [line for line in page.prose if len(line) > WORDS]
    about_it = sum(bool(re.search(wall_signs.CONSENT_WORDS, line)) for line in paragraphs)
    pitches = page.says(wall_signs.CONSENT_PITCH) and 2 * about_it >= len(paragraphs)
    # Beside an empty mount it is only a banner, and a browser will bring the rest.
    asks = page.asks_consent and not page.has_empty_mount and (pitches or page.is_named(wall_signs.CONSENT_TITLE))
    if asks or (was_sent and not was_asked):
        return ConsentRequired(f"{url.host} shows a cookie consent page instead of the content", "Use another source.")
    return None


def _login(page: ShortPage, url: Url, asked: Url) -> LoginRequired | None:
    named = page.is_named(signs.LOGIN_TITLE)
    sent = is_login(url) and not is_login(asked)
    demanded = page.says(signs.LOGIN_DEMAND)
    password = page.has(signs.PASSWORD_FIELD)
    other_way_in = (named or sent) and (page.has(signs.ACCOUNT_FIELD) or page.says(signs.SINGLE_SIGN_ON))
    found = named + sent + demanded + (password or other_way_in)
    if found >= 2 or (found and page.is_bare and page.size < (SENTENCES if password or demanded else WORDS)):
        return LoginRequired(f"{url.host} shows a login page instead of the content", "Use a public source.")
    return None


def _shell(page: ShortPage, url: Url) -> Verdict | None:
    said = size_of([line for line in page.prose if not re.search(wall_signs.PLACEHOLDER, line)])
    is_waiting = page.is_scripted and page.size < PARAGRAPH and page.says(wall_signs.PLACEHOLDER)
    is_mute = page.is_bare and said < 2 * WORDS
    if (page.is_scripted and not page.text) or (is_mute and (is_waiting or page.has_empty_mount)):
        return Verdict(NeedsJavaScript(f"{url.host} sent an empty page that needs JavaScript"), shell=True)
    if not page.text:
        return Verdict(Unreadable(f"The page at {url.host} has no text", "Use another source."))
    # A few words, not even a sentence, beside a script bundle.
    is_thin = page.has_bundle and len(page.text) < PARAGRAPH and page.size < 2 * WORDS and not _has_sentence(page)
    return Verdict(shell=True) if is_waiting or page.has_empty_mount or is_thin else None


def _has_sentence(page: ShortPage) -> bool:
    return any(line.endswith(tuple(".!?。")) for line in page.prose)


def _paywall(response: Response, document: Document) -> str | None:
    lines = "\n".join(block.text for block in document.blocks if len(block.text) < PARAGRAPH).lower()
    hinted = any(word in lines for word in ("subscri", "reading", "member", "abonn", "weiterlesen", "suscript"))
    if re.search(signs.PAYWALL_MARK, response.body) or (hinted and re.search(signs.PAYWALL_TEXT, lines)):
        return "The page is behind a paywall, so this may be only its opening."
    return None
