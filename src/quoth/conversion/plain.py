"""Text that is laid out with spaces, as RFCs, manual pages and changelogs are. Its units are sections and entries."""

import re
from collections.abc import Iterator
from itertools import accumulate

from quoth.conversion import verbatim
from quoth.conversion.units import MAX_DEPTH, Extent
from quoth.conversion.verbatim import HeadingLine
from quoth.document import Document

LONGEST_TITLE = 90
SURE_UNDERLINE = 8  # So many marks underline a title of any length.

_UNDERLINE = re.compile(r"([-=~^*+#\"'`])\1{2,}")
_NUMBERED = re.compile(r"(?:(Appendix [A-Z])|((?:\d{1,3}|[A-Z](?=\.\d))(?:\.\d{1,3})*))\.? {1,4}(?=[^\W\d]|[\"'\d]\w)")
_RELEASE = re.compile(
    r"(?i)(?:(?:version|release|changes (?:in|with|for)) (?:\w+ )?|v)?\d+(?:\.\d+)+\w*(?:$|:| +[-(\d])"
)
# Columns, as in a running header or a table of contents; or the end of a sentence.
_NO_TITLE = re.compile(r"\S {5,}\S|\. ?\. ?\.|(?:[.,;{]|::)$")
_BULLET = re.compile(r"(?:[-*+o•]|\(?\w{1,3}[.)]|\[\w+\])\s")
_OPTION_AND_TEXT = re.compile(r"(--?\w\S*(?:,? --?\w\S*)*(?: \S+)?) {2,}\S")


def document(text: str) -> Document:
    written = verbatim.with_line_feeds(text).split("\n")
    lines = [line.rstrip() for line in written]
    starts = [min(at, len(text)) for at in accumulate((len(line) + 1 for line in written), initial=0)]
    titles = dict(_titles(lines)) if len(lines) < 10 * verbatim.MAX_UNITS else {}
    headings = [HeadingLine(starts[at], starts[at + 1], level, anchors) for at, (level, anchors) in titles.items()]
    entries = [Extent("entry", starts[a], starts[b], starts[c], name) for a, b, c, name in _entries(lines, set(titles))]
    return Document(verbatim.blocks(text, units=entries, headings=headings))


def _titles(lines: list[str]) -> Iterator[tuple[int, tuple[int, tuple[str, ...]]]]:
    """Each heading's line, with its level and anchors. All follow a blank line or a rule."""
    underlines: list[str] = []
    # A numbered line may be only a step in a list, so it never ends a section that is underlined or in capitals.
    underlined = outer = 0
    padded = ["", *lines, "", ""]
    for number, line in enumerate(lines):
        before, after, then = padded[number], padded[number + 2], padded[number + 3]
        if not 0 < len(line) <= LONGEST_TITLE or (before and not _UNDERLINE.fullmatch(before)):
            continue
        if not any(map(str.isalnum, line)) or (line[0].isspace() and not (before and before == after)):
            continue
        if _UNDERLINE.fullmatch(after) and len(after) >= min(len(line) / 2, SURE_UNDERLINE) and after != "```":
            style = after[0] + before[:1]
            if style not in underlines:
                underlines.append(style)
            underlined = outer = underlines.index(style) + 1
            yield number, (min(underlined, 6), ())
        elif _NO_TITLE.search(line) or not (after or then):
            continue
        elif (numbered := _NUMBERED.match(line)) and not after:
            anchor = f"section-{numbered[2]}" if numbered[2] else f"appendix-{numbered[1][-1]}"
            outer = underlined if line.isupper() else outer
            yield number, (min(outer + anchor.count(".") + 1, 6), (anchor,))
        elif _RELEASE.match(line):
            yield number, (min(underlined + 1, 6), ())
        elif not _BULLET.match(line) and line[0].isalpha() and not line.endswith(":"):
            stands_over_indent = (after or then)[0].isspace() and (not after or line.isupper())
            if stands_over_indent or (line.isupper() and not after and len(line) > 3):
                outer = underlined + line.isupper()
                yield number, (min(underlined + 1, 6), ())


def _entries(lines: list[str], titles: set[int]) -> Iterator[tuple[int, int, int, str]]:
    """In lines: a short one with its description indented right under it, or an option with its own beside it."""
    stack: list[tuple[int, int, int, str]] = []  # The indentation, start, body and name of each.
    for number, line in enumerate([*lines, "end"]):
        if not (words := line.lstrip()):
            continue
        indent = verbatim.indentation(line)
        while stack and stack[-1][0] >= indent:
            _, start, body, name = stack.pop()
            yield start, body, number, name
        if number in titles or number >= len(lines) or _UNDERLINE.fullmatch(words) or len(stack) >= MAX_DEPTH:
            continue
        after = lines[number + 1] if number + 1 < len(lines) else ""
        opens = not number or not lines[number - 1] or words[0] == "-" or number - 1 in titles
        if opens and (option := _OPTION_AND_TEXT.match(words)):
            stack.append((indent, number, number, option[1]))
        elif opens and len(words) <= 60 and not _BULLET.match(words) and verbatim.indentation(after) > indent + 1:
            stack.append((indent, number, number + 1, ""))
