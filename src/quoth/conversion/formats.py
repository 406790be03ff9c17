"""The formats, and how to tell which one some bytes are in: by signature first, then by label, then by look.

To add a format, write a module with `read(source: Source) -> Document` and give it a line in `FORMATS`.
"""

import re
from dataclasses import replace
from functools import lru_cache
from importlib import import_module

import msgspec

from quoth.conversion.binary import binary_name, is_text
from quoth.conversion.source import BYTE_ORDER_MARKS, Source
from quoth.document import Document
from quoth.errors import TooLarge, Unreadable, UnsupportedType

MIB = 1024 * 1024
HEAD_SIZE = 4096  # What is looked at to tell a format, so that a download can be refused early.


class SizeLimit(msgspec.Struct, frozen=True):
    size: int
    partial: bool
    """Whether the first `size` bytes of a longer file are still worth reading."""


TEXT_LIMIT = SizeLimit(16 * MIB, partial=True)  # Millions of words: more than a model will ever page through.
FILE_LIMIT = SizeLimit(64 * MIB, partial=False)  # An illustrated book. These formats keep their index at the end.


class Format(msgspec.Struct, frozen=True):
    module: str
    types: str = ""
    """A pattern for its media types."""
    extensions: str = ""
    signature: bytes = b""
    """A pattern for its first bytes, which outranks any label. A format without one is text."""
    opening: bytes = b""
    """A pattern for how such text begins, after any white space."""
    native: bool = False
    """Whether its parser could crash or exhaust memory, and so must run in a worker."""
    name: str = "a binary file"

    @property
    def limit(self) -> SizeLimit:
        return FILE_LIMIT if self.signature else TEXT_LIMIT

    def has_type(self, media_type: str) -> bool:
        return bool(self.types and re.fullmatch(self.types, media_type))

    def has_extension(self, extension: str) -> bool:
        return extension in self.extensions.split()

    def opens(self, start: bytes) -> bool:
        return bool(self.opening and re.match(self.opening, start, re.IGNORECASE | re.DOTALL))


_PROLOG = rb"(?>\s+|<\?.*?>|<!--.*?-->)*+"
_HTML_TAGS = rb"!doctype\s+html|html|head|body|title|meta|link|script|style|iframe|h[1-6]|div|p|a|b|br|table|font"
_HTML_OPENING = _PROLOG + rb"<(?:" + _HTML_TAGS + rb"|main|article|section|header|nav|ul|ol|span|center|pre)[\s>/]"
_FEED_OPENING = (
    _PROLOG + rb"(?:<!doctype rss[^>]*>\s*)?<(?:rss\s|feed[\s>]|rdf:RDF\s[^>]*(?:purl\.org/rss|netscape\.com/rdf))"
)
_JSON_OPENING = rb'\{\s*["}]|\[\s*(?:[\[{"\]]|(?:-?[\d.]+|true|false|null)\s*(?:,|\]\s*$))'
_JSON_FEED_OPENING = rb'\{.*?"version"\s*:\s*"https?:[\\/]+jsonfeed\.org'
_NOTEBOOK_OPENING = rb'\{\s*"(?:cells"\s*:\s*\[\s*\{.*?"cell_type"|nbformat"\s*:\s*4)'
_PDF_SIGNATURE = rb"(?:\xef\xbb\xbf)?[\s\0]*%PDF-\d"
_IMAGE_SIGNATURE = rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP"
_OFFICE_PARTS = rb"\[Content_Types\]\.xml|_rels/|docProps/|word/|xl/|ppt/|META-INF/(?:container|manifest)\.xml"
_OFFICE_PACKAGE = rb"PK\x03\x04(?:.*PK\x03\x04)?.{26}(?:" + _OFFICE_PARTS + rb"|mimetype)"
_OFFICE_SIGNATURE = rb"(?:\xef\xbb\xbf)?\s*\{\\rtf|\xd0\xcf\x11\xe0|" + _OFFICE_PACKAGE
_OFFICE_TYPES = r".*(officedocument|opendocument|msword|ms-word|ms-excel|ms-powerpoint|epub|/rtf).*"
_OFFICE_EXTENSIONS = "doc docx docm ppt pptx pptm ppsx xls xlsx xlsm xlsb odt odp ods rtf epub"

# Of two that fit, the first wins.
FORMATS = (
    PDF := Format("pdf", r"application/(x-)?pdf", "pdf", _PDF_SIGNATURE, native=True, name="a PDF"),
    OFFICE := Format("office", _OFFICE_TYPES, _OFFICE_EXTENSIONS, _OFFICE_SIGNATURE, native=True, name="a document"),
    ARCHIVE := Format("archive", signature=rb"PK\x03\x04|PK\x05\x06|.{257}ustar[\0 ][0 ][0\0]", native=True),
    COMPRESSED := Format("compressed", signature=rb"\x1f\x8b\x08|BZh[1-9]1AY&SY|\xfd7zXZ\0", native=True),
    Format("image", r"image/(png|jpeg|gif|webp)", "png jpg jpeg gif webp", _IMAGE_SIGNATURE, name="an image"),
    FEED := Format("feed", r"application/(rss|atom)\+xml", "rss atom", opening=_FEED_OPENING),
    JSON_FEED := Format("json_feed", r"application/feed\+json", opening=_JSON_FEED_OPENING),
    NOTEBOOK := Format("notebook", r"application/x-ipynb\+json", "ipynb", opening=_NOTEBOOK_OPENING),
    HTML := Format("webpage", r"text/html|application/xhtml\+xml", "html htm xhtml", opening=_HTML_OPENING),
    JSON := Format("json", r".*[/+-](nd)?jsonl?", "json jsonl ndjson geojson", opening=_JSON_OPENING),
    XML := Format("xml", r".*[/+]xml", "xml svg xsd", opening=rb"<\?xml\s"),
    Format("csv", r".*/(x-)?csv|text/(comma|tab)-separated-values", "csv tsv"),
    Format("yaml", r".*[/+-]ya?ml", "yaml yml"),
    Format("markdown", r"text/(x-)?markdown", "md markdown mdx mdown mkd rmd qmd"),
    Format("ini", r".*[/-]toml", "toml ini"),
    Format("diff", r"text/x-(diff|patch)", "diff patch", opening=rb"diff --git |From [0-9a-f]{40} Mon "),
    TEXT := Format("text"),
)

# A label says JSON or XML where the opening can tell more.
_REFINEMENTS = {JSON: (JSON_FEED, NOTEBOOK), XML: (FEED,), HTML: (FEED, JSON_FEED, JSON)}


def size_limit(head: bytes, content_type: str | None, url: str | None) -> SizeLimit:
    """How much to download of a body that begins with `head`. Raises `UnsupportedType` if none of it can be read."""
    return identify(Source(head, content_type, url)).limit


def identify(source: Source) -> Format:
    head = source.data[:HEAD_SIZE]
    for candidate in FORMATS:
        if candidate.signature and re.match(candidate.signature, head, re.DOTALL):
            return candidate
    claimed = _claimed(source)
    if claimed is PDF and b"%PDF-" in head[:1024]:  # Viewers allow a kilobyte of anything before a PDF.
        return claimed
    start = _ascii_start(head)
    if not (HTML.opens(start) or is_text(head)):
        raise UnsupportedType(
            f"This is {binary_name(head, source.media_type)}, which has no text that can be read here",
            "Look for a page that describes it, or for a copy in another format.",
        )
    return _text_format(source, start)


def read(source: Source, format_: Format) -> Document:
    """Convert in this process."""
    source, notes = within_limit(source, format_.limit)
    document: Document = import_module(f"quoth.conversion.{format_.module}").read(source)
    # Windows labels every CSV file as an Excel one, and a page about a file often has its name.
    if (
        (not format_.signature or document.format == "archive")
        and document.format != "csv"
        and source.media_type != "text/html"
        and (claimed := _claimed(source))
    ):
        notes += (f"This is labelled as {claimed.name}, but holds {document.format} instead.",)
    return replace(document, url=document.url or source.url, notes=document.notes + notes)


def within_limit(source: Source, limit: SizeLimit) -> tuple[Source, tuple[str, ...]]:
    """The part of `source` to read, and a note if that is not all of it."""
    if not source.data or source.data.isspace() or source.data in BYTE_ORDER_MARKS:
        raise Unreadable("The file is empty", "Check the address, or try another source.")
    if len(source.data) <= limit.size:
        return source, ()
    if not limit.partial:
        raise TooLarge(
            f"The file is over the limit of {limit.size // MIB} MB", "Look for a smaller copy, or its parts."
        )
    start = Source(source.data[: limit.size], source.content_type, source.url)
    return start, (f"Only the first {limit.size // MIB} MB were read.",)


def _claimed(source: Source) -> Format | None:
    """The binary format that the labels promise."""
    return _promised(source.media_type, source.extension)


@lru_cache(64)
def _promised(media_type: str, extension: str) -> Format | None:
    return next((f for f in FORMATS if f.signature and (f.has_type(media_type) or f.has_extension(extension))), None)


def _ascii_start(head: bytes) -> bytes:
    """The opening as ASCII would spell it, which serves for UTF-16 and UTF-32 too."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").lstrip()


def _text_format(source: Source, start: bytes) -> Format:
    formats = [f for f in FORMATS if not f.signature]
    media_type = source.media_type
    labelled = next((f for f in formats if f.has_type(media_type)), None)
    if labelled is None:
        # What is sent as text is shown as text: a code host serves a page's source that way.
        if media_type.startswith("text/") or media_type.endswith("script"):
            formats.remove(HTML)
        labelled = next((f for f in formats if f.has_extension(source.extension)), None)
    if labelled is None:
        if HTML in formats and _is_source_code(source):
            formats.remove(HTML)
        return next((f for f in formats if f.opens(start)), TEXT)
    if labelled.has_type(media_type) and re.match(_PROLOG + rb"<(!doctype\s+)?html", start, re.IGNORECASE | re.DOTALL):
        return HTML  # XHTML, or an error page under the type of what was asked for.
    return next((f for f in _REFINEMENTS.get(labelled, ()) if f.opens(start)), labelled)


def _is_source_code(source: Source) -> bool:
    """Files that may open with a tag without being a page. On a server, `.php` names a page."""
    if source.extension in ("php", "jsp", "aspx"):
        return (source.url or "").startswith("file:")
    return source.extension in ("txt", "vue", "svelte", "astro", "jsx", "tsx", "erb", "ejs", "hbs", "j2", "jinja")
