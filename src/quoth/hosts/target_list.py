"""The targets in a `--list` file. Each is taken whole, and whatever is left out is counted."""

import re
import sys
from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass

from quoth.document import one_line
from quoth.errors import UsageError
from quoth.hosts.list_rows import Row, rows_of
from quoth.links import LINK
from quoth.net.url import shown

MAX_BYTES = 16 * 1024 * 1024  # some 200,000 URLs
_BULLET = re.compile(r"(?:[-*+•◦‣–—]|#? ?\d+[.):]?)\s+(?:\[[ xX]\]\s+)?|[•◦‣]")
_URL = re.compile(r"(?i)(?:https?|file)://[^\s<>]+")
_URL_WITH_SPACES = re.compile(r"(?i)https?://\S+/[^\s/.]+(?: [^\s:.]+)+\.(?:pdf|html?|docx?|xlsx?|pptx?|txt|csv)")
_PATH = re.compile(r"(?i)(?:~|\.\.?)?/\S|[a-z]:\\")
_BARE_HOST = re.compile(r"(?:[\w-]+\.)+[^\W\d_]{2,}(?::\d+)?(?:[/?#]\S*)?|(?:localhost|[\d.]{7,}):\d+(?:/\S*)?")
_COLUMN_NAME = re.compile(r"(?i)(?:url|link|address|target|web ?site|domain)s?")
_CLOSING = {'"': '"', "'": "'", "`": "`", "(": ")", "[": "]", "“": "”"}


@dataclass(frozen=True, slots=True)
class TargetList:
    targets: list[str]
    warning: str
    """What was left out, if anything."""


def load(name: str) -> TargetList:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"The list {one_line(name)} cannot be read: {error.strerror}", "Check the path.") from None
    if len(data) > MAX_BYTES:
        raise UsageError(f"The list is larger than {MAX_BYTES >> 20} MiB", "Split it.")
    rows = rows_of(data, name) if data.strip() else []
    found = [{column: hits for column, cell in enumerate(row) if (hits := _targets_in(cell))} for row in rows]
    if not any(found):
        raise UsageError(f"The list {one_line(name)} holds no URL or path", "Put one on each row.")
    first = next(index for index, cells in enumerate(found) if cells)
    header = rows[first - 1] if first else []
    columns = _columns([cells for cells in found if cells], header)
    by_row = [[target for column in cells if column in columns for target in cells[column]] for cells in found]
    has_header = len(header) > 1 or any(map(_COLUMN_NAME.fullmatch, header))
    skipped = [row for row, hits in zip(rows, by_row, strict=True) if not hits and not (has_header and row is header)]
    unused = sum("://" in hits[0] for cells in found for column, hits in cells.items() if column not in columns)
    return TargetList([target for hits in by_row for target in hits], _warning(skipped, unused))


def _targets_in(cell: str) -> list[str]:
    targets = []
    for line in map(str.strip, cell.splitlines()):
        bullet = _BULLET.match(line)
        text = LINK.sub(r" (\2)", line[bullet.end() if bullet else 0 :]).strip()
        bare = text.strip("\"'“”<>`")
        if _PATH.match(bare) or _BARE_HOST.fullmatch(bare) or _URL_WITH_SPACES.fullmatch(bare):
            targets.append(bare)
        else:
            targets += (
                _unwrapped(url[0], text[: url.start()][-1:], is_alone=url[0] == text) for url in _URL.finditer(text)
            )
    return targets


def _unwrapped(url: str, before: str, *, is_alone: bool) -> str:
    """Without the quotes, brackets or punctuation of the text around it."""
    if (closing := _CLOSING.get(before)) and closing in url:
        return url.rpartition(closing)[0]
    if not is_alone:
        url = url.rstrip(".,;:")
        url = url.removesuffix(")") if url.count(")") > url.count("(") else url
    return url.removesuffix('"') if url.count('"') % 2 else url


def _columns(found: list[dict[int, list[str]]], header: Row) -> set[int]:
    """Where the targets are. A name such as Node.js looks like a host, so a row may seem to have two."""
    columns = {column for cells in found for column in cells}
    counts = Counter(column for cells in found for column in cells)
    named = {column for column, name in enumerate(header) if _COLUMN_NAME.fullmatch(name)}
    mostly_targets = {column for column in columns if 2 * counts[column] > len(found)}
    with_scheme = {column for cells in found for column, hits in cells.items() if "://" in hits[0]}
    if not named & columns and all(len(cells) == 1 for cells in found):
        return columns
    for preferred in (named, mostly_targets, with_scheme):
        columns = columns & preferred or columns
    if len(columns) > 1:
        numbers = one_line(" and ".join(str(column + 1) for column in sorted(columns)), 60)
        raise UsageError(f"Columns {numbers} of the list could each be the targets", 'Name just one of them "URL".')
    return columns


def _warning(skipped: list[Row], unused: int) -> str:
    sentences = []
    if skipped:
        example = shown(" ".join(skipped[-1]), 60)
        rows = "1 row of the list gave" if len(skipped) == 1 else f"{len(skipped):,} rows of the list gave"
        sentences.append(f'{rows} no target, such as "{example}".')
    if unused:
        sentences.append(f"URLs in other columns were left out: {unused:,}.")
    return " ".join(sentences)
