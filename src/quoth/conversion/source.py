"""What a reader is given: the bytes, and what their sender said about them."""

import codecs
import re
from contextlib import suppress
from posixpath import basename, splitext
from urllib.parse import unquote

import msgspec

from quoth.document import visible

BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF32_BE, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE | re.ASCII)
# A formatted manual page types a letter twice to make it bold, or over `_` to underline it.
_OVERSTRUCK = re.compile(r"[^\n\x08]\x08(?!\x08)")
# Control characters that part fields, lines or the states of a counter. Dropped like the rest, they would fuse values.
_SEPARATORS = "\b\x01\x1c\x1d\x1e\x1f\x85"
_PATH = re.compile(r"(?:[^:/?#]+://[^/?#]*)?([^?#]*)")


def count_tags(data: bytes) -> int:
    """End tags too. This is three times as fast as `bytes.count`."""
    return len(data) - len(data.replace(b"<", b""))


class Source(msgspec.Struct, frozen=True):
    data: bytes
    content_type: str | None = None
    url: str | None = None
    part: str = ""
    """What is wanted of a file that has parts, as a URL's fragment names it: `page=3-5`, or a path in an archive."""

    @property
    def media_type(self) -> str:
        return re.split("[;,]", self.content_type or "")[0].strip().lower()

    @property
    def charset(self) -> str | None:
        declared = _CHARSET.search(self.content_type or "")
        return declared[1] if declared else None

    @property
    def name(self) -> str:
        """The last part of the URL's path."""
        path = _PATH.match(self.url or "")
        return unquote(basename(path[1])) if path else ""

    @property
    def extension(self) -> str:
        return splitext(self.name)[1].lower().removeprefix(".")

    def text(self) -> str:
        """The bytes as a browser reads them, less a last character that was cut in half."""
        text = self._decode().removesuffix("\ufffd")
        if "\b" in text:
            text = _OVERSTRUCK.sub("", text)
        for separator in _SEPARATORS:
            text = text.replace(separator, " ")
        return visible(text)

    def _decode(self) -> str:
        if self.charset and not self.data.startswith(BYTE_ORDER_MARKS):
            import turbohtml.detect  # noqa: F401 (registers the whatwg-* codecs)

            with suppress(LookupError):  # A browser ignores a label that it does not know.
                return self.data.decode(f"whatwg-{self.charset}")
        import chardet

        guess = chardet.detect(
            self.data,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=len(self.data),
            prefer_superset=True,
        )
        return self.data.decode(guess["encoding"] or "utf-8", "replace")
