"""The ZIP archive that holds a modern Office, OpenDocument or EPUB file."""

import html
import io
import re
import zipfile
import zlib
from collections.abc import Mapping

from quoth.document import one_line
from quoth.errors import PasswordRequired, TooLarge, Unreadable

MOST_UNPACKED = 200 * 1024 * 1024  # A fifth of a worker's memory, since the parts are held whole.

_MEDIA = re.compile(r"(?i)\.(png|jpe?g|gif|bmp|tiff?|webp|[ew]mf|wdp|mp[34]|m4[av]|mov|wav|[ot]tf|odttf|woff2?)$")
_METADATA = re.compile(r"docProps/core\.xml|meta\.xml|.*\.opf")
_DOCTYPE_WITH_ENTITIES = re.compile(rb"<!ENTITY\s+(?:%|\S+\s+(?:SYSTEM|PUBLIC|[\"'][^\"']*&(?!#)))")
_SHEET_NAME = re.compile(rb'<(?:(?:\w+:)?sheet|table:table) (?![^>]*state="(?:veryH|h)idden")[^>]*?\bname="([^"]*)"')
_PLACEHOLDERS = ("powerpoint presentation", "word document", "untitled", "unknown", "openpyxl", "python-docx")
_ENCRYPTED_FLAG = 1


class Package:
    def __init__(self, data: bytes) -> None:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                entries = [entry for entry in archive.infolist() if not _MEDIA.search(entry.filename)]
                _check(entries)
                # Asked for no more than it declares, zipfile inflates no more than that.
                self.parts = {entry.filename: archive.open(entry).read(entry.file_size + 1) for entry in entries}
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
            raise Unreadable("The document is cut short or damaged", "Fetch it again, or try another copy.") from None
        if b":encryption-data" in self.parts.get("META-INF/manifest.xml", b""):
            raise PasswordRequired("The document needs a password to open", "Look for an unprotected copy.")
        if "META-INF/rights.xml" in self.parts and "META-INF/encryption.xml" in self.parts:
            raise PasswordRequired("The book is encrypted for its buyer (DRM)", "Look for an open copy.")
        if any(_DOCTYPE_WITH_ENTITIES.search(part, 0, 4096) for part in self.parts.values()):
            raise Unreadable("The document declares external or nested XML entities, which is unsafe", "Try another.")

    def zipped(self, replacements: Mapping[str, bytes]) -> bytes:
        """The archive with some parts replaced, and without its pictures and fonts."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, part in self.parts.items():
                archive.writestr(name, replacements.get(name, part))
        return buffer.getvalue()

    def declared(self, field: str) -> str | None:
        """A field of the metadata, which all three families spell as Dublin Core does."""
        for name in filter(_METADATA.fullmatch, self.parts):
            found = re.search(rb"<(?:dc|meta):%b\b[^>]*>([^<]+)</" % field.encode(), self.parts[name])
            if found and (value := _text(found[1])).lower() not in _PLACEHOLDERS:
                return value or None
        return None

    def sheet_name(self) -> str | None:
        found = _SHEET_NAME.search(self.parts.get("xl/workbook.xml") or self.parts.get("content.xml", b""))
        return _text(found[1]) if found else None


def _check(entries: list[zipfile.ZipInfo]) -> None:
    if any(entry.flag_bits & _ENCRYPTED_FLAG for entry in entries):
        raise PasswordRequired("The document's archive needs a password", "Look for an unprotected copy.")
    if (size := sum(entry.file_size for entry in entries)) > MOST_UNPACKED:
        raise TooLarge(
            f"The document unpacks to {size >> 20} MB, over the limit of {MOST_UNPACKED >> 20} MB, as a zip bomb does",
            "Look for a smaller copy.",
        )


def _text(xml: bytes) -> str:
    return one_line(html.unescape(xml.decode(errors="replace")))
