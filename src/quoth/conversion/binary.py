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
    (r"zip|archive|rar|7z|tar|xz|zstd", "an archive"),
    (r"sqlite|parquet|arrow", "a database"),
)


def is_text(head: bytes) -> bool:
    if head.startswith(BYTE_ORDER_MARKS) or len(_CONTROL.findall(head)) <= len(head) * STRAY_CONTROLS:
        return True
    return _detected_type(head).startswith("text/")  # UTF-16 without its mark is half zeros.


def binary_name(head: bytes, declared: str) -> str:
    """Such as "a video (video/mp4)"."""
    detected = _detected_type(head)
    # A type that can be read was not borne out by the bytes, so it is no name for them.
    believable = re.fullmatch(r"(?!image/(png|jpeg|gif|webp))[a-z]+/[\w.+-]{1,80}", declared)
    for media_type in (detected, declared) if believable else (detected,):
        for pattern, name in _NAMES:
            if re.search(pattern, media_type):
                return f"{name} ({media_type})"
    return f"unknown or damaged binary data (sent as {declared})" if believable else "unknown or damaged binary data"


def _detected_type(head: bytes) -> str:
    import chardet

    return chardet.detect(head, prefer_superset=True)["mime_type"] or ""
