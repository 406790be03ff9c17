"""Word, PowerPoint, Excel, OpenDocument, RTF and EPUB, all parsed by anydoc."""

from dataclasses import replace

import anydoc

from quoth.conversion import syntax
from quoth.conversion.markdown import title_of
from quoth.conversion.office import repairs, slices
from quoth.conversion.office.package import Package
from quoth.conversion.office.write import Writer
from quoth.conversion.source import Source
from quoth.document import Document, one_line
from quoth.errors import PasswordRequired, TooLarge, Unreadable, UnsupportedType

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")
_ENCRYPTED = ("The file is encrypted, and needs a password or a licence", "Look for an unprotected copy.")


def read(source: Source) -> Document:
    if not source.data.startswith(b"PK"):
        is_compound = source.data.startswith(_COMPOUND_FILE)
        document = _read_whole(source.data if is_compound else repairs.rtf(source.data[source.data.index(b"{") :]))
        return replace(document, format="xls") if document.format == "xlsx" else document
    package = Package(source.data)
    package.parts = {name: repairs.part(name, xml, package.parts) for name, xml in package.parts.items()}
    if slices.are_needed(package.parts):
        blocks, notes = slices.read(package.parts, lambda parts: _rows(package.zipped(parts)))
        document = Document(tuple(blocks), format="xlsx", notes=notes)
    else:
        document = _read_whole(package.zipped({}), package.sheet_name())
    author = package.declared("initial-creator") or package.declared("creator")
    return replace(document, title=package.declared("title") or document.title, author=author)


def _read_whole(data: bytes, sheet_name: str | None = None) -> Document:
    format_ = _format_of(data)
    is_workbook = format_ in ("xlsx", "ods")
    blocks = Writer(is_workbook=is_workbook).document(_parse(data, format_))
    if not blocks:
        raise Unreadable(f"The {format_} file is empty, or holds only pictures", "Try another source.")
    if not is_workbook:
        title = (title_of(blocks) or "").removeprefix("Slide 1").lstrip(": ")
        return Document(tuple(blocks), title=title or None, format=format_)
    if blocks[0].kind != "heading":  # anydoc names sheets only where there are several.
        blocks.insert(0, syntax.heading(sheet_name or "Sheet", 2))
    return Document(tuple(blocks), format=format_)


def _rows(workbook: bytes) -> list[list[str]]:
    writer = Writer(is_workbook=True)
    return [row for block in _parse(workbook, "xlsx").blocks if block.table for row in writer.rows(block.table)]


def _format_of(data: bytes) -> anydoc.Format:
    format_ = anydoc.format_from_bytes(data)
    if format_ is not None:
        return format_
    if data.startswith(b"PK"):
        raise UnsupportedType("This is a ZIP archive, not a document", "Look for the files in it.")
    if _ENCRYPTED_PACKAGE in data:
        raise PasswordRequired(*_ENCRYPTED)
    raise UnsupportedType(
        "This is an Office 97 file that is cut short, or another of its kind such as an installer", "Try another copy."
    )


def _parse(data: bytes, format_: anydoc.Format) -> anydoc.Document:
    try:
        return anydoc.to_document(data, format_)
    except anydoc.EncryptedError:
        raise PasswordRequired(*_ENCRYPTED) from None
    except anydoc.ResourceLimitError as error:
        raise TooLarge(f"The {format_} file expands past a limit ({error.limit})", "Look for a smaller copy.") from None
    except anydoc.ConvertError as error:
        cause = one_line(str(error), 100)
        raise Unreadable(f"The {format_} file is damaged or cut short ({cause})", "Try another copy.") from None
