"""Where a page with little text of its own points to for its content. Pure."""

import re
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from quoth.document import Document
from quoth.errors import InvalidURL
from quoth.net.messages import Response
from quoth.net.url import Url, parse

if TYPE_CHECKING:
    import turbohtml

MAX_REFRESH_SECONDS = 10
_LONGEST_REDIRECT_SCRIPT = 4000
_COMMENT = r"(?m)<!--|-->|(?:^|(?<=[\s;]))//.*|/\*.*?\*/"
# Any other statement could be a condition, or set the cookie that a challenge asks for.
_LONE_REDIRECT = (
    r"""(?:window\.opener\s*=\s*null\s*;\s*)?(?:(?:window|document|top|self)\.)*location"""
    r"""(?:\.(?:replace|assign)\s*\(|(?:\.href)?\s*=)\s*(["'])((?:(?!\1).)+)\1"""
    r"""(?:\s*\+\s*(?:window\.)?location\.(?:search|hash))*\s*\)?\s*;?"""
)
_ESCAPE = r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))"


class Pointers:
    def __init__(self, response: Response, document: Document) -> None:
        self._response = response
        self._is_html = document.format == "html"

    @cached_property
    def _tree(self) -> "turbohtml.Document":
        from quoth.conversion.html.page import parse_tree

        return parse_tree(self._response.body)

    def _select(self, selector: str) -> "list[turbohtml.Element]":
        return self._tree.select(selector) if self._is_html else []

    def resolve(self, address: str | None) -> Url | None:
        with suppress(InvalidURL):
            base = next((tag.attr("href") for tag in self._select("base[href]")), None)
            return parse(address, parse(base or "", self._response.url)) if address else None
        return None

    @property
    def script_redirect(self) -> str | None:
        """Where a script that does nothing else sends the reader."""
        for script in self._select("script:not([src], [type*=json])"):
            code = script.text
            if len(code) < _LONGEST_REDIRECT_SCRIPT and (
                found := re.fullmatch(_LONE_REDIRECT, re.sub(_COMMENT, "", code).strip())
            ):
                url = self.resolve(re.sub(_ESCAPE, lambda each: each[3] or chr(int(each[1] or each[2], 16)), found[2]))
                return f"{url.href}#{url.fragment}" if url else None
        return None

    @property
    def noscript_refresh(self) -> str | None:
        from quoth.conversion.html.page import parse_tree

        for fallback in self._select("noscript"):
            with suppress(ValueError):  # A browser ignores an address that it cannot read.
                refresh = parse_tree(fallback.text).meta_refresh(self._response.url.href)
                if refresh and refresh[0] <= MAX_REFRESH_SECONDS and self.resolve(refresh[1]):
                    return refresh[1]
        return None

    @property
    def markdown(self) -> Url | None:
        """The Markdown that the page declares as its alternate."""
        links = self._select("link[rel~=alternate i]:is([type^='text/markdown' i], [type^='text/x-markdown' i])")
        return self.resolve(links[0].attr("href")) if links else None
