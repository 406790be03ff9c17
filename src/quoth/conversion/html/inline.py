"""One run of inline text, from the pieces that the walk meets to finished Markdown.

Markup is held between NULs, which the HTML parser never leaves in text. So the page's own characters can be told
from ours, and escaped once a block rather than once a text node.
"""

import re

import msgspec

from quoth.conversion import syntax
from quoth.conversion.escaping import escape, fence, may_be_markup, unpaired
from quoth.document import visible
from quoth.links import brackets_pair_up

# A line break. It counts as white space, so it moves outside emphasis and links as a space does.
BREAK = "\x1e"

_WHOLE_PRICE = r"[$€£¥₹]\s?\d[\d,]*$"
_FOOTNOTE_MARK = re.compile(r"\d{1,3}")
_FULL_SIZE = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_PERMALINK_GLYPHS = "¶#§🔗⚓↩↑^\ufe0e\ufe0f\u200b\uf0c1 "


def markup(text: str) -> str:
    """Marks `text` as finished Markdown, which is not to be escaped."""
    return f"\0{text}\0"


STRONG, EMPHASIS, STRUCK = markup("**"), markup("*"), markup("~~")
_OPEN_LINK = markup("[")
_OPEN_ADDRESS, _CLOSE_ADDRESS = markup("<"), markup(">")


class Span(msgspec.Struct, gc=False):
    """Emphasis or a link that is open. It outlives a block, as a link around a whole card does."""

    start: int
    mark: str = ""
    """The marks around emphasis. A link has none."""
    target: str = ""
    """Where a link leads. Empty when it is not to be written, or was written already."""
    local: bool = False
    """Whether a link stays on this page."""


class Tally(msgspec.Struct, gc=False):
    """What a block's characters are. The content model reads this."""

    links: int = 0
    linked: int = 0
    local: int = 0
    emphasised: int = 0
    code: int = 0
    unread: int = 0
    """Those of the items that follow it in a menu."""
    alt: int = 0
    control: int = 0
    names: str | None = None
    """The class of the first inline element that has one."""
    steps: int = 0
    """Its links to the next, the previous or the parent page."""
    footnotes: list[str] | None = None
    """The anchors that its footnote marks lead to."""
    authors: tuple[str, ...] = ()
    time: str = ""
    """That of its first `<time>`."""


class Line:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.spans: list[Span] = []
        self.tally = Tally()
        self._last_code = ("", "")

    def close(self) -> None:
        """Ends the innermost span."""
        self.wrap(self.spans.pop())

    def last_character(self) -> str:
        """That of the page's own text."""
        part = self.parts[-1]
        return (part.rsplit("\0", 2)[0] if part.endswith("\0") else part)[-1:]

    def code(self, text: str) -> None:
        text = visible(text.replace(BREAK, " "))
        if text[:1].isspace():
            self.parts.append(" ")
        source = " ".join(text.split())
        if not source:
            return
        self.tally.code += len(source)
        written, previous = self._last_code
        if self.parts and self.parts[-1] is written and not (self.spans and self.spans[-1].start == len(self.parts)):
            self.parts.pop()  # Backticks that touch would read as one longer fence.
            source = previous + source
        ticks = fence(source, 1)
        written = f"\0`{source}`\0" if ticks == "`" else markup(f"{ticks} {source} {ticks}")
        self._last_code = (written, source)
        self.parts.append(written)
        if text[-1].isspace():
            self.parts.append(" ")

    def script(self, start: int, sign: str, *, touches_word: bool) -> None:
        """Makes a superscript (`^`) or subscript (`_`) of the parts from `start` on."""
        inner = "".join(self.parts[start:])
        text = " ".join(_own_text(inner).split())
        if not inner.strip():
            return
        space = " " if inner[-1].isspace() else ""
        if sign == "^" and self.is_cents(text.lstrip(".,"), start):
            self.parts[start:] = text if text[0] in ".," else f".{text}", space
        elif "\0" not in inner and (small := syntax.in_small_characters(text, sign)):
            self.parts[start:] = small, space
        elif marks := syntax.script_marks(text, sign, touches_word=touches_word and not space):
            self.parts[start:] = markup(marks[0]), inner.strip(), markup(marks[1]), space

    def is_cents(self, text: str, start: int) -> bool:
        """Whether `text`, at this place among the parts, is the cents of a price that lacks its point."""
        is_two_digits = len(text) == 2 and text.isdecimal()
        return is_two_digits and bool(
            re.search(_WHOLE_PRICE, _own_text("".join(self.parts[max(0, start - 4) : start]))[-24:])
        )

    def take(self) -> tuple[list[str], str]:
        """Empties the line. Returns its lines of Markdown, and its words without markup."""
        if self.spans:
            for span in reversed(self.spans):
                self.wrap(span)
                span.start = 0
        text = "".join(self.parts)
        self.parts.clear()
        if BREAK not in text:
            line, plain = finish_line(text)
            return [line] if line else [], plain
        finished = [finish_line(line, alone=False) for line in text.split(BREAK)]
        return [line for line, _ in finished if line], " ".join([plain for _, plain in finished if plain])

    def wrap(self, span: Span) -> None:
        """Puts the span's marks around the parts from its start on, and leaves white space outside."""
        parts = self.parts
        inner = "".join(parts[span.start :])
        text = inner.strip()
        if not text:
            return
        tally = self.tally
        if span.mark:
            opener = closer = span.mark
            tally.emphasised += len(text)
        elif span.local and not text.strip(_PERMALINK_GLYPHS):
            del parts[span.start :]
            return
        elif (
            span.local
            and _FOOTNOTE_MARK.fullmatch(mark := _own_text(text).translate(_FULL_SIZE))
            and self._touches(span)
        ):
            parts[span.start :] = (f"[{mark}]{inner[len(inner.rstrip()) :]}",)  # Or it would join the number before it.
            return
        else:
            size = len(" ".join(text.split())) if "\n" in text else len(text)
            tally.links += 1
            tally.linked += size
            tally.local += size * span.local
            if not span.target:
                return
            if "[" in text or "]" in text:
                text = _with_safe_brackets(text)
            if "." in text and " " not in text and "\0" not in text and _is_address(text, span.target):
                opener, text, closer = _OPEN_ADDRESS, span.target, _CLOSE_ADDRESS
            else:
                opener, closer = _OPEN_LINK, f"\0]({span.target})\0"
            span.target = ""
        if len(text) == len(inner):
            parts[span.start :] = (opener + text + closer,)
        else:
            before, after = inner[: len(inner) - len(inner.lstrip())], inner[len(inner.rstrip()) :]
            parts[span.start :] = (f"{before}{opener}{text}{closer}{after}",)

    def _touches(self, span: Span) -> bool:
        return span.start > 0 and not self.parts[span.start - 1][-1:].isspace()


def _own_text(marked: str) -> str:
    return "".join(marked.split("\0")[::2])


def _is_address(text: str, target: str) -> bool:
    """Whether a link's text is its target, perhaps without its scheme or cut short."""
    shown = text.split("://")[-1].removeprefix("www.").rstrip("/")
    address = target.partition("://")[2].removeprefix("www.").rstrip("/")
    is_cut = "/" in shown and shown.endswith(("…", "...")) and address.startswith(shown.rstrip("…."))
    return is_cut or (shown == address and ("/" in text))


def link_label(label: str, target: str) -> str:
    """A link around a finished line."""
    if "[" in label or "]" in label:
        label = _with_safe_brackets(label.replace("\\](", "](")).replace("\0", "").replace("](", "] (")
    return f"<{target}>" if "/" in label and _is_address(label, target) else f"[{label}]({target})"


def finish_line(text: str, *, alone: bool = True) -> tuple[str, str]:
    """The Markdown and the plain words of one line. It is `alone` if its block has no other."""
    if "\0" not in text:
        text = text.strip()
        if "  " in text or not text.isprintable():
            text = " ".join(visible(" ".join(text.split())).split())
        return escape(text, unpaired(text) if alone else "") if may_be_markup(text) else text, text
    text = text.strip()
    if "  " in text or not text.replace("\0", "").isprintable():
        text = " ".join(text.split())
    if "\0\0" in text:
        text = text.replace(STRONG * 2, "").replace(EMPHASIS * 2, "").replace(STRUCK * 2, "").replace(")\0\0[", ") [")
    pieces = text.split("\0")
    plain = "".join(pieces[::2])
    if not plain.isprintable():
        pieces[::2] = map(visible, pieces[::2])
        plain = "".join(pieces[::2])
        if not plain.strip() and not any(piece[0] in "`$" for piece in pieces[1::2]):
            return "", ""
    if may_be_markup(plain):
        harmless = unpaired(text) if alone else ""
        is_address = [False, *(mark == "<" for mark in pieces[1::2])]
        pieces[::2] = [
            text if raw else escape(text, harmless) for text, raw in zip(pieces[::2], is_address, strict=True)
        ]
    if "!" in plain:
        for index in range(1, len(pieces), 2):
            if pieces[index] == "[" and pieces[index - 1].endswith("!"):  # It would make the link an image.
                pieces[index - 1] = pieces[index - 1][:-1] + "\\!"
    return "".join(pieces).strip(), plain


def _with_safe_brackets(label: str) -> str:
    """A link's `label`, with its brackets escaped unless they pair up."""
    pieces = label.split("\0")
    if brackets_pair_up("".join(pieces[::2])):
        return label
    pieces[::2] = [piece.replace("[", markup("\\[")).replace("]", markup("\\]")) for piece in pieces[::2]]
    return "\0".join(pieces)
