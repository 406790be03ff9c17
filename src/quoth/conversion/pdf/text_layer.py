"""A page's words, with their places and type. Every character of the output comes from here, and so from PDFium."""

import ctypes
import math
import re
import struct
import unicodedata
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, c_int, c_void_p
from itertools import groupby
from typing import Any

import pypdfium2
from pypdfium2 import raw

from quoth.conversion.pdf.fonts import Style, style_of
from quoth.conversion.pdf.frame import Box, Frame
from quoth.conversion.pdf.overprint import OVERLAP, WORD_GAP, read_once
from quoth.conversion.pdf.word import NO_END, UNKNOWN, Word

SAMPLES = 40  # Characters that are asked which way up the page is.
FEWEST_EVEN_LETTERS = 8  # Different letters, in words with the same step, which show a font to be fixed-width.
WIDEST_LETTER = 1.25  # Times the type's size. Letters that take more room have gaps between them.

# PDFium writes a hyphen that ends a line as U+FFFE or U+0002, and no line break after it.
_WORD = re.compile(r"[^ \t\r\n\xa0\u2000-\u200a\u3000\ufffe\x02]+[\ufffe\x02]?|[\ufffe\x02]")
_ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˘˚¸˝¯˙", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u0327\u030b\u0304\u0307", strict=True)
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}](?=[^\\W\\d_])")
_SPELLINGS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    | dict.fromkeys("\xad\ufffe\x02", "-")
)
_ODD_BREAK = re.compile(r"[\t\x02]|\r(?!\n)|(?<!\r)\n")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ONE_BOX, _TWO_BOXES = struct.Struct("4f").unpack_from, struct.Struct("8f").unpack_from


def _by_address(function: Any, result: Any, *arguments: Any) -> Any:
    """`function` taking and giving plain addresses, which can be compared and cost a third as much to pass."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result, *arguments))


_object_at = _by_address(raw.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
_box_at = _by_address(raw.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
_matrix_at = _by_address(raw.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
_origin_at = _by_address(raw.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
_size_at = _by_address(raw.FPDFText_GetFontSize, c_double, c_void_p, c_int)
_font_of = _by_address(raw.FPDFTextObj_GetFont, c_void_p, c_void_p)


class TextLayer:
    def __init__(self, page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage) -> None:
        self._page = text
        self._address = ctypes.cast(self._page.raw, c_void_p).value
        self._floats, self._doubles = (ctypes.c_float * 8)(), (c_double * 2)()
        self._floats_at, self._doubles_at = ctypes.addressof(self._floats), ctypes.addressof(self._doubles)
        self._styles: dict[tuple[int | None, float, Box], Style] = {}
        self._text = self._characters()
        self.frame = Frame(page.get_bbox(), self._turn())

    def words(self) -> list[Word]:
        """Those on the page, in the order in which they are drawn."""
        words: list[Word] = []
        address, text = self._address, self._text
        current, style, baseline = -1, Style(0), 0.0
        for match in _WORD.finditer(text):
            start, end = match.span()
            last = _object_at(address, end - 1)
            is_one = last == current or end - start == 1 or last == _object_at(address, start)
            for drawn, begin, stop in ((last, start, end),) if is_one else self._by_object(start, end):
                if drawn != current:
                    current, (style, baseline) = drawn, self._setting(drawn, begin)
                left, top, right, bottom = self._box(begin, stop)
                word = Word(text[begin:stop], left, top, right, bottom, baseline, style, begin, stop)
                # Ghostscript parts two words by the spacing between a pair of letters, which PDFium takes for none.
                is_pair = not is_one and stop - begin == 2
                is_wide = is_pair or right - left > WIDEST_LETTER * style.size * (stop - begin)
                pieces = self._parted(word) if is_wide and style.is_level else [word]
                if begin > start and _goes_on(words[-1], pieces[0]):
                    words[-1].extend(pieces.pop(0))
                words += pieces
        self._find_fixed_widths(words)
        words = read_once(words, self._letters)
        for word in words:
            if not (word.text.isascii() and word.text.isalnum()):
                word.text = self._spelt(word)
            if word.style.signs:
                word.text = word.text.translate(word.style.signs)
        _correct_styles(words)
        return list(self._on_page(words))

    def _find_fixed_widths(self, words: list[Word]) -> None:
        """Not every font's name says so, and a bitmap font has none. Its letters' steps do."""
        pitches: dict[Style, dict[str, float]] = {
            style: {} for style in self._styles.values() if not style.is_fixed_width
        }
        for word in words:
            if word.style in pitches and len(text := word.text) > 3 and text.isascii() and not text.isdigit():
                found = pitches[word.style]
                found[text] = math.dist(self._origin(word.start), self._origin(word.start + len(text) - 1)) / (
                    len(text) - 1
                )
                if max(found.values()) > 1.02 * min(found.values()):
                    del pitches[word.style]
        for style, found in pitches.items():
            if len(found) > 2 and len(set(filter(str.isalpha, "".join(found)))) >= FEWEST_EVEN_LETTERS:
                style.is_fixed_width, style.marks = True, "`"

    def _on_page(self, words: list[Word]) -> Iterator[Word]:
        """A line that runs off the edge is kept whole, since its start alone would pass for all of it."""
        width, height = self.frame.width, self.frame.height
        kept = None
        for word in words:
            is_on_page = word.right > 0 and word.left < width and word.bottom > 0 and word.top < height
            if is_on_page or (kept and kept.baseline == word.baseline and word.left - kept.right < 5 * word.style.size):
                yield (kept := word)

    def _characters(self) -> str:
        """One for each of PDFium's indices."""
        count = max(self._page.count_chars(), 0)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = raw.FPDFText_GetText(self._page, 0, count, buffer)
        text = bytes(buffer)[: 2 * max(written - 1, 0)].decode("utf-16-le", "surrogatepass")
        if len(text) != count:
            text = "".join(chr(min(raw.FPDFText_GetUnicode(self._page, index), 0x10FFFF)) for index in range(count))
        return _ODD_BREAK.sub(lambda odd: UNKNOWN if self._is_unmapped(odd.start()) else odd[0], text)

    def _is_unmapped(self, index: int) -> bool:
        """Whether the file names no character for a glyph, so that PDFium gives the glyph's number instead."""
        return bool(raw.FPDFText_HasUnicodeMapError(self._page, index) == 1)

    def _turn(self) -> int:
        """By how many degrees clockwise most of the text is turned."""
        turns: Counter[int] = Counter({0: 0})
        for index in range(0, len(self._text), len(self._text) // SAMPLES + 1):
            if not self._text[index].isspace():
                _matrix_at(self._address, index, self._floats_at)
                turns[
                    round(_angle(self._floats[0], self._floats[1], _size_at(self._address, index)) / 90) % 4 * 90
                ] += 1
        return turns.most_common(1)[0][0]

    def _by_object(self, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        for drawn, indices in groupby(range(start, end), lambda index: _object_at(self._address, index)):
            stop = start + len(list(indices))
            yield drawn, start, stop
            start = stop

    def _setting(self, drawn: int | None, index: int) -> tuple[Style, float]:
        """The style and baseline that all the characters of one text object share."""
        _matrix_at(self._address, index, self._floats_at)
        key = (_font_of(drawn), _size_at(self._address, index), _ONE_BOX(self._floats))
        if (style := self._styles.get(key)) is None:
            _, size, (a, b, c, d) = key
            name = ctypes.create_string_buffer(256)
            raw.FPDFText_GetFontInfo(self._page, index, name, len(name), None)
            height = abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1)
            is_level = abs((_angle(a, b, size) - self.frame.turn + 180) % 360 - 180) < 8
            style = self._styles[key] = style_of(name.value.decode("latin-1"), height or 1, is_level=is_level)
            style.is_unmapped = self._is_unmapped(index)
        x, y = self._origin(index)
        return style, self.frame.place(x, y, x, y)[1]

    def _origin(self, index: int) -> list[float]:
        _origin_at(self._address, index, self._doubles_at, self._doubles_at + 8)
        return self._doubles[:]

    def _box(self, start: int, end: int) -> Box:
        _box_at(self._address, start, self._floats_at)
        if end - start == 1:
            left, top, right, bottom = _ONE_BOX(self._floats)
            return self.frame.place(left, bottom, right, top)
        _box_at(self._address, end - 1, self._floats_at + 16)
        left, top, right, bottom, a, b, c, d = _TWO_BOXES(self._floats)
        if left <= a and right <= c and top == b and bottom == d:  # Nearly always, and quicker than what follows.
            return self.frame.place(left, bottom, c, top)
        return self.frame.place(min(left, a), min(bottom, d), max(right, c), max(top, b))

    def _letters(self, word: Word) -> list[Word]:
        return [
            Word(letter, *self._box(index, index + 1), word.baseline, word.style, index, index + 1)
            for index, letter in enumerate(word.text, word.start)
        ]

    def _parted(self, word: Word) -> list[Word]:
        """A word, cut at the gaps between its letters."""
        first, *letters = self._letters(word)
        pieces = [first]
        for letter in letters:
            if letter.left - pieces[-1].right < 1.2 * WORD_GAP * word.style.size:
                pieces[-1].extend(letter)
            else:
                pieces[-1].end = NO_END
                pieces.append(letter)
        return pieces

    def _spelt(self, word: Word) -> str:
        text = word.text
        if text.isascii() and text.isprintable() and "`" not in text:
            return text

        def combining(accent: re.Match[str]) -> str:
            index = word.start + accent.start()
            (left, _, right, _), letter = self._box(index, index + 1), self._box(index + 1, index + 2)
            return _ACCENTS[accent[0]] if letter[0] < (left + right) / 2 < letter[2] else accent[0]

        if (accented := _ACCENT.sub(combining, text)) != text:  # TeX draws an accent, then the letter under it.
            text = unicodedata.normalize("NFC", re.sub(r"([\u0300-\u0327])(\w)", r"\2\1", accented.replace("ı", "i")))
        text = text.translate(_SPELLINGS).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        return _CONTROL.sub(UNKNOWN, text)


def _angle(a: float, b: float, size: float) -> float:
    """Clockwise, in degrees. A negative size turns type upside down."""
    return -math.degrees(math.atan2(b, a)) + (180 if size < 0 else 0)


def _goes_on(word: Word, piece: Word) -> bool:
    if piece.style is not word.style or not word.style.is_level:
        return piece.style is word.style
    size, gap = word.style.size, piece.left - word.right
    # An accent is drawn over its letter, and right-to-left script goes backwards.
    may_go_back = not (piece.text + word.text[-1]).isascii() or word.text[-1] == "`"
    is_near = word.left - piece.right < size and gap < size if may_go_back else -OVERLAP * size < gap < size
    return is_near and abs(piece.baseline - word.baseline) < 0.1 * size


def _correct_styles(words: list[Word]) -> None:
    """A Type 3 font has a scale of its own, and vertical script is drawn with upright letters. The words tell both."""
    suspects = {w.style for w in words if not 0.3 < (w.bottom - w.top) / w.style.size < 3 and w.style.is_level}
    for style in suspects:
        lettered = [word for word in words if word.style is style and any(map(str.isalnum, word.text))]
        if any(
            len(w.text) > 2 and w.bottom - w.top > 2.5 * (w.right - w.left) and not w.text.isascii() for w in lettered
        ):
            style.is_level = False
        elif lettered:
            tall = sorted(word.bottom - word.top for word in lettered)[len(lettered) * 3 // 4]
            style.size = style.size if not tall or 0.3 < tall / style.size < 3 else tall
