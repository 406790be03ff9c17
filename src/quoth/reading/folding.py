"""Text without case and accents, character for character, so that an offset means the same in both."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ", "’": "'", "‐": "-", "‑": "-"}


@lru_cache(4096)
def _plain(letter: str) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", letter)).lower()
    return bare if len(bare) == 1 else _PLAIN.get(letter, letter)


def fold(text: str) -> str:
    text = text.replace("İ", "i").lower()  # the one letter whose lower case is longer
    if text.isascii():
        return text
    letters = set(re.sub(r"[\0-\x7f\u3000-\ud7af]+", "", text))
    changes = {letter: plain for letter in letters if (plain := _PLAIN.get(letter) or _plain(letter)) != letter}
    # Several times faster than str.translate, which looks up every character.
    return re.sub(f"[{''.join(sorted(changes))}]", lambda letter: changes[letter[0]], text) if changes else text


def without_marks(text: str) -> str:
    """For accents that are characters of their own, as macOS and some PDFs write them."""
    return _ACCENTS.sub("", text)


class Folded:
    def __init__(self, original: str) -> None:
        self.original = original
        self.text = fold(original)
        self.has_marks = not original.isascii() and _ACCENTS.search(original) is not None
