"""The ZIP archive that holds a modern Office, OpenDocument or EPUB file."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from posixpath import basename, dirname, join, normpath
from typing import IO, Literal, NamedTuple
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element as Element

from quoth.document import one_line
from quoth.errors import PasswordRequired, TooLarge, Unreadable

MOST_UNPACKED = 200 * 1024 * 1024  # A fifth of a worker's memory, for the parts that are held whole.

_MEDIA = re.compile(r"(?i)\.(png|jpe?g|gif|bmp|tiff?|webp|[ew]mf|wdp|mp[34]|m4[av]|mov|wav|[ot]tf|odttf|woff2?)$")
_METADATA = re.compile(r"docprops/core\.xml|meta\.xml|.*\.opf")
_DOCTYPE_WITH_ENTITIES = re.compile(rb"<!ENTITY\s+(?:%|\S+\s+(?:SYSTEM|PUBLIC|[\"'][^\"']*&(?!#)))")
_PLACEHOLDERS = ("powerpoint presentation", "word document", "untitled", "unknown", "openpyxl", "python-docx")
_ENCRYPTED_FLAG = 1


class Relation(NamedTuple):
    kind: str
    """The last word of its type, such as `styles`."""
    target: str
    """A part's name, or an address."""


class Package:
    def __init__(self, data: bytes) -> None:
        with _reading():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        # Part names ignore case, and some writers part them with backslashes.
        files = {_name(info).lower(): info for info in self._archive.infolist()}
        self._files = {name: info for name, info in files.items() if not _MEDIA.search(name)}
        self._trees: dict[str, Element] = {}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def check_is_open(self) -> None:
        if any(info.flag_bits & _ENCRYPTED_FLAG for info in self._files.values()):
            raise PasswordRequired("The document's archive needs a password", "Look for an unprotected copy.")
        if b":encryption-data" in self.read("META-INF/manifest.xml"):
            raise PasswordRequired("The document needs a password to open", "Look for an unprotected copy.")
        if "META-INF/rights.xml" in self and "META-INF/encryption.xml" in self:
            raise PasswordRequired("The book is encrypted for its buyer (DRM)", "Look for an open copy.")

    def read(self, name: str) -> bytes:
        """Nothing for a part that is not there."""
        if name not in self:
            return b""
        _check_size(size := self._files[name.lower()].file_size)
        with self._opened(name) as stream:
            return stream.read(size + 1)  # Asked for no more than it declares, zipfile inflates no more than that.

    def tree(self, name: str) -> Element:
        """A part's root, to read or edit. That of a missing or empty part has nothing in it."""
        if name.lower() not in self._trees:
            parser = etree.XMLParser(resolve_entities=False, recover=True, huge_tree=True, remove_comments=True)
            data = self.read(name)
            root = etree.fromstring(data, parser) if data.strip() else None
            if root is None:
                return etree.Element("missing")
            self._trees[name.lower()] = root
        return self._trees[name.lower()]

    def stream(self, name: str, *tags: str, starts: bool = False) -> Iterator[tuple[bool, Element]]:
        """Elements of a part too large to hold, each with whether it has ended. One that has is then forgotten."""
        if name not in self:
            return
        events: list[Literal["start", "end"]] = ["start", "end"] if starts else ["end"]
        with self._opened(name) as stream:
            for event, element in etree.iterparse(stream, events, tag=tags, resolve_entities=False):
                yield event == "end", element
                if event == "end" and (parent := element.getparent()) is not None:
                    element.clear()
                    while element.getprevious() is not None:
                        del parent[0]

    def relations(self, name: str = "") -> dict[str, Relation]:
        """Those of a part, or of the package itself, by id."""
        found = {}
        for relation in self.tree(join(dirname(name), "_rels", f"{basename(name)}.rels")).iter("{*}Relationship"):
            target = relation.get("Target", "")
            if relation.get("TargetMode") != "External":
                target = normpath(join("/", dirname(name), unquote(target).replace("\\", "/"))).lstrip("/")
            found[relation.get("Id", "")] = Relation(basename(relation.get("Type", "")), target)
        return found

    def related(self, name: str, *kinds: str) -> list[str]:
        return [relation.target for relation in self.relations(name).values() if relation.kind in kinds]

    def zipped(self) -> bytes:
        """The archive with its trees as they now are, and without its pictures and fonts."""
        _check_size(sum(info.file_size for info in self._files.values()))
        parts = {
            _name(info): etree.tostring(self._trees.pop(name), encoding="utf-8")
            if name in self._trees
            else self.read(name)
            for name, info in self._files.items()
        }
        return zipped(parts)

    def declared(self, field: str) -> str | None:
        """A field of the metadata, which all three families spell as Dublin Core does."""
        for name in filter(_METADATA.fullmatch, self):
            value = one_line(self.tree(name).findtext(f".//{{*}}{field}") or "")
            if value and value.lower() not in _PLACEHOLDERS:
                return value
        return None

    @contextmanager
    def _opened(self, name: str) -> Iterator[IO[bytes]]:
        info = self._files[name.lower()]
        with _reading():
            if _DOCTYPE_WITH_ENTITIES.search(self._archive.open(info).read(4096)):
                raise Unreadable(
                    "The document declares external or nested XML entities, which is unsafe", "Try another."
                )
            yield self._archive.open(info)


def zipped(parts: Mapping[str, bytes | str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return buffer.getvalue()


def _name(info: zipfile.ZipInfo) -> str:
    return info.filename.replace("\\", "/").lstrip("/")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, etree.XMLSyntaxError):
        raise Unreadable("The document is cut short or damaged", "Fetch it again, or try another copy.") from None


def _check_size(size: int) -> None:
    if size > MOST_UNPACKED:
        raise TooLarge(
            f"The document unpacks to {size >> 20} MB, over the limit of {MOST_UNPACKED >> 20} MB, as a zip bomb does",
            "Look for a smaller copy.",
        )
