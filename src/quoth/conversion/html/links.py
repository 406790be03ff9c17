"""Where a link leads, in a form that is safe between Markdown's parentheses."""

import re
from urllib.parse import quote, unquote

from ada_url import join_url

from quoth.document import visible
from quoth.links import untracked

# Longer ones carry tracking state or a payload, and would cost more than the paragraph around them.
MAX_TARGET = 2000

_WEB = ("https://", "http://")
_ORIGIN = re.compile(r"https?://[^/?#]+")
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)
_FOLLOWABLE = frozenset({"http", "https", "ftp", "mailto", "tel"})
_UNSAFE = re.compile(r"[\s()<>\\`|\"\x00-\x1f\x7f]")
# Turns what is unsafe into NULs. A bracket may open a bad host.
_MARK_UNSAFE = _UNSAFE.sub("\0", bytes(range(128)).decode()).replace("[", "\0").encode().ljust(256, b"\0")


class Links:
    def __init__(self, url: str | None, base: str, canonical: str = "") -> None:
        """Without a `url` or a `base`, relative links stay as they are."""
        page = (url or "").partition("#")[0]
        self._base = base.partition("#")[0] if base.startswith((*_WEB, "file:")) else page
        # Some sites declare their home page as every page's canonical address.
        alias = self._absolute(canonical) if canonical and canonical != page else ""
        self.page = page
        self._here = {page, self._base, alias if alias.partition("?")[0] == page.partition("?")[0] else page}
        self._origin = found[0] if (found := _ORIGIN.match(self._base)) else ""
        self._schemes = _FOLLOWABLE | {"file"} if page.startswith("file:") else _FOLLOWABLE

    def fragment(self, href: str) -> str | None:
        """The place on this same page that `href` leads to, or None if it leads elsewhere."""
        address, hash_sign, fragment = href.partition("#")
        if not hash_sign:
            return None
        may_be_here = address.rpartition("/")[2] in self._base  # Spares most links the work of being resolved.
        return unquote(fragment) if not address or (may_be_here and self._absolute(address) in self._here) else None

    def target(self, href: str) -> str:
        """`href` as Markdown can hold it. Empty if nobody could follow it, as with `javascript:` and `data:`."""
        if not href or len(href) > MAX_TARGET:
            return ""
        if "?" in href:
            href = untracked(href)
        if href.isascii() and 0 not in href.encode().translate(_MARK_UNSAFE):  # Most links need no parser.
            if href.startswith(_WEB):
                return href
            if href[0] == "/" and not href.startswith("//") and "/." not in href and self._origin:
                return self._origin + href
        if href.startswith("javascript:"):
            return ""
        href = self._absolute(
            re.sub(r"[\t\n\r]", "", visible(href)).strip() if not href.isprintable() else href.strip()
        )
        scheme = _SCHEME.match(href)
        return "" if scheme and scheme[1].lower() not in self._schemes else _UNSAFE.sub(_percent_encoded, href)

    def _absolute(self, href: str) -> str:
        """Empty if it is no URL."""
        if not _SCHEME.match(self._base):
            return href
        try:
            return join_url(self._base, href)
        except ValueError:
            return ""


def _percent_encoded(found: re.Match[str]) -> str:
    return quote(found[0])
