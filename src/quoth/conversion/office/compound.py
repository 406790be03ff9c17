"""Say what a compound file is when it cannot be read. Office 97 shares that container with many other programs."""

import re

from quoth.errors import PasswordRequired, QuothError, UnsupportedType

SIGNATURE = b"\xd0\xcf\x11\xe0"
ENCRYPTED = ("The file is encrypted, and needs a password or a licence", "Look for an unprotected copy.")

_SECTOR = 64  # The smallest, at whose multiples a stream may begin.
_WORD_6_HEADER = re.compile(rb"\xdc\xa5[\x65-\x69]\0")
# By a stream that only such a file has.
_KINDS = {
    "__substg1.0_": "an Outlook message",
    "VisioDocument": "a Visio drawing",
    "Quill": "a Publisher file",
    "MatOST": "a Works document",
    "HwpSummaryInformation": "a Hangul (HWP) document",
    "PerfectOffice_MAIN": "a WordPerfect document",
    "StarWriterDocument": "a StarOffice document",
    "PP40": "a PowerPoint 4 presentation",
    "PersistentStorage Directory": "a PowerPoint 95 presentation",
}


def refusal(data: bytes) -> QuothError | None:
    """None if nothing but damage explains it."""
    if "EncryptedPackage".encode("utf-16-le") in data:
        return PasswordRequired(*ENCRYPTED)
    kind = next((kind for stream, kind in _KINDS.items() if stream.encode("utf-16-le") in data), None)
    if not kind and any(header.start() % _SECTOR == 0 for header in _WORD_6_HEADER.finditer(data)):
        kind = "a Word 6 or Word 95 document"
    return UnsupportedType(f"This is {kind}, which cannot be read here", "Look for a copy as PDF.") if kind else None
