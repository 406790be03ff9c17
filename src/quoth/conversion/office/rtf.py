"""Mark an RTF file's superscripts, hidden text and tracked deletions, which anydoc would show as plain text."""

import re
from typing import NamedTuple

from quoth.conversion.office.marks import END, HIDDEN, LOWERED, RAISED
from quoth.errors import Unreadable

LEAST_SHIFT = 4  # Half-points. Text that is moved by less is only being lined up.

_SHIFTS = {b"up": RAISED, b"dn": LOWERED}  # How older programs write a superscript.
_GROUP_END = re.compile(rb"\s*+}")
_SCRIPTS = {b"super": RAISED, b"sub": LOWERED, b"nosupersub": END}
_TOKEN = re.compile(rb"[{}]|\\(super|sub|up|dn|v|deleted|nosupersub|plain|par|cell)(\d{0,9}+)(?![a-z]) ?|\\[\\{}]")


class _Style(NamedTuple):
    script: str = END
    shift: str = END
    is_hidden: bool = False
    is_deleted: bool = False

    @property
    def mark(self) -> str:
        if self.is_hidden or self.is_deleted:
            return HIDDEN
        return self.shift if self.script == END else self.script

    def after(self, word: bytes, number: bytes) -> "_Style":
        is_on = number != b"0"
        if word in _SHIFTS:
            return self._replace(shift=_SHIFTS[word] if int(number or LEAST_SHIFT) >= LEAST_SHIFT else END)
        if word in _SCRIPTS:
            return self._replace(script=_SCRIPTS[word] if is_on else END)
        if word == b"v":
            return self._replace(is_hidden=is_on)
        return self._replace(is_deleted=is_on) if word == b"deleted" else _Style()


def marked(data: bytes) -> bytes:
    """Styles in RTF last until they are switched off or their group closes."""
    outer: list[_Style] = []
    style, written = _Style(), END

    def mark(token: re.Match[bytes]) -> bytes:
        nonlocal style, written
        if token[0] == b"{":
            outer.append(style)
        elif token[0] == b"}":
            style = outer.pop() if outer else _Style()
        elif token[1] in (b"par", b"cell"):  # A mark lasts only to the end of its paragraph.
            written = END
            if _GROUP_END.match(data, token.end()):  # After a row's last cell, a mark would make another.
                return token[0]
        elif token[1]:
            style = style.after(token[1], token[2])
        change = b"{\\uc0\\u%d }" % (ord(style.mark) - 0x10000) if style.mark != written else b""
        written = style.mark
        # The mark goes inside the group, which may be one that is never shown.
        return change + b"}" if token[0] == b"}" else token[0] + change

    result = _TOKEN.sub(mark, data)
    if outer and not data.rstrip(b"\0 \r\n").endswith(b"}"):
        raise Unreadable("The rtf file is cut short: its end is missing", "Fetch it again, or try another copy.")
    return result
