"""A file compressed by gzip, bzip2 or xz, read as what it holds."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from dataclasses import replace
from typing import IO, cast

from quoth.conversion import archive, formats
from quoth.conversion.source import Source
from quoth.document import Document
from quoth.errors import Unreadable, UnsupportedType

_CHUNK = 1 << 16
_SUFFIX = re.compile(r"(?i)\.(?:gz|bz2|xz)(?=$|[?#])")


def read(source: Source) -> Document:
    head, _ = _unpacked(source.data, formats.HEAD_SIZE)
    url = source.url and _SUFFIX.sub("", source.url, count=1)
    # The label is that of the compressed file, unless a server has sent the type of what is inside.
    label = source.content_type if source.media_type.startswith("text/") else None
    format_ = formats.identify(Source(head, label, url))
    if format_ is formats.COMPRESSED:
        raise UnsupportedType("The file is compressed twice over", "Look for a plain copy.")
    if format_ is formats.ARCHIVE and not head.startswith(b"PK"):
        return archive.read_tar(_opened(source.data), source)
    data, is_cut = _unpacked(source.data, format_.limit.size + 1)
    document = formats.read(Source(data, label, url, source.part), format_)
    notes = ("The compressed file is cut short or damaged, so its end is missing.",) if is_cut else ()
    return replace(document, url=source.url, notes=document.notes + notes)


def _opened(data: bytes) -> IO[bytes]:
    stream = io.BytesIO(data)
    if data.startswith(b"BZh"):
        return bz2.open(stream)
    return cast(IO[bytes], gzip.open(stream) if data.startswith(b"\x1f\x8b") else lzma.open(stream))


def _unpacked(data: bytes, most: int) -> tuple[bytes, bool]:
    """At most `most` bytes, and whether the stream broke off before its end."""
    unpacked = bytearray()
    try:
        with cast(io.BufferedIOBase, _opened(data)) as stream:
            while len(unpacked) < most and (chunk := stream.read1(min(_CHUNK, most - len(unpacked)))):
                unpacked += chunk
    except (EOFError, OSError, zlib.error, lzma.LZMAError):
        if not unpacked:
            raise Unreadable("The compressed file is cut short or damaged", "Fetch it again.") from None
        return bytes(unpacked), True
    return bytes(unpacked), False
