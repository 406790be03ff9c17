"""Keeps a page from writing the lines that are quoth's own: a header, a marker, a notice or a search hit."""

import re
import unicodedata
from collections.abc import Callable

from quoth.links import brackets_pair_up

# Every marker and notice opens with one of these. Any other line in brackets that offers a call is caught too.
_BRACKETED = (
    r"\[ *(?:\.\.\.? *\S[^\]]|(?:showing|(?:next )?best passages|the ranking ends|nothing matches|no match"
    r"|not on this page|not in this part|the page seems|the query|continue with|pass a start|next page:|top keys"
    r"|that is the end|found \d|passages are|to read a page|links that may answer|read \d+ of \d)"
    r"(?!.*\]\()|page \d+ *\]$|[^\]]*(?:start=\d|more:\d|raw=true|web_fetch)(?!.*\]\())"
)
_FIELDS = ("Title", "URL", "Author", "Date", "Site", "Note", "Snippet", "Passages")
_FIELD = rf"(?:{'|'.join(_FIELDS)}) *:(?: |$)"
_IN_PROSE = re.compile(rf"(?i:{_BRACKETED})|{_FIELD}")
# A backslash changes code, and `Date:` or `Note:` is common there. No header or hit is without its title or URL.
_IN_CODE = re.compile(rf"(?i:{_BRACKETED})|(?:Title|URL) *: ")
_IN_HITS = re.compile(rf"{_FIELD}|-{{3,}}$")
# Most lines are told by their first three characters.
_OWN_OPENINGS = frozenset({"---", *(name[:3] for name in _FIELDS)})
# Letters and signs by their category, which are drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_UNDRAWN = ("Cf", "Mn", "Me", "Cc", "Cn")


def escaped(text: str, *, is_code: bool = False) -> str:
    """`text` with a backslash in each line that a reader could take for quoth's."""
    return _escaped(text, (_IN_CODE if is_code else _IN_PROSE).match)


def escaped_in_hit(passages: str) -> str:
    """Passages that are `escaped` already, for a list of hits, in which more lines have a meaning."""
    return _escaped(passages, _IN_HITS.match)


def inside_brackets(text: str) -> str:
    """A page's words for a marker or notice, which they must not be able to close."""
    return text if brackets_pair_up(text) else text.replace("[", "(").replace("]", ")")


def _escaped(text: str, is_own: Callable[[str], object]) -> str:
    lines = text.splitlines(keepends=True)
    for index, line in enumerate(lines):
        opening = line[:3]
        if opening.isascii() and opening.isprintable() and opening[0] not in " [" and opening not in _OWN_OPENINGS:
            continue
        if is_own(drawn := _as_drawn(line)):
            # Markdown's own escape: before the bracket or rule, or before a field's colon.
            sign = drawn[0] if drawn[0] in "[-" else ":"
            at = next((at for at, letter in enumerate(line) if sign in unicodedata.normalize("NFKC", letter)), 0)
            lines[index] = f"{line[:at]}\\{line[at:]}"
    return "".join(lines)


def _as_drawn(line: str) -> str:
    if line.isascii():
        return line.strip()
    line = unicodedata.normalize("NFKC", line)
    undrawn = [letter for letter in set(line) if letter in _BLANKS or unicodedata.category(letter) in _UNDRAWN]
    return line.translate(dict.fromkeys(map(ord, undrawn))).strip()
