"""Tells content from what stands in its place: a challenge, a login or consent wall, an empty shell. Pure.

Any of these signs also occurs on real pages (an article about captchas, a login box beside a thread), so most count
only at the core of a page that says little else. A long page is a wall only by its address or its vendor's markup.
"""

import re
from urllib.parse import parse_qsl

import msgspec
from msgspec.structs import replace

from quoth import wall_signs
from quoth.document import Document, join
from quoth.errors import Blocked, ConsentRequired, LoginRequired, NeedsJavaScript, QuothError, Unreadable
from quoth.fetching.status import status_error
from quoth.fetching.walls import signs
from quoth.fetching.walls.short_page import ShortPage, prose_size, size_of, words_of
from quoth.net.messages import Response
from quoth.net.redirects import is_login
from quoth.net.url import Url
from quoth.settings import login_advice

__all__ = ["Verdict", "by_headers", "is_about_scripts", "is_placeholder", "judge", "says_not_found", "words_of"]

# Statuses with which a login or a consent page is served.
REFUSALS = frozenset({400, 401, 403, 405, 406, 429, 498, 503})
# A vendor's page with such a status says that the site behind it is down.
GATEWAY_ERRORS = frozenset({502, 504, *range(520, 531)})
HEAD_BYTES = 30_000
# Amounts of prose, in bytes.
FEW_WORDS, SENTENCES, PARAGRAPH, PARAGRAPHS, WORDIEST_WALL = 40, 160, 400, 1500, 4000


class Verdict(msgspec.Struct, frozen=True):
    wall: QuothError | None = None
    shell: bool = False
    """Scripts seem to hold what the page has to say. With no `wall`, there is some text to fall back on."""
    note: str | None = None
    frames: tuple[str, ...] = ()
    """The addresses of what the page embeds, if that is all it has."""

    @property
    def is_barrier(self) -> bool:
        """Whether the page was put in the way, rather than being empty or gone."""
        return isinstance(self.wall, Blocked | ConsentRequired | LoginRequired)

    @property
    def wants_browser(self) -> bool:
        return self.shell or isinstance(self.wall, Blocked)


def by_headers(response: Response) -> Verdict | None:
    vendor = next((name for header, name in wall_signs.CHALLENGE_HEADERS.items() if header in response.headers), None)
    return Verdict(_blocked(response, vendor)) if vendor else None


def judge(response: Response, document: Document, asked: Url | None = None) -> Verdict:
    """`asked` is the URL that led to the response. An error status always gives a `wall`."""
    if challenge := by_headers(response):
        return challenge
    if response.status in GATEWAY_ERRORS:
        return Verdict(status_error(response))
    verdict = _judge_page(response, document, asked or response.url)
    if response.ok or isinstance(verdict.wall, Blocked):
        return verdict
    if verdict.is_barrier and response.status in REFUSALS:
        return verdict
    is_app = response.status == 404 and verdict.shell and not says_not_found(document)
    return Verdict(status_error(response), shell=is_app and bool(verdict.wall))


def is_placeholder(text: str) -> bool:
    return len(text) < PARAGRAPH and re.search(wall_signs.PLACEHOLDER, text) is not None


def is_about_scripts(document: Document) -> bool:
    """Whether it is a short notice that names JavaScript, which has that name in every language."""
    return prose_size(document, WORDIEST_WALL) < 2 * PARAGRAPH and "javascript" in words_of(document.markdown).lower()


def says_not_found(document: Document) -> bool:
    text = f"{document.title or ''}\n{words_of(document.markdown)}"
    return prose_size(document, WORDIEST_WALL) < PARAGRAPH and re.search(signs.NOT_FOUND, text) is not None


def _judge_page(response: Response, document: Document, asked: Url) -> Verdict:
    if document.format != "html":
        return Verdict()
    size = prose_size(document, WORDIEST_WALL) if len(document.markdown) <= 3 * WORDIEST_WALL else WORDIEST_WALL + 1
    if wall := _wall_of_any_length(response, document, asked):
        return Verdict(wall)
    # What a frameset says itself is only for browsers that have no frames.
    if re.search(signs.FRAMESET, response.body[:HEAD_BYTES]) and (page := ShortPage(response.body, document)).has(
        "frameset"
    ):
        return Verdict(_no_text(response.url), frames=page.frames)
    if size > WORDIEST_WALL:
        return Verdict()
    # A page with code explains a wall, rather than being one.
    if size > PARAGRAPHS or any(block.kind == "code" and not block.dropped for block in document.blocks):
        return Verdict(note=_paywall(response, document))
    page = ShortPage(response.body, document)
    wall = _challenge(page, response) or _consent(page, response.url, asked) or _login(page, response.url, asked)
    if wall:
        return Verdict(wall)
    verdict = _shell(page, response.url) or Verdict(note=_paywall(response, document))
    if not (page.is_bare and page.size < 2 * FEW_WORDS and not page.has_empty_mount and page.frames):
        return verdict
    if page.is_blank and not verdict.wall:
        verdict = replace(verdict, wall=_no_text(response.url))
    return replace(verdict, frames=page.frames)


def _wall_of_any_length(response: Response, document: Document, asked: Url) -> QuothError | None:
    url, body = response.url, response.body
    is_titled = re.fullmatch(wall_signs.CHALLENGE_TITLE, document.title or "")
    if (is_titled or not response.ok) and (vendor := _vendor(body, document)):
        return _blocked(response, vendor)
    is_consent_host = re.match(wall_signs.CONSENT_HOST, url.host) is not None
    # Many pages only load a script from such a host, and are spared being parsed again.
    may_ask = is_consent_host or (b"//consent." in body and re.search(signs.CONSENT_ACTION, body))
    if (is_consent_host and url.host != asked.host) or (may_ask and ShortPage(body, document).is_consent_form):
        return _consent_required(url)
    if _leads_back(url, asked) and ShortPage(body, document).has(signs.PASSWORD_FIELD):
        return _login_required(url)
    return None


def _leads_back(url: Url, asked: Url) -> bool:
    """Whether a redirect has put the way back into the query, as in `/konto?next=/report`."""
    values = (value.partition("?")[0] for _, value in parse_qsl(url.query))
    return url.path != asked.path and any(value in (asked.path, asked.origin_href + asked.path) for value in values)


def _vendor(body: bytes, document: Document) -> str | None:
    """A mark that the page shows as text is being talked about."""
    shown = join(document.blocks).encode()
    marks = wall_signs.VENDORS.items()
    return next((name for name, mark in marks if re.search(mark, body) and not re.search(mark, shown)), None)


def _challenge(page: ShortPage, response: Response) -> Blocked | None:
    titled, hinted = page.is_named(wall_signs.CHALLENGE_TITLE), page.is_named(wall_signs.AMBIGUOUS_TITLE)
    # A captcha on a form that asks for more guards that form, not the page.
    guards_form = page.has(signs.FORM_FIELDS)
    worded = not guards_form and page.says(wall_signs.CHALLENGE_TEXT)
    widget = not guards_form and page.has(wall_signs.CHALLENGE_WIDGET)
    is_brief = page.size < PARAGRAPH and page.is_bare
    if (titled or hinted or worded or is_brief) and (vendor := _vendor(page.body, page.document)):
        return _blocked(response, vendor)
    if response.status in (404, 410):  # Some error pages have a form with a captcha.
        return None
    named = titled or (hinted and (worded or widget or not response.ok))
    return _blocked(response, None) if named + worded + widget + is_brief >= 2 else None


def _blocked(response: Response, vendor: str | None) -> Blocked:
    by = f" ({vendor})" if vendor else ""
    return Blocked(f"{response.url.host} answered with a bot challenge{by}", "Use another source.")


def _consent(page: ShortPage, url: Url, asked: Url) -> ConsentRequired | None:
    if not page.says(wall_signs.CONSENT_WORDS):
        return None
    was_sent, was_asked = (re.search(wall_signs.CONSENT_PLACE, place.host + place.path) for place in (url, asked))
    paragraphs = [line for line in page.prose if len(line) > FEW_WORDS]
    about_it = sum(bool(re.search(wall_signs.CONSENT_WORDS, line)) for line in paragraphs)
    pitches = page.says(wall_signs.CONSENT_PITCH) and 2 * about_it >= len(paragraphs)
    # Beside an empty mount it is only a banner, and a browser will bring the rest.
    asks = page.asks_consent and not page.has_empty_mount and (pitches or page.is_named(wall_signs.CONSENT_TITLE))
    if asks or (was_sent and not was_asked):
        return _consent_required(url)
    return None


def _consent_required(url: Url) -> ConsentRequired:
    return ConsentRequired(f"{url.host} shows a cookie consent page instead of the content", "Use another source.")


def _login(page: ShortPage, url: Url, asked: Url) -> LoginRequired | None:
    named = page.is_named(signs.LOGIN_TITLE)
    sent = is_login(url) and not is_login(asked)
    demanded = page.says(signs.LOGIN_DEMAND)
    password = page.has(signs.PASSWORD_FIELD)
    asks_for_account = page.has(signs.ACCOUNT_FIELD) or page.says(signs.SINGLE_SIGN_ON)
    other_way_in = (named or sent) and asks_for_account
    found = named + sent + demanded + (password or other_way_in)
    is_brief = page.is_bare and page.size < (SENTENCES if password or demanded else FEW_WORDS)
    if found >= 2 or (found and is_brief) or page.is_mostly_login_form:
        return _login_required(url)
    return None


def _login_required(url: Url) -> LoginRequired:
    return LoginRequired(f"{url.host} shows a login page instead of the content", login_advice())


def _shell(page: ShortPage, url: Url) -> Verdict | None:
    placeholders = [line for line in page.prose if page.is_placeholder(line)]
    said = page.size - size_of(placeholders)
    is_waiting = page.is_scripted and (
        (page.size < PARAGRAPH and page.says(wall_signs.PLACEHOLDER)) or bool(placeholders and said < FEW_WORDS)
    )
    says_little = page.is_bare and said < 2 * FEW_WORDS
    # Manuals with a search box have such a notice on every page, beside all their content.
    if is_waiting and page.has_more_than_notice and not page.has_empty_mount:
        return Verdict(shell=True) if says_little and not page.has("main, article") else None
    if (page.is_scripted and not page.text) or (says_little and (is_waiting or page.has_empty_mount)):
        return Verdict(NeedsJavaScript(f"{url.host} sent an empty page that needs JavaScript"), shell=True)
    if not page.text:
        return Verdict(_no_text(url))
    # A few words, not even a sentence, beside a script bundle.
    is_thin = page.has_bundle and len(page.text) < PARAGRAPH and page.size < 2 * FEW_WORDS and not _has_sentence(page)
    return Verdict(shell=True) if is_waiting or page.has_empty_mount or is_thin else None


def _no_text(url: Url) -> Unreadable:
    return Unreadable(f"The page at {url.host} has no text", "Use another source.")


def _has_sentence(page: ShortPage) -> bool:
    return any(line.endswith(tuple(".!?。")) for line in page.prose)


def _paywall(response: Response, document: Document) -> str | None:
    lines = [block.text.lower() for block in document.blocks if len(block.text) < PARAGRAPH]
    text = "\n".join(lines)
    hinted = {line for word in signs.PAYWALL_HINTS if word in text for line in lines if word in line}
    is_marked = signs.PAYWALL_PROPERTY in response.body and re.search(signs.PAYWALL_MARK, response.body)
    if is_marked or any(re.search(signs.PAYWALL_TEXT, line) for line in hinted):
        return "The page is behind a paywall, so this may be only its opening."
    return None
