"""Text that is drawn twice in one place, for a bold look or band by band, is read once."""

from collections.abc import Callable
from itertools import pairwise
from operator import attrgetter

from quoth.conversion.pdf.word import NO_END, Word

OVERLAP = 0.25  # Times the type's size: more than kerning or an italic's lean.
SAME_LINE = 1.5  # Points.
WORD_GAP = 0.15  # Times the type's size.


def read_once(words: list[Word], letters_of: Callable[[Word], list[Word]]) -> list[Word]:
    reached: dict[int, float] = {}
    suspects = set()
    for word in words:
        key = round(word.baseline / SAME_LINE)
        if word.left < reached.get(key, 0) - OVERLAP * word.style.size:
            suspects.add(key)
        reached[key] = word.right
    replaced: dict[Word, list[Word]] = {}
    lines: dict[int, list[Word]] = {}
    for word in words if suspects else ():
        if (key := round(word.baseline / SAME_LINE)) in suspects and word.style.is_level:
            lines.setdefault(key, []).append(word)
    for line in lines.values():
        for pile in _piles(line):
            if merged := _merged([letter for word in pile for letter in letters_of(word)]):
                replaced |= {word: [] for word in pile} | {min(pile, key=attrgetter("start")): merged}
    return [each for word in words for each in replaced.get(word, (word,))] if replaced else words


def _piles(line: list[Word]) -> list[list[Word]]:
    """Words that touch, where some lie over others or were drawn into a gap."""
    groups: list[list[Word]] = []
    piled, right = set(), float("-inf")
    for word in sorted(line, key=attrgetter("left")):
        if word.left > right + WORD_GAP * word.style.size:
            groups.append([])
        elif right - word.left > OVERLAP * word.style.size or _is_out_of_turn(groups[-1][-1], word):
            piled.add(len(groups) - 1)
        groups[-1].append(word)
        right = max(right, word.right)
    return [groups[index] for index in piled]


def _is_out_of_turn(before: Word, word: Word) -> bool:
    return word.start < before.start and word.style is before.style and (word.text + before.text).isascii()


def _merged(letters: list[Word]) -> list[Word]:
    """Nothing, if different letters lie on each other: those are two texts."""
    kept: list[Word] = []
    for letter in sorted(letters, key=lambda letter: letter.left + letter.right):
        # The letters of a ligature share one place.
        if not (kept and _coincide(kept[-1], letter)) or (
            letter.start == kept[-1].start + 1 and letter.text != kept[-1].text
        ):
            kept.append(letter)
        elif kept[-1].text != letter.text:
            return []
    words = kept[:1]
    for before, letter in pairwise(kept):
        if letter.style is before.style and letter.left - before.right < WORD_GAP * letter.style.size:
            words[-1].extend(letter)
        else:
            words.append(letter)
    for word in words:
        word.end = NO_END
    return words


def _coincide(one: Word, other: Word) -> bool:
    return min(one.right, other.right) - max(one.left, other.left) > 0.6 * min(
        one.right - one.left, other.right - other.left
    )
