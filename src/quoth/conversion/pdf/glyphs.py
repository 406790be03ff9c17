"""Glyphs that PDFium has no character for. The engine also looks inside the font, so here alone its text is used."""

import re

from liteparse import TextItem

from quoth.conversion.pdf.runs import Run
from quoth.conversion.pdf.word import NO_END, UNKNOWN, Word

_UNNAMED = re.compile(f"[{UNKNOWN}\\ue000-\\uf8ff]")
_NOT_LETTER = re.compile(f"[^\\w{UNKNOWN}\\ue000-\\uf8ff]")
_FORMULA = re.compile(r"\$[^$]*(?:\\[a-z]|[_^]\{)")  # The engine writes one as TeX, which covers other runs too.
_LETTERS = r"[^\\W\\d]"  # As a replacement in `re.sub`.


def named(run: Run, items: list[TextItem]) -> Run:
    """`items` are the engine's for the same place."""
    if run.style.is_unmapped:
        run = _deciphered(run, items)
    return _with_ligatures(run, "".join(item.text for item in items)) if _UNNAMED.search(run.text) else run


def _deciphered(run: Run, items: list[TextItem]) -> Run:
    """Glyph numbers are often the characters' own. Where they are not, the engine's words are quite different."""
    inside = [item for item in items if run.left - run.height < item.x and item.x + item.width < run.right + run.height]
    words = [word for item in inside for word in re.findall(r"\w{3,}", item.text)]
    if len(inside) < len(items) or any(_FORMULA.search(item.text) for item in items):
        return run
    if sum(word in run.text for word in words) >= len(words) / 3:
        return run
    start = run.words[0].start
    return Run(
        [
            Word(i.text, i.x, run.top, i.x + i.width, run.bottom, run.baseline, run.style, start, NO_END)
            for i in inside
            if i.text.strip()
        ]
    )


def _with_ligatures(run: Run, spelt: str) -> Run:
    """A ligature such as "Th" is found in the engine's text by the letters around it."""
    letters = [_NOT_LETTER.sub("", word.text) for word in run.words]
    spelt = _NOT_LETTER.sub("", re.sub(r"\\[a-z]+", "", spelt))  # Without the engine's TeX commands.
    for index, word in enumerate(run.words):
        unnamed = len(_UNNAMED.findall(word.text))
        if 0 < unnamed < 4 and any(map(str.isalpha, "".join(each.text for each in run.words[index : index + 2]))):
            before, after = ("".join(side) for side in (letters[:index][-1:], letters[index + 1 : index + 2]))
            pattern = _UNNAMED.sub(_LETTERS + "{1,3}", before) + _UNNAMED.sub(f"({_LETTERS}{{2,3}})", letters[index])
            if found := re.search(("" if before else "^") + pattern + _UNNAMED.sub(_LETTERS + "{1,3}", after), spelt):
                for name in found.groups():
                    word.text = _UNNAMED.sub(name, word.text, count=1)
    return Run(run.words)
