"""Mark an RTF file's superscripts, hidden text and tracked deletions, which anydoc would show as plain text."""

import re
from typing import NamedTuple

from quoth.conversion.office.marks import END, HIDDEN, LOWERED, RAISED
from quoth.errors import Unreadable

_SCRIPTS = {b"super": RAISED, b"sub": LOWERED, b"nosupersub": END}
_TOKEN = re.compile(rb"[{}]|\\(super|sub|v|deleted|nosupersub|plain|par|cell)(0?)(?![a-z0-9]) ?|\\[\\{}]")


class _Style(NamedTuple):
    script: str = END
    is_hidden: bool = False
    is_deleted: bool = False

    @property
    def mark(self) -> str:
        return HIDDEN if self.is_hidden or self.is_deleted else self.script

    def after(self, word: bytes, *, is_on: bool) -> "_Style":
        if word in _SCRIPTS:
            return self._replace(script=_SCRIPTS[word] if is_on else END)
        if word == b"v":
            return self._replace(is_hidden=is_on)
        return self._replace(is_deleted=is_on) if word == b"deleted" else _Style()


def marked(data: bytes) -> bytes:
    """Styles in RTF last until they are switched off or their group closes."""
    outer: list[_Style] = []
    style = _Style()

    def mark(token: re.Match[bytes]) -> bytes:
        nonlocal style
        before = style.mark
        if token[0] == b"{":
            outer.append(style)
        elif token[0] == b"}":
            style = outer.pop() if outer else _Style()
        elif token[1] in (b"par", b"cell"):  # A mark lasts only to the end of its paragraph.
            before = END
        elif token[1]:
            style = style.after(token[1], is_on=not token[2])
        change = b"{\\uc0\\u%d }" % (ord(style.mark) - 0x10000) if style.mark != before else b""
        # The mark goes inside the group, which may be one that is never shown.
        return change + b"}" if token[0] == b"}" else token[0] + change

    result = _TOKEN.sub(mark, data)
    if outer and not data.rstrip(b"\0 \r\n").endswith(b"}"):
        raise Unreadable("The rtf file is cut short: its end is missing", "Fetch it again, or try another copy.")
    return result
