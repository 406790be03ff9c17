"""Word, PowerPoint, Excel, OpenDocument, RTF and EPUB. Workbooks are read here, and the rest by anydoc."""

import struct
from dataclasses import replace

import anydoc
import msgspec

from quoth.conversion import archive, syntax
from quoth.conversion.markdown import title_of
from quoth.conversion.office import compound, doc, marks, ods, opendocument, rtf, sheets, slides, trees, word
from quoth.conversion.office.package import Package
from quoth.conversion.office.write import Writer
from quoth.conversion.office.xlsx import Workbook
from quoth.conversion.source import Source
from quoth.conversion.units import with_units
from quoth.document import Document, one_line
from quoth.errors import PasswordRequired, TooLarge, Unreadable, UnsupportedType

# What anydoc does not read of the old binary formats, and cannot be made to.
_UNREAD = {
    "doc": "Page headers, text boxes and comments",
    "ppt": "Comments",
    "xls": "Hidden rows and sheets, text boxes and comments",
}


def read(source: Source) -> Document:
    if source.data.startswith(compound.SIGNATURE):
        return _read_compound(source.data)
    if not source.data.startswith(b"PK"):
        return _read_whole(rtf.marked(source.data[source.data.index(b"{") :]), "rtf", marks.Extras())
    package = Package(source.data)
    if (document := _read_package(package)) is None:
        return archive.read_zip(source)
    author = package.declared("initial-creator") or package.declared("creator")
    return replace(document, title=package.declared("title") or document.title, author=author)


def _read_package(package: Package) -> Document | None:
    """None for a zip archive that only looks like a document."""
    usual = ("word/document.xml", "xl/workbook.xml", "xl/workbook.bin", "ppt/presentation.xml")
    if not any(name in package for name in (*usual, "_rels/.rels", "content.xml", "META-INF/container.xml")):
        return None
    package.check_is_open()
    main = next((name for name in (*package.related("", "officeDocument"), *usual) if name in package), "")
    kind = "binary" if main.endswith(".bin") else trees.name_of(package.tree(main))
    if kind == "workbook":
        return sheets.document(Workbook(package, main).sheets(), "xlsx")
    if b"spreadsheet" in package.read("mimetype"):
        return sheets.document(ods.sheets(package), "ods")
    extras = marks.Extras()
    if kind in ("document", "presentation"):
        extras = (word if kind == "document" else slides).prepare(package, main)
    elif "content.xml" in package:
        extras = opendocument.prepare(package)
    elif "META-INF/container.xml" in package:
        _mark_book(package)
    data = package.zipped()
    format_ = anydoc.format_from_bytes(data)
    return _read_whole(data, format_, extras) if format_ else None


def _mark_book(package: Package) -> None:
    for name in package:
        if name.endswith(("html", ".htm")) and b"<su" in package.read(name):
            for script in package.tree(name).iter("{*}sup", "{*}sub"):
                if not len(script):  # One that holds a link is a note's mark.
                    marks.mark(script, marks.RAISED if trees.name_of(script) == "sup" else marks.LOWERED)


def _read_compound(data: bytes) -> Document:
    if (format_ := anydoc.format_from_bytes(data)) is None:
        raise compound.refusal(data) or UnsupportedType(
            "This is an Office 97 file that is cut short, or another of its kind such as an installer",
            "Try another copy.",
        )
    notes, has_flat_digits = [], True
    try:
        data, has_flat_digits = doc.as_seen(data) if format_ == "doc" else (data, True)
    except (OSError, ValueError, IndexError, struct.error):
        notes.append("The file's formatting is damaged, so hidden or deleted text may be shown.")
    if has_flat_digits:
        notes.append("In this old format, a superscript reads as plain digits (10⁶ as 106).")
    try:
        document = _read_whole(data, format_, marks.Extras())
    except Unreadable as error:
        raise compound.refusal(data) or error from None
    name = "xls" if format_ == "xlsx" else format_
    return replace(document, format=name, notes=(" ".join([*notes, f"{_UNREAD[name]} may be missing."]),))


def _read_whole(data: bytes, format_: anydoc.Format, extras: marks.Extras) -> Document:
    is_workbook = format_ in ("xlsx", "ods")
    blocks = Writer(extras, is_workbook=is_workbook).document(_parse(data, format_))
    if not (blocks or extras.margins):
        unread = "pictures, text boxes or page headers" if format_ in ("doc", "rtf") else "pictures"
        raise Unreadable(f"The {format_} file is empty, or holds only {unread}", "Look for a copy as PDF.")
    if is_workbook and blocks[0].kind != "heading":  # anydoc names sheets only where there are several.
        blocks.insert(0, syntax.heading("Sheet", 2))
    title = "" if is_workbook else (title_of(blocks) or "").removeprefix("Slide 1").lstrip(": ")
    # Where the margins are all there is, they are the content.
    margins = [msgspec.structs.replace(syntax.paragraph(line), dropped=bool(blocks)) for line in extras.margins]
    notes = (sheets.MARGINS_NOTE,) if blocks and margins else ()
    return Document((*with_units(blocks), *margins), title=title or None, format=format_, notes=notes)


def _parse(data: bytes, format_: anydoc.Format) -> anydoc.Document:
    try:
        return anydoc.to_document(data, format_)
    except anydoc.EncryptedError:
        raise PasswordRequired(*compound.ENCRYPTED) from None
    except anydoc.ResourceLimitError as error:
        raise TooLarge(f"The {format_} file expands past a limit ({error.limit})", "Look for a smaller copy.") from None
    except anydoc.UnsupportedError as error:
        cause = one_line(str(error), 100)
        raise UnsupportedType(
            f"This kind of {format_} file cannot be read ({cause})", "Look for a copy as PDF."
        ) from None
    except anydoc.ConvertError as error:
        cause = one_line(str(error), 100)
        raise Unreadable(f"The {format_} file is damaged or cut short ({cause})", "Try another copy.") from None
