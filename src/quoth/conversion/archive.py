"""A zip or tar archive: its list of files, or the one file that `source.part` names. Nothing is written to disk."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from posixpath import dirname, join, normpath
from typing import IO
from urllib.parse import quote, unquote

from quoth.conversion import formats, syntax
from quoth.conversion.source import Source
from quoth.conversion.syntax import size_in_words
from quoth.document import Document, one_line
from quoth.errors import NotFound, PasswordRequired, Unreadable

MOST_FILES = 100_000  # More than the Linux kernel's source has.
MOST_UNPACKED = 1 << 30  # A tar file has no index, so listing it unpacks all of it. This takes about ten seconds.

_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
_DAMAGED = ("The archive is cut short or damaged", "Fetch it again, or try another copy.")
_OFFICE_PARTS = {"word/document.xml", "xl/workbook.xml", "ppt/presentation.xml", "META-INF/container.xml"}
_ENCRYPTED_FLAG = 1


@dataclass(frozen=True, slots=True)
class _Member:
    size: int
    open: Callable[[], IO[bytes] | None]
    link: str = ""
    """The path of the member that it stands for."""


def read(source: Source) -> Document:
    if not source.data.startswith(b"PK"):
        return read_tar(io.BytesIO(source.data), source)
    members = _zip_members(source.data)
    if not _OFFICE_PARTS.isdisjoint(members) or {"content.xml", "mimetype"} <= members.keys():
        return formats.read(source, formats.OFFICE)  # One whose first parts did not give it away.
    return _document(members, source, ())


def read_zip(source: Source) -> Document:
    return _document(_zip_members(source.data), source, ())


def read_tar(stream: IO[bytes], source: Source) -> Document:
    members: dict[str, _Member] = {}
    notes: tuple[str, ...] = ()
    try:
        tar = tarfile.TarFile(fileobj=stream)
        for info in tar:
            path = _path(info.name)
            if info.isfile():
                members[path] = _Member(info.size, partial(tar.extractfile, info))
            elif info.issym() or info.islnk():
                members[path] = _Member(
                    0, lambda: None, _path(join(dirname(path) if info.issym() else "", info.linkname))
                )
            if info.offset_data + info.size > MOST_UNPACKED or len(tar.members) >= MOST_FILES:  # type: ignore[attr-defined]
                notes = (f"The archive is too large to go through: only its first {len(members):,} files are known.",)
                break
    except _DAMAGE:
        if not members:
            raise Unreadable(*_DAMAGED) from None
        notes = ("The archive is cut short or damaged, so its last files are missing.",)
    return _document(members, source, notes)


def _zip_members(data: bytes) -> dict[str, _Member]:
    try:
        zipped = zipfile.ZipFile(io.BytesIO(data))
    except (*_DAMAGE, NotImplementedError):
        raise Unreadable(*_DAMAGED) from None

    def opened(info: zipfile.ZipInfo) -> IO[bytes]:
        if info.flag_bits & _ENCRYPTED_FLAG:
            raise PasswordRequired("That file in the archive needs a password", "Look for an unprotected copy.")
        return zipped.open(info)

    files = (info for info in zipped.infolist() if not info.filename.endswith(("/", "\\")))
    return {_path(info.filename): _Member(info.file_size, partial(opened, info)) for info in files}


def _path(name: str) -> str:
    return one_line(normpath("/" + name.replace("\\", "/")).lstrip("/"), 1000)


def _document(members: dict[str, _Member], source: Source, notes: tuple[str, ...]) -> Document:
    name, _, inner_part = source.part.partition("#")
    path = _path(unquote(name))
    # Source archives keep everything in one folder, whose name a reader need not know.
    named = [path] if path in members else [each for each in members if each.partition("/")[2] == path]
    if path and len(named) == 1:
        document = _read_member(members, named[0], inner_part)
        notes = (f"This is {named[0]}, a file in the archive.", *document.notes)
        return replace(document, url=source.url, notes=notes, moved_to=None, container="archive")
    listed = {each: member for each, member in members.items() if not path or f"/{path}/" in f"/{each}"}
    if not listed and path:
        raise NotFound(f"The archive has no file {one_line(path, 100)}", "Fetch it without a # for its list of files.")
    return _listing(listed, source, notes)


def _listing(members: dict[str, _Member], source: Source, notes: tuple[str, ...]) -> Document:
    if not members:
        raise Unreadable("The archive holds no files", "Try another source.")
    rows = [[path, f"link to {m.link}" if m.link else size_in_words(m.size)] for path, m in members.items()]
    count = f"{len(rows):,} files" if len(rows) > 1 else "1 file"
    example = quote(min(members, key=lambda path: ("readme" not in path.lower(), path.count("/"))))
    opening = syntax.paragraph(f"An archive of {count}. To read one, add its path to the URL, as in #{example}")
    blocks = (opening, syntax.table([["File", "Size"], *rows]))
    return Document(blocks, title=one_line(source.name) or None, format="archive", notes=notes, container="archive")


def _read_member(members: dict[str, _Member], path: str, part: str) -> Document:
    member = members.get(members[path].link, members[path])
    try:
        if (stream := member.open()) is None:
            raise NotFound(f"{one_line(path, 100)} is a link to {one_line(member.link, 100)}", "Read another file.")
        head = stream.read(formats.HEAD_SIZE)
        format_ = formats.identify(Source(head, None, quote(path)))
        data = head + stream.read(format_.limit.size + 1 - len(head))
    except NotImplementedError:
        raise Unreadable("That file is packed by a method that cannot be read here", "Look for another copy.") from None
    except _DAMAGE:
        raise Unreadable(*_DAMAGED) from None
    return formats.read(Source(data, None, quote(path), part), format_)
