"""The one dialect of Markdown that every format is written in, and how numbers are spelt in it."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from quoth.conversion.escaping import fence
from quoth.document import Block, visible
from quoth.links import untracked

# A cell that spans columns is repeated in each if it is a short label. A longer one is written once.
MAX_REPEATED_LABEL = 40

SUPERSCRIPTS = str.maketrans("0123456789+-−=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
SUBSCRIPTS = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")

_NUMERALS = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")),
    *((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_HAS_SMALL_FORM = re.compile(r"[0-9+\-−=(), ]*")
_NEEDS_NO_MARK = re.compile(r"st|nd|rd|th|er|e|ème|TM|SM|\[.*\]|\W+")
_ONE_WORD = re.compile(r"[-−+]?[^\W_]+")
_OPENS_A_BLOCK = re.compile(r"^(?=#{1,6} |```|~~~|\|)", re.MULTILINE)
_FOLLOWABLE = re.compile(r"(?i)(?:https?|mailto|ftp|tel):|[^:]*$")


def heading(text: str, level: int, anchors: tuple[str, ...] = ()) -> Block:
    level = min(max(level, 1), 6)
    return Block("heading", f"{'#' * level} {visible(' '.join(text.split()))}", level=level, anchors=anchors)


def paragraph(text: str, joint: str = "\n\n") -> Block:
    return Block("text", _OPENS_A_BLOCK.sub(r"\\", visible(text)), joint)


def code(text: str, language: str = "") -> Block:
    text = visible(text).strip("\r\n")
    ticks = fence(text, 3)
    return Block("code", f"{ticks}{re.sub(r'[^A-Za-z0-9+#-]', '', language)}\n{text}\n{ticks}")


def table(rows: Sequence[Sequence[str]]) -> Block:
    """The first row is the header."""
    width = max(map(len, rows))
    lines = [_row([*row, *[""] * (width - len(row))]) for row in rows]
    lines.insert(1, table_rule(width))
    return Block("table", visible("\n".join(lines)))


def table_row(cells: Iterable[str]) -> str:
    return "|" + "".join([f" {cell} |" if cell else " |" for cell in cells])


def table_rule(width: int) -> str:
    return "|" + " --- |" * width


def link(text: str, url: str) -> str:
    if not url or not _FOLLOWABLE.match(url):
        return text
    target = re.sub(r"[\s()<>]", lambda unsafe: quote(unsafe[0]), untracked(url))
    return f"<{target}>" if text.strip() in ("", url) else f"[{text}]({target})"


def roman(number: int) -> str:
    """In lower case."""
    text = ""
    for value, numeral in _NUMERALS:
        times, number = divmod(number, value)
        text += numeral * times
    return text


def size_in_words(count: int) -> str:
    if count < 1024:
        return f"{count} bytes"
    return f"{count / 1024:.0f} KB" if count < 1024**2 else f"{count / 1024**2:.1f} MB"


def raised(text: str) -> str:
    """A superscript that cannot be misread: 10⁶ must not become 106."""
    return _script(text, "^")


def lowered(text: str) -> str:
    return _script(text, "_")


def in_small_characters(text: str, sign: str) -> str | None:
    """A superscript (`^`) or subscript (`_`) in Unicode's own characters, if it has them all."""
    return text.translate(SUPERSCRIPTS if sign == "^" else SUBSCRIPTS) if _HAS_SMALL_FORM.fullmatch(text) else None


def script_marks(text: str, sign: str, *, touches_word: bool) -> tuple[str, str] | None:
    """What stands before and after any other script: `x^n`, `x^(n+1)`. An ordinal's ending or a sign needs nothing."""
    if _NEEDS_NO_MARK.fullmatch(text):
        return None
    return (sign, "") if _ONE_WORD.fullmatch(text) and not touches_word else (f"{sign}(", ")")


def _script(text: str, sign: str) -> str:
    if (small := in_small_characters(text, sign)) is not None:
        return small
    marks = script_marks(text.strip(), sign, touches_word=True)  # What follows is not known here.
    return text.replace(text.strip(), text.strip().join(marks), 1) if marks else text


def _row(cells: Iterable[str]) -> str:
    return table_row([re.sub(r"\\?\|", r"\\|", " ".join(cell.split())) for cell in cells])
