"""Take hidden and deleted text out of a Word 97 file, which anydoc would show: "30" changed to "45" would read "3045".

The file is edited in place, so each character can only be replaced by one other. The structures are those of [MS-DOC].
"""

import io
from bisect import bisect_right
from collections.abc import Iterator
from struct import iter_unpack, unpack_from
from typing import NamedTuple

from quoth.conversion.syntax import SUBSCRIPTS, SUPERSCRIPTS

_FLAGS, _IN_TABLE_1 = 0x0A, 0x0200
_CHARACTER_PAGES, _PIECES = 0xFA, 0x1A2  # Where the header gives the offset and size of each table.
_PAGE_BYTES = 512
_HIDDEN, _DELETED, _SCRIPT = 0x083C, 0x0800, 0x2A48
_STYLE, _SHIFT = 0x4A30, 0x4845  # Either can raise text too.
_ON = (b"\x01", b"\x81")  # The second means "unlike its style".
_SCRIPTS = {b"\x01": SUPERSCRIPTS, b"\x02": SUBSCRIPTS}
_VALUE_BYTES = (1, 1, 2, 4, 2, 2, None, 3)  # By a property's top three bits. With None, the value gives its size.
_OPTIONAL_HYPHEN = 0x1F  # It shows as nothing. Lower codes end paragraphs, cells and fields, and must stay.


class _Piece(NamedTuple):
    start: int
    end: int
    is_wide: bool
    """Whether its characters take two bytes."""


def as_seen(data: bytes) -> tuple[bytes, bool]:
    """The edited file, and whether it may still have raised or lowered digits that will read as plain ones."""
    import olefile

    buffer, has_flat_digits = io.BytesIO(data), False
    with olefile.OleFileIO(buffer, write_mode=True) as file:
        text = bytearray(file.openstream("WordDocument").read())
        table = file.openstream("1Table" if unpack_from("<H", text, _FLAGS)[0] & _IN_TABLE_1 else "0Table").read()
        pieces = sorted(_pieces(_part(text, table, _PIECES)))
        for start, end, properties in _runs(bytes(text), _part(text, table, _CHARACTER_PAGES)):
            is_unseen = properties.get(_HIDDEN) in _ON or properties.get(_DELETED) in _ON
            script = _SCRIPTS.get(properties.get(_SCRIPT, b""))
            if not (is_unseen or script or _STYLE in properties or any(properties.get(_SHIFT, b""))):
                continue
            for at, is_wide in _characters(pieces, start, min(end, len(text) - 1)):
                size = 2 if is_wide else 1
                code = int.from_bytes(text[at : at + size], "little")
                if is_unseen:
                    code = min(code, _OPTIONAL_HYPHEN)
                elif script and is_wide:
                    code = script.get(code, code)
                else:
                    has_flat_digits |= chr(code).isdecimal()
                text[at : at + size] = code.to_bytes(size, "little")
        file.write_stream("WordDocument", bytes(text))
        return buffer.getvalue(), has_flat_digits


def _part(header: bytearray, table: bytes, entry: int) -> bytes:
    offset, size = unpack_from("<II", header, entry)
    return table[offset : offset + size]


def _pieces(clx: bytes) -> Iterator[_Piece]:
    at = 0
    while clx[at] == 1:  # Formatting from quick saves comes first.
        at += 3 + unpack_from("<H", clx, at + 1)[0]
    count = (unpack_from("<I", clx, at + 1)[0] - 4) // 12
    places = unpack_from(f"<{count + 1}I", clx, at + 5)
    for number in range(count):
        (offset,) = unpack_from("<I", clx, at + 5 + 4 * len(places) + 8 * number + 2)
        length, is_wide = places[number + 1] - places[number], not offset & 1 << 30
        start = offset if is_wide else (offset - (1 << 30)) // 2
        yield _Piece(start, start + length * (2 if is_wide else 1), is_wide)


def _runs(stream: bytes, index: bytes) -> Iterator[tuple[int, int, dict[int, bytes]]]:
    """Where each stretch with formatting of its own starts and ends, with that formatting."""
    for (number,) in iter_unpack("<I", index[len(index) // 2 + 2 :]):
        start = (number & 0x3FFFFF) * _PAGE_BYTES
        page = stream[start : start + _PAGE_BYTES]
        edges = unpack_from(f"<{page[-1] + 1}I", page)
        for run in range(page[-1]):
            if at := 2 * page[4 * len(edges) + run]:
                yield edges[run], edges[run + 1], dict(_properties(page[at + 1 : at + 1 + page[at]]))


def _properties(packed: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 2 < len(packed):
        (code,) = unpack_from("<H", packed, at)
        size = _VALUE_BYTES[code >> 13] or packed[at + 2] + 1
        yield code, packed[at + 2 : at + 2 + size]
        at += 2 + size


def _characters(pieces: list[_Piece], start: int, end: int) -> Iterator[tuple[int, bool]]:
    """The offset of each, and whether it is wide."""
    first = bisect_right(pieces, start, key=lambda piece: piece.end)
    for piece in pieces[first : bisect_right(pieces, end, key=lambda piece: piece.start)]:
        for at in range(max(start, piece.start), min(end, piece.end), 2 if piece.is_wide else 1):
            yield at, piece.is_wide
