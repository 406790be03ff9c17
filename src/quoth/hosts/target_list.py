"""A list of targets, as an editor or a spreadsheet saves it."""

import csv
import io
import re
import sys
from contextlib import nullcontext

from quoth.conversion import convert
from quoth.document import one_line
from quoth.errors import UsageError

MAX_BYTES = 16 * 1024 * 1024  # some 200,000 URLs
_PLAIN_TARGET = re.compile(r"(?i)(?:https?|file)://|[~.]?/|\.\./|[a-z]:\\")
_BARE_HOST = re.compile(r"(?:[\w-]+\.)+[^\W\d_]{2,}(?::\d+)?(?:[/?#]\S*)?$|(?:localhost|[\d.]{7,}):\d+")


def load(name: str) -> list[str]:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"The list {one_line(name)} cannot be read: {error.strerror}", "Check the path.") from None
    if len(data) > MAX_BYTES:
        raise UsageError(f"The list is larger than {MAX_BYTES >> 20} MiB", "Split it.")
    if not (targets := _targets(_rows(data, name)) if data.strip() else []):
        raise UsageError(f"The list {one_line(name)} holds no URL or path", "Put one on each row.")
    return targets


def _rows(data: bytes, name: str) -> list[list[str]]:
    document = convert(data, "text/plain")
    text = document.markdown
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # a workbook, which is now a Markdown table
        return [re.sub(r"\\(.)|\[[^\]]*\]\(([^)]*)\)", r"\1\2", line).split("|") for line in text.splitlines()]
    lines = [line for line in text.splitlines() if line.strip()]
    # A URL may hold commas and semicolons, so they separate only in a table: a .csv file, or text with a header.
    first = next((index for index, line in enumerate(lines) if re.search(r"://|\w\.\w", line)), 0)
    header = lines[first - 1] if first else ""
    is_headless_table = not first and (name.lower().endswith(".csv") or not _target_in(lines[:1]))
    separators = [mark for mark in ";," if mark in header or is_headless_table]
    usual = (
        mark for mark in ("\t", *separators) if 2 * sum(mark in line for line in lines[first:]) > len(lines) - first
    )
    separator = next(usual, "\t")
    try:
        return list(csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise UsageError(f"The list cannot be read as rows: {error}", "Put one URL on each.") from None


def _targets(rows: list[list[str]]) -> list[str]:
    """Rows above the first target are a title or a header. A later row without one is kept, to fail in plain sight."""
    targets: list[str] = []
    for row in rows:
        cells = [cell.strip() for cell in row if cell.strip()]
        if cells and not cells[0].startswith("#") and ((target := _target_in(cells)) or targets):
            targets.append(target or cells[0])
    return targets


def _target_in(cells: list[str]) -> str | None:
    return next((cell for form in (_PLAIN_TARGET, _BARE_HOST) for cell in cells if form.match(cell.strip())), None)
