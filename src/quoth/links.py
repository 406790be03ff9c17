"""Links as quoth writes them in Markdown: finding them, and taking their tracking parameters off. Pure."""

import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote, urljoin

import msgspec

# It begins with the bracket itself, which lets a search skip ahead to the next one.
LINK = re.compile(r"\[(?<![!\\]\[)((?:[^\[\]\\]|\\.|\[[^\[\]]*+\](?!\())*+)\]\(([^\s)\]]*+)\)")
"""A link as quoth writes it. The groups are its text, which may hold paired brackets, and its target."""

_MARKS = re.compile(r"\\(?=[^\w\s]|_)|(?<!\\)[*`]")

_TRACKING = re.compile(
    r"(?:utm_\w+|(?:g|d|fb|ys?|tt|tw)clid|msclkid|gclsrc|[gw]braid|gad_\w+|srsltid|msockid|mc_[ce]id|igshid|_ga|_gl"
    r"|_hs(?:enc|mi)|__hs\w+|hsCtaTracking|mkt_tok|vero_id|oly_\w+|p[fd]_rd_\w+|mtm_\w+|pk_(?:campaign|kwd|source))"
    r"(?:=|$)",
    re.IGNORECASE,
)
# A link whose text is its address is written as that address alone.
_ANY_LINK = re.compile(rf"{LINK.pattern}|(?<![\w/=`])(https?://[^\s<>()\[\]`|*]++)")

_LEAVES = r"(?:log|sign)[ _-]?(?:out|off)|unsubscribe"
_VERBS = (
    rf"{_LEAVES}|(?:log|sign)[ _-]?(?:in|on|up)|delete|destroy|remove|edit|(?:up|down|un)?vote|subscribe|reply|flag"
    r"|(?:un)?(?:like|follow|watch)|cancel|revoke|approve|purge|reset|deactivate|disable|add[ _-]to[ _-]cart"
)
_SESSION_END = re.compile(rf"(?i)(?:^|/)(?:{_LEAVES})(?:\.\w+)?(?:/|$)")
# A verb alone, or one with its object if a script or a record's number goes with it.
_ACTION_PATH = re.compile(
    rf"(?i)(?:^|/)(?:{_VERBS})(?:/|$|[\w-]*\.(?:php|aspx?|cgi|jsp|do)$|[\w-]*/\d+/?$|[_-](?:account|all|me)/?$)"
)
_ACTION_QUERY = re.compile(
    rf"(?i)(?:^|&)(?:(?:action|do|op|cmd|act|mode|task)=(?!view|show|read)|(?:{_VERBS}|\w*nonce|[cx]srf\w*|sesskey)(?:[=&]|$))"
)
_ACTION_TEXT = re.compile(rf"(?i)(?:{_LEAVES})(?: \S+)?|(?:delete|remove|cancel|deactivate) (?:my|this) .*")
_STATIC_PAGE = re.compile(r"(?i)\.(?:html?|md|txt|rst)$")


class Link(msgspec.Struct, frozen=True, gc=False):
    url: str
    text: str


def plain_text(markdown: str) -> str:
    """The words of a line of Markdown, without link targets, emphasis and escapes."""
    return _MARKS.sub("", LINK.sub(r"\1", markdown)).strip()


def untracked(link: str) -> str:
    """Cuts pieces out and encodes nothing anew, since some servers care."""
    address, hash_sign, fragment = link.partition("#")
    start, _, query = address.partition("?")
    pairs = query.split("&")
    kept = [pair for pair in pairs if not _TRACKING.match(pair)]
    if len(kept) == len(pairs):
        return link
    return start + ("?" if kept else "") + "&".join(kept) + hash_sign + fragment


def links_in(texts: Iterable[str], base: str | None) -> tuple[Link, ...]:
    found: dict[Link, None] = {}
    for markdown in texts:
        if "](" not in markdown and "://" not in markdown:
            continue
        for text, target, bare in _ANY_LINK.findall(markdown):
            address = target or bare.rstrip(".,;:!?'\"")
            if address and not address.startswith("#"):
                with suppress(ValueError):  # A Markdown file can hold any target.
                    url = address if "://" in address else urljoin(base or "", address)
                    found[Link(url, plain_text(text) if target else address)] = None
    return tuple(found)


def is_action(link: Link) -> bool:
    """Whether following it may change something or only shows a form. A manual's page on deleting is no action."""
    address, _, query = unquote(link.url.partition("#")[0]).partition("?")
    path = address.split("/", 3)[-1] if "://" in address else address
    if _ACTION_QUERY.search(query) or _SESSION_END.search(path) or _ACTION_TEXT.fullmatch(link.text.strip()):
        return not _STATIC_PAGE.search(path) or bool(query) or bool(_SESSION_END.search(path))
    return bool(_ACTION_PATH.search(path)) and (bool(query) or not _STATIC_PAGE.search(path))
