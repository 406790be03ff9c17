"""Local files, where the user has allowed them."""

import os
import stat
from collections.abc import Sequence
from pathlib import Path

from quoth.conversion import size_limit
from quoth.document import Document, one_line
from quoth.errors import LocalFile, NotFound, Unreadable
from quoth.net.receiver import SNIFF_BYTES
from quoth.settings import where_to_set


def admit(path: Path, allowed: bool | Sequence[str], granted: Sequence[str]) -> Path:
    """The file's real path, if that is allowed. A refusal does not tell whether the file exists."""
    real = Path(os.path.realpath(path))
    # Before Python 3.13, realpath gives up at a looping link, and leaves the links after it unresolved.
    is_resolved = not any(map(os.path.islink, (real, *real.parents)))
    roots = (*granted, *(() if isinstance(allowed, bool) else allowed))
    if allowed is True or any(real.is_relative_to(os.path.realpath(os.path.expanduser(root))) for root in roots):
        if is_resolved:
            return real
        raise LocalFile(f"{one_line(str(path))} leads through a loop of links", "Name the file itself.")
    raise LocalFile(
        f"{one_line(str(path))} is a local file",
        f"The user can allow its folder with {where_to_set('allow_files')}.",
        subject=str(real.parent),
    )


def version(path: Path) -> str:
    """What changes when the file does."""
    try:
        status = path.stat()
    except OSError as error:
        raise _failure(path, error) from None
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device, pipe or socket"
        raise Unreadable(f"{one_line(str(path))} is {kind}", "Name a regular file.")
    return f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError as error:
        raise _failure(path, error) from None


def load(path: Path) -> bytes:
    """At most one byte past the limit for its type, so that conversion can tell that it was too long."""
    # Should the file be swapped for a link or a pipe after its check, it is neither followed nor waited for.
    flags = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    try:
        with open(path, "rb", opener=lambda name, mode: os.open(name, mode | flags)) as file:
            head = file.read(SNIFF_BYTES) or b""
            return head + (file.read(size_limit(head, None, path.as_uri()).size + 1 - len(head)) or b"")
    except OSError as error:
        raise _failure(path, error) from None


def with_text(document: Document) -> Document:
    """A local file never reaches a browser, so an empty shell is the end of it."""
    if not document.size:
        raise Unreadable("The file has no text", "If a script fills it, serve it over http and fetch that.")
    return document


def _failure(path: Path, error: OSError) -> NotFound | Unreadable:
    if isinstance(error, FileNotFoundError):
        return NotFound(f"There is no file {one_line(str(path))}", "Check the path.")
    return Unreadable(f"{one_line(str(path))} cannot be read: {error.strerror}", "Check the path and its permissions.")
