"""Links as quoth writes them in Markdown: finding them, and taking their tracking parameters off. Pure."""

import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urljoin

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
_ANY_LINK = rf"{LINK.pattern}|(?<![\w/=`])(https?://[^\s<>()\[\]`|*]++)"


class Link(msgspec.Struct, frozen=True, gc=False):
    url: str
    text: str


def plain_text(markdown: str) -> str:
    """The words of a line of Markdown, without link targets, emphasis and escapes."""
    return _MARKS.sub("", LINK.sub(r"\1", markdown)).strip()


def brackets_pair_up(text: str) -> bool:
    """Whether `text` can stand between square brackets without closing them or leaving one open."""
    depth = 0
    for bracket in re.findall(r"[\[\]]", text):
        if (depth := depth + (1 if bracket == "[" else -1)) < 0:
            return False
    return depth == 0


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
        for text, target, bare in re.findall(_ANY_LINK, markdown):
            address = target or bare.rstrip(".,;:!?'\"")
            if address and not address.startswith("#"):
                with suppress(ValueError):  # A Markdown file can hold any target.
                    url = address if "://" in address else urljoin(base or "", address)
                    found[Link(url, plain_text(text) if target else address)] = None
    return tuple(found)
