"""Signs that TeX and equation editors draw as short rules, and which are therefore missing from the text."""

from bisect import bisect_left
from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile
from operator import attrgetter

from quoth.conversion.pdf.inline import tokens_of
from quoth.conversion.pdf.rules import Rule, Rules
from quoth.conversion.pdf.runs import Run, box_of
from quoth.conversion.pdf.word import Word

LONGEST_UNDERSCORES = 9.0  # Points. A longer rule is a blank to fill in.
UNDERSCORE = 0.38  # Times the type's size.
LONGEST_FRACTION = 300.0  # Points.
LIMIT_WORDS = 8  # In the small type of a sum's limits, before its formula goes on.
AXIS = 0.25  # Times the type's size, by which a fraction's bar is above the baseline of its formula.


def spelt_out(words: list[Word], rules: Rules) -> list[Word]:
    _lower_tall_signs(words)
    if not rules.horizontal:
        return words
    _bracket_roots(words, rules)
    return _with_fractions(_with_underscores(words, rules), rules)


def _lower_tall_signs(words: list[Word]) -> None:
    """A sum or an integral hangs from its baseline, which would put it on the line above."""
    for index in [index for index, word in enumerate(words) if word.style.is_tall_math]:
        sign, size = words[index], words[index].style.size
        for word in words[max(index - 1, 0) : index + LIMIT_WORDS]:
            is_beside = max(sign.left - word.right, word.left - sign.right) < 4 * size
            if is_beside and word.style.size > 0.9 * size and 0.5 < (word.baseline - sign.baseline) / size < 1.6:
                sign.baseline = word.baseline
                break


def _bracket_roots(words: list[Word], rules: Rules) -> None:
    """The sign hangs from its bar, above its own line, and only the bar shows how far the root goes."""
    for index in [index for index, word in enumerate(words) if word.text == "√"]:
        sign = words[index]
        for bar in rules.horizontal:
            is_its = abs(bar.start - sign.right) < 1 and sign.top - 1 < bar.place < sign.bottom
            if is_its and (under := list(takewhile(partial(_is_along, bar=bar), words[index + 1 :]))):
                sign.baseline, sign.end = under[0].baseline, under[0].start
                if len(under) > 1 or len(under[0].text) > 1:
                    sign.text, under[-1].text = "√(", under[-1].text + ")"
                break


def _with_underscores(words: list[Word], rules: Rules) -> list[Word]:
    """Without them, `max_size` would be two words."""
    short = [rule for rule in rules.horizontal if rule.end - rule.start < LONGEST_UNDERSCORES]
    if not (short := _without_underlines(short, words)):
        return words
    joined: list[Word] = []
    is_open = False
    for word in words:
        size = word.style.size
        if is_open and word.style is joined[-1].style and abs(word.left - joined[-1].right) < 0.15 * size:
            joined[-1].extend(word)
        else:
            joined.append(word)
        last, is_open = joined[-1], False
        for rule in _on_baseline(short, word):
            underscores = "_" * round((rule.end - rule.start) / (UNDERSCORE * size))
            if abs(rule.start - last.right) < 0.2 * size:
                last.text, last.right, is_open = last.text + underscores, rule.end, True
            elif abs(rule.end - last.left) < 0.1 * size and not (len(joined) > 1 and joined[-2].right == rule.end):
                last.text, last.left = underscores + last.text, rule.start
    return joined


def _without_underlines(short: list[Rule], words: list[Word]) -> list[Rule]:
    """An underlined digit in 150 must not make it 1_5_0."""
    underlines = {
        rule
        for word in (words if short else ())
        for rule in _on_baseline(short, word)
        if word.left < (rule.start + rule.end) / 2 < word.right
    }
    return [rule for rule in short if rule not in underlines]


def _on_baseline(rules: list[Rule], word: Word) -> list[Rule]:
    reach = 0.1 * word.style.size
    first, last = (bisect_left(rules, word.baseline + side, key=attrgetter("place")) for side in (-reach, reach))
    return rules[first:last]


def _with_fractions(words: list[Word], rules: Rules) -> list[Word]:
    """Each becomes one word, such as `(1/2)`, whose brackets keep it apart from a number before it."""
    bars = [rule for rule in rules.horizontal if rule.end - rule.start < LONGEST_FRACTION]
    # A numerator ends where the text steps down and back.
    steps = [(a, b) for a, b in pairwise(words) if b.left < a.right and 0 < b.baseline - a.baseline < 2 * b.style.size]
    for bar in sorted(bars, key=lambda rule: rule.end - rule.start):
        for above, below in steps:
            if above.baseline < bar.place < below.baseline and _is_along(above, bar) and below in words:
                _join_fraction(words, words.index(below), bar)
    return words


def _join_fraction(words: list[Word], middle: int, bar: Rule) -> None:
    start = end = middle
    while start and _is_along(words[start - 1], bar) and words[start - 1].baseline < bar.place:
        start -= 1
    while end < len(words) and _is_along(words[end], bar) and words[end].baseline > bar.place:
        end += 1
    # The rule over a total has no word beside it at its own height.
    beside = [
        word
        for word in words[max(start - 3, 0) : start] + words[end : end + 3]
        if abs(word.baseline - bar.place - AXIS * word.style.size) < 0.1 * word.style.size
        and max(bar.start - word.right, word.left - bar.end) < 2 * word.style.size
    ]
    if not (start < middle < end and beside):
        return
    left, top, right, bottom = box_of(words[start:end])
    style = replace(beside[0].style, marks="", is_unmapped=False, is_tall_math=False)
    if max(left - bar.start, bar.end - right) < 0.4 * style.size:
        text = f"({_term(words[start:middle])}/{_term(words[middle:end])})"
        place = words[start].start, words[end - 1].end
        words[start:end] = [Word(text, bar.start, top, bar.end, bottom, beside[0].baseline, style, *place)]


def _is_along(word: Word, bar: Rule) -> bool:
    is_near = abs(word.baseline - bar.place) < 2 * word.style.size
    return is_near and bar.start - 1 < word.left and word.right < bar.end + 1


def _term(words: list[Word]) -> str:
    text = "".join(gap + text for gap, text, _ in tokens_of([Run(words)])).strip()
    return text if len(text) == 1 or text.isdecimal() else f"({text})"
