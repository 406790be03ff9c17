"""Write the Markdown that PDF, Office files and notebooks have in common."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from quoth.document import Block, visible

SUPERSCRIPTS = str.maketrans("0123456789+-−=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
SUBSCRIPTS = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")

_RAISABLE = re.compile(r"[0-9+\-−=(), ]*")
_OPENS_A_BLOCK = re.compile(r"^(?=#{1,6} |```|~~~|\|)", re.MULTILINE)
_FOLLOWABLE = re.compile(r"(?i)(?:https?|mailto|ftp|tel):|[^:]*$")


def heading(text: str, level: int, anchors: tuple[str, ...] = ()) -> Block:
    level = min(max(level, 1), 6)
    return Block("heading", f"{'#' * level} {visible(' '.join(text.split()))}", level=level, anchors=anchors)


def paragraph(text: str, joint: str = "\n\n") -> Block:
    return Block("text", _OPENS_A_BLOCK.sub(r"\\", visible(text)), joint)


def code(text: str, language: str = "") -> Block:
    text = visible(text).strip("\r\n")
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return Block("code", f"{fence}{re.sub(r'[^A-Za-z0-9+#-]', '', language)}\n{text}\n{fence}")


def table(rows: Sequence[Sequence[str]]) -> Block:
    """The first row is the header."""
    width = max(map(len, rows))
    lines = [_row([*row, *[""] * (width - len(row))]) for row in rows]
    lines.insert(1, "|" + "---|" * width)
    return Block("table", visible("\n".join(lines)))


def link(text: str, url: str) -> str:
    if not url or not _FOLLOWABLE.match(url):
        return text
    target = re.sub(r"[\s()<>]", lambda unsafe: quote(unsafe[0]), url)
    return target if text.strip() in ("", url) else f"[{text}]({target})"


def raised(text: str) -> str:
    """A superscript that cannot be misread: 10⁶ must not become 106."""
    if _RAISABLE.fullmatch(text):
        return text.translate(SUPERSCRIPTS)
    return text if text.strip() in ("st", "nd", "rd", "th", "®", "™", "*", "†", "‡") else f"<sup>{text}</sup>"


def lowered(text: str) -> str:
    return text.translate(SUBSCRIPTS) if _RAISABLE.fullmatch(text) else f"<sub>{text}</sub>"


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(re.sub(r"\\?\|", r"\\|", " ".join(cell.split())) for cell in cells) + " |"
