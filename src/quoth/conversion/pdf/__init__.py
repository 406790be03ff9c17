"""PDF. liteparse finds the text and its layout; the modules here mend its faults and write the blocks."""

from collections.abc import Iterator

from liteparse import LiteParse, ParseError

from quoth.conversion.pdf import (
    bookmarks,
    columns,
    contents,
    flow,
    furniture,
    grids,
    headings,
    line_ends,
    listings,
    tables,
)
from quoth.conversion.pdf.file import File
from quoth.conversion.pdf.layout import Page
from quoth.conversion.pdf.scans import Scans
from quoth.conversion.pdf.write import blocks_of
from quoth.conversion.source import Source
from quoth.document import Block, Document, heading_text, one_line
from quoth.errors import Unreadable, UsageError

BATCH_PAGES = 100  # Laid out at a time, which bounds memory however long the file is.


def read(source: Source) -> Document:
    # liteparse hands anything that does not open with these bytes to LibreOffice.
    data = source.data[source.data.index(b"%PDF-") :]
    with File(data) as file:
        wanted = _wanted(source.pages, file.page_count)
        marks = file.bookmarks(wanted)
        scans = Scans(file, pages_were_chosen=source.pages is not None)
        blocks: list[Block] = []
        for page in _pages(data, wanted, file.page_count):
            if file.page_count > 1:
                blocks.append(_marker(page))
            bookmarks.apply(page, marks.get(page.number, []))
            blocks += blocks_of(page) + scans.read(page)
        if all(block.kind == "page" for block in blocks) and len(wanted) == file.page_count:
            raise Unreadable("The PDF's pages are blank", "Try another copy.")
        return Document(
            tuple(blocks),
            title=file.title or (_opening_heading(blocks) if wanted.start == 1 else None),
            author=file.author,
            format="pdf",
            notes=(*_part_note(wanted, file.page_count), *scans.notes()),
        )


def _wanted(pages: tuple[int, int] | None, count: int) -> range:
    first, last = pages or (1, count)
    if first > count:
        has = f"{count} pages" if count > 1 else "1 page"
        raise UsageError(f"The PDF has {has}, so there is no page {first}", f"Ask for a page up to #page={count}.")
    return range(first, min(last, count) + 1)


def _pages(data: bytes, wanted: range, count: int) -> Iterator[Page]:
    for start in range(wanted.start, wanted.stop, BATCH_PAGES):
        batch = range(start, min(start + BATCH_PAGES, wanted.stop))
        # A running header is known by its like on the pages around.
        pages = _lay_out(data, max(1, batch[0] - furniture.REACH), min(count, batch[-1] + furniture.REACH))
        furniture.remove(pages)
        vocabulary = line_ends.Vocabulary(pages)
        for page in pages:
            if page.number in batch:
                _mend(page, vocabulary)
                yield page


def _mend(page: Page, vocabulary: line_ends.Vocabulary) -> None:
    """What belongs together comes first, and then how it reads."""
    contents.mend(page)
    columns.mend(page)
    tables.mend(page)
    listings.mend(page)
    grids.mend(page)
    line_ends.mend(page, vocabulary)
    flow.mend(page)
    headings.mend(page)


def _lay_out(data: bytes, first: int, last: int) -> list[Page]:
    parser = LiteParse(
        ocr_enabled=False,  # Its own OCR downloads language data, past the address guard and the proxy.
        keep_headers_footers=True,  # Its own rule also drops footnotes and numbers that are content.
        output_format="markdown",
        extract_blocks=True,
        target_pages=f"{first}-{last}",
        max_pages=last,
        quiet=True,
    )
    try:
        return [Page.of(page) for page in parser.parse(data).pages]
    except ParseError as error:
        cause = one_line(str(error), 100)
        raise Unreadable(f"The PDF is damaged ({cause})", "Try other pages with #page=N, or another copy.") from None


def _marker(page: Page) -> Block:
    label = one_line(page.label or "", 20)
    printed = f", numbered {label}" if label not in ("", str(page.number)) else ""
    return Block("page", f"[Page {page.number}{printed}]", level=page.number)


def _part_note(wanted: range, count: int) -> tuple[str, ...]:
    if len(wanted) == count:
        return ()
    part = f"page {wanted[0]}" if len(wanted) == 1 else f"pages {wanted[0]}-{wanted[-1]}"
    return (f"This is {part} of {count}.",)


def _opening_heading(blocks: list[Block]) -> str | None:
    opening = [block for block in blocks[:10] if block.kind != "page" and not block.dropped][:3]
    headings = [block for block in opening if block.kind == "heading"]
    return one_line(heading_text(min(headings, key=lambda block: block.level))) if headings else None
