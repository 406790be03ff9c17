"""PNG, JPEG, GIF and WebP: passed on to hosts that take images, and described for those that do not."""

import io

import imagesize

from quoth.conversion.source import Source
from quoth.conversion.syntax import size_in_words
from quoth.document import Block, Document, Image
from quoth.errors import Unreadable

# What model providers accept. A host that sends more has its whole request refused.
LARGEST_IMAGE = 5 * 1024 * 1024 * 3 // 4  # They count 5 MiB of base64 text.
LONGEST_SIDE = 8000

_KINDS = {b"\x89": "PNG", b"\xff": "JPEG", b"G": "GIF", b"R": "WebP"}


def read(source: Source) -> Document:
    data = source.data
    kind = _KINDS[data[:1]]
    width, height = _dimensions(data)
    if min(width, height) <= 0 or not _is_whole(data, kind):
        raise Unreadable(f"The {kind} image is cut short or damaged", "Fetch it again, or try another copy.")
    media_type = f"image/{kind.lower()}"
    description = f"{kind} image ({media_type}), {width} × {height} pixels, {size_in_words(len(data))}."
    if len(data) > LARGEST_IMAGE or max(width, height) > LONGEST_SIDE:
        largest = size_in_words(LARGEST_IMAGE)
        limits = f"It is too large to show: the limits are {largest} and {LONGEST_SIDE} pixels a side."
        return Document((Block("text", f"{description} {limits}"),), format="image")
    return Document((Block("text", description),), format="image", image=Image(media_type, data))


def _dimensions(data: bytes) -> tuple[int, int]:
    width, height = imagesize.get(io.BytesIO(data))
    return int(width), int(height)


def _is_whole(data: bytes, kind: str) -> bool:
    if kind == "WebP":
        return int.from_bytes(data[4:8], "little") + 8 <= len(data)
    if kind == "GIF":
        return data.rstrip(b"\0 \r\n").endswith(b";")
    # A JPEG may hold a whole thumbnail before its own picture, and a video after it.
    return b"IEND" in data if kind == "PNG" else data.find(b"\xff\xd9", data.rfind(b"\xff\xda\x00")) >= 0
