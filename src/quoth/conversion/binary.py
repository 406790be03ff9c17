"""Tell text from binary data, and name the kinds of binary data that cannot be read."""

import re

from quoth.conversion.source import BYTE_ORDER_MARKS

# The control bytes that text does not use. Logs and manual pages do use bell, backspace and escape.
_CONTROL = re.compile(rb"[\x00-\x06\x0e-\x19\x1c-\x1f]")
STRAY_CONTROLS = 0.01  # The share that a damaged text may have. Compressed data has ten times as many.

_NAMES = (
    (r"^video/", "a video"),
    (r"^audio/", "an audio file"),
    (r"^font/", "a font"),
    (r"^image/", "an image in a format other than PNG, JPEG, GIF or WebP"),
    (r"executable|elf|mach-binary|wasm|java-vm|dex|msdownload|msdos", "an executable"),
    (r"zip|archive|rar|7z|tar|xz|zstd", "an archive of another kind than zip or tar"),
    (r"sqlite|parquet|arrow", "a database"),
)
_SIGNATURES = (
    (rb"II[*+]\0|MM\0[*+]", "a TIFF image"),
    (rb"\x09[\0\x02\x04][\x04\x06]\0", "an Excel 4 or older workbook"),
    (rb"[\xdb\x9b]\xa5|\x31\xbe\0\0|\xfe\x37\0", "a Word 2 or older document"),
    (rb"\xffWPC", "a WordPerfect document"),
    (rb"!BDN", "an Outlook mailbox"),
    (rb"ITSF", "a compiled help file (CHM)"),
    (rb"AT&TFORM", "a DjVu scan"),
    (rb".{60}BOOKMOBI", "a Kindle book"),
)


def is_text(head: bytes) -> bool:
    if head.startswith(BYTE_ORDER_MARKS) or _has_few_controls(head):
        return True
    # UTF-16 without its mark is full of zeros, but so are many binaries that a guess would take for it.
    import chardet

    encoding = chardet.detect(head, prefer_superset=True)["encoding"] or ""
    if not encoding.lower().startswith(("utf-16", "utf-32")):
        return _has_few_controls(head.rstrip(b"\0")) and bool(head.rstrip(b"\0"))  # A log that was never filled.
    return _has_few_controls(head.decode(encoding, "replace").replace("\ufffd", "\0").encode())


def binary_name(head: bytes, declared: str) -> str:
    """Such as "a video (video/mp4)"."""
    if name := next((name for signature, name in _SIGNATURES if re.match(signature, head, re.DOTALL)), None):
        return name
    detected = _detected_type(head)
    # A type that can be read was not borne out by the bytes, so it is no name for them.
    believable = re.fullmatch(r"(?!image/(png|jpeg|gif|webp))[a-z]+/[\w.+-]{1,80}", declared)
    for media_type in (detected, declared) if believable else (detected,):
        for pattern, name in _NAMES:
            if re.search(pattern, media_type):
                return f"{name} ({media_type})"
    return f"unknown or damaged binary data (sent as {declared})" if believable else "unknown or damaged binary data"


def _has_few_controls(data: bytes) -> bool:
    return len(_CONTROL.findall(data)) <= len(data) * STRAY_CONTROLS


def _detected_type(head: bytes) -> str:
    import chardet

    return chardet.detect(head, prefer_superset=True)["mime_type"] or ""
