"""A page's words in runs, and its runs in lines."""

from collections.abc import Iterable
from operator import attrgetter

from quoth.conversion.pdf.frame import Box
from quoth.conversion.pdf.word import Word

RUN_GAP = 0.75  # Times the type's size: wider than a space, even in fixed-width type.
SMALLEST_SCRIPT = 0.45  # Times the size of the type that a superscript belongs to.
ASCENT = 0.8  # The share of the type's size that stands above the baseline.


class Run:
    """Words that follow each other closely on one line."""

    __slots__ = ("baseline", "bottom", "height", "left", "middle", "right", "style", "text", "top", "words")

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        main = first = words[0]
        texts, end = [], first.start
        for word in words:
            texts.append(word.text if word.start == end else f" {word.text}")
            end = word.end
            if word.style is not main.style and _outweighs(word, main):
                main = word
        self.text = "".join(texts)
        self.style, self.baseline = main.style, main.baseline
        if main.style.is_level:
            self.left, self.right = min(first.left, words[-1].left), max(first.right, words[-1].right)
            self.top = main.baseline - ASCENT * main.style.size
            self.bottom = self.top + main.style.size
        else:
            self.left, self.top, self.right, self.bottom = box_of(words)
        self.height = self.bottom - self.top
        self.middle = (self.top + self.bottom) / 2

    @property
    def is_fixed_width(self) -> bool:
        return all(word.style.is_fixed_width for word in self.words)

    @property
    def is_bold(self) -> bool:
        return all(word.style.is_bold or not any(map(str.isalpha, word.text)) for word in self.words)


Line = list[Run]


def box_of(things: Iterable[Word] | Iterable[Run]) -> Box:
    lefts, tops, rights, bottoms = zip(*map(attrgetter("left", "top", "right", "bottom"), things), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def runs_of(words: list[Word]) -> list[Run]:
    groups: list[list[Word]] = []
    for word in words:
        if groups and _follows(groups[-1][-1], word):
            groups[-1].append(word)
        elif groups and _is_drop_cap(initial := groups[-1][-1], word):
            initial.style, initial.baseline, initial.right, initial.end = (
                word.style,
                word.baseline,
                word.left,
                word.start,
            )
            groups[-1].append(word)
        else:
            groups.append([word])
    return list(map(Run, groups))


def _follows(before: Word, word: Word) -> bool:
    size, rise = word.style.size, abs(word.baseline - before.baseline)
    if not (word.style.is_level and before.style.is_level):
        distance = max(
            word.left - before.right, before.left - word.right, word.top - before.bottom, before.top - word.bottom
        )
        return word.style.is_level == before.style.is_level and distance < RUN_GAP * size
    if word.style is not before.style:
        smaller, size = sorted((size, before.style.size))
        if smaller < SMALLEST_SCRIPT * size:
            return False
    if word.right > before.right:
        return rise < 0.55 * size and -0.5 * size < word.left - before.right < RUN_GAP * size
    return rise < 0.55 * size and not word.text.isascii() and -0.5 * size < before.left - word.right < RUN_GAP * size


def _is_drop_cap(initial: Word, word: Word) -> bool:
    """A paragraph's first letter, which hangs down beside its first lines."""
    size = word.style.size
    return (
        len(initial.text) == 1
        and initial.text.isupper()
        and initial.text not in "AI"  # These are words too.
        and size < initial.baseline - word.baseline < initial.style.size
        and abs(word.left - initial.right) < size
    )


def _outweighs(word: Word, main: Word) -> bool:
    """Which of two words tells the size and baseline of their run. Neither a mark nor a large bullet does."""
    if word.style.size > 1.1 * main.style.size:
        return word.text[0].isalnum() or len(word.text) > 1
    return len(main.text) == 1 and not main.text.isalnum() and word.style.size >= 0.6 * main.style.size


def unbroken(words: list[Word]) -> list[list[Word]]:
    """Words that no space parts, such as a figure and its footnote mark, which must stay together."""
    groups: list[list[Word]] = []
    for word in words:
        if groups and groups[-1][-1].end == word.start:
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def lines_of(runs: Iterable[Run]) -> list[Line]:
    lines: list[Line] = []
    tallest = None
    for run in sorted(runs, key=attrgetter("middle")):
        # A run is on a line if the middle of either lies within the other, as a superscript's does.
        if tallest is None or run.middle - tallest.middle > 0.55 * min(
            max(run.height, tallest.height), 1.6 * min(run.height, tallest.height)
        ):
            lines.append([])
            tallest = run
        elif run.height > tallest.height:
            tallest = run
        lines[-1].append(run)
    for line in lines:
        line.sort(key=attrgetter("left"))
    return lines


def text_of(line: Line) -> str:
    return " ".join([run.text for run in line])
