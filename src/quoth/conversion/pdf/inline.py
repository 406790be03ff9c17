"""Runs as text or Markdown. This alone turns words into characters, and it writes each word once."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from quoth.conversion import syntax
from quoth.conversion.escaping import escape, may_be_markup, unpaired
from quoth.conversion.pdf.line_ends import Vocabulary
from quoth.conversion.pdf.runs import SMALLEST_SCRIPT, Line
from quoth.conversion.pdf.word import Word

SPACE = 0.12  # Times the type's size: the narrowest gap that parts two words which are not drawn in turn.

Token = tuple[str, str, Word]
"""What stands before a word, how the word is written, and the word."""


def markdown(lines: list[Line], vocabulary: Vocabulary, *, styled: bool = True, skip: int = 0) -> str:
    """Some lines as one, without their first `skip` words."""
    tokens: list[Token] = []
    for line in lines:
        following = list(tokens_of(line))
        if tokens:
            before, end, last = tokens[-1]
            written, joint = vocabulary.join(end, following[0][1])
            if end + following[0][1] in last.link or (end == "-" and not before):  # An address, or a lone hyphen.
                written, joint = end, ""
            elif last.style.is_fixed_width:
                written = end
            tokens[-1], following[0] = (before, written, last), (joint, *following[0][1:])
        tokens += following
    del tokens[:skip]
    pieces = []
    for link, group in groupby(tokens, lambda token: token[2].link):
        linked = list(group)
        text = _styled(linked, styled=styled and not link)
        pieces += [linked[0][0], syntax.link(text, link) if link else text]
    return "".join(pieces[1:])


def tokens_of(line: Line) -> Iterator[Token]:
    if len(line) > 1 and _reads_leftwards(line):
        line = line[::-1]
    words = [word for run in line for word in run.words]
    base, before = max(line, key=lambda run: len(run.text)), words[0]
    baseline, size = base.baseline, base.style.size
    for word in words:
        style = word.style
        touches = style.is_level and abs(word.left - before.right) < SPACE * style.size
        if word.start == before.end:
            gap = " " if style.is_level and word.left - before.right > 0.5 * max(size, style.size) else ""
        else:  # PDFium also breaks the line at a superscript.
            gap = "" if touches and (word.start != before.end + 1 or word.baseline != before.baseline) else " "
        text, rise = word.text, baseline - word.baseline
        if (
            abs(rise) > 0.1 * size
            and style.is_level
            and _is_script(word, size, rise, is_attached=not gap and word is not before)
        ):
            text = syntax.raised(text) if rise > 0 else syntax.lowered(text)
        elif style.size > 0.9 * size or gap:
            baseline, size = (word.baseline, style.size) if text[0].isalnum() else (baseline, size)
        yield gap, text, word
        before = word


def _is_script(word: Word, size: float, rise: float, *, is_attached: bool) -> bool:
    if SMALLEST_SCRIPT * size <= word.style.size < 0.9 * size:
        return ((is_attached or rise > 0.2 * size) and any(map(str.isalnum, word.text))) or (
            is_attached and word.text in "+-−=()"
        )
    return is_attached and rise > 0.25 * size and word.style.size < 1.05 * size and word.text[-1].isdigit()


def _reads_leftwards(line: Line) -> bool:
    letters = [unicodedata.bidirectional(letter) for run in line if not run.text.isascii() for letter in run.text]
    return letters.count("R") + letters.count("AL") > sum(len(run.text) for run in line) / 2


def _styled(tokens: list[Token], *, styled: bool) -> str:
    """Without the space before the first word."""
    pieces = []
    marked = [(_marks(word, styled), gap + text) for gap, text, word in tokens]
    if may_be_markup(whole := "".join([text for _, text in marked])):
        harmless = unpaired(whole)
        for index, (gap, text, word) in enumerate(tokens):
            if marked[index][0] != "`" and len(text) > 1 and text in word.text and not word.link:
                marked[index] = marked[index][0], gap + escape(text, harmless)
    for marks, group in groupby(marked, itemgetter(0)):
        spaced = "".join([text for _, text in group])
        text = spaced.lstrip(" ")
        pieces.append(spaced[: len(spaced) - len(text)])
        if marks == "`" and "`" not in text:
            pieces.append(f"`{text}`")
        else:
            marks = marks.strip("`") if any(map(str.isalnum, text)) else ""
            pieces.append(f"{marks}{text}{marks[::-1]}")
    return "".join(pieces[1:])


def _marks(word: Word, styled: bool) -> str:
    if word.is_struck:
        return "~~"
    return word.style.marks if styled else ""
