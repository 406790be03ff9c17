"""Mark an RTF file's superscripts and hidden text, which anydoc would show as plain text."""

import re

from quoth.conversion.office.marks import END, HIDDEN, LOWERED, RAISED
from quoth.errors import Unreadable

_STYLES = {b"super": RAISED, b"sub": LOWERED, b"v": HIDDEN}
_TOKEN = re.compile(rb"[{}]|\\(super|sub|v|nosupersub|plain|par|cell)(0?)(?![a-z0-9]) ?|\\[\\{}]")


def marked(data: bytes) -> bytes:
    """Styles in RTF last until they are switched off or their group closes."""
    outer: list[str] = []
    current = ""

    def mark(token: re.Match[bytes]) -> bytes:
        nonlocal current
        before = current
        if token[0] == b"{":
            outer.append(current)
        elif token[0] == b"}":
            current = outer.pop() if outer else ""
            # The mark goes inside the group, which may be one that is never shown.
            return (_character(current or END) if current != before else b"") + b"}"
        elif token[1] in _STYLES and not token[2]:
            current = _STYLES[token[1]]
        elif token[1] in (b"par", b"cell"):
            return token[0] + (_character(current) if current else b"")
        elif token[1] and (token[1] == b"plain" or (token[1] == b"v") == (current == HIDDEN)):
            current = ""
        return token[0] + (_character(current or END) if current != before else b"")

    result = _TOKEN.sub(mark, data)
    if outer and not data.rstrip(b"\0 \r\n").endswith(b"}"):
        raise Unreadable("The rtf file is cut short: its end is missing", "Fetch it again, or try another copy.")
    return result


def _character(character: str) -> bytes:
    return b"{\\uc0\\u%d }" % (ord(character) - 0x10000)
