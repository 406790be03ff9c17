"""PDF. PDFium gives the words, liteparse says how they are laid out, and the steps here regroup what it got wrong."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from quoth.conversion.pdf import (
    bookmarks,
    columns,
    contents,
    engine,
    entries,
    flow,
    furniture,
    headings,
    listings,
    tables,
)
from quoth.conversion.pdf.file import File
from quoth.conversion.pdf.grouping import layout_of
from quoth.conversion.pdf.layout import Layout, text_of
from quoth.conversion.pdf.line_ends import Vocabulary
from quoth.conversion.pdf.long_tables import LongTables
from quoth.conversion.pdf.notes import notes_on
from quoth.conversion.pdf.scans import Scans
from quoth.conversion.pdf.write import blocks_of
from quoth.conversion.source import Source
from quoth.conversion.units import with_units
from quoth.document import Block, Document, heading_text, one_line
from quoth.errors import Unreadable, UsageError
from quoth.fragments import page_part, page_span

BATCH_PAGES = 100  # Laid out at a time, which bounds memory however long the file is.

# Each moves runs between the parts of a page. None can add, lose or change a word.
STEPS = (
    columns.part_blocks,
    contents.find,
    columns.find,
    tables.find_ruled,
    tables.adopt_columns,
    listings.find,
    tables.find_unruled,
    tables.adopt_lines,
    tables.fill,
    flow.end_lists,
    headings.demote,
    headings.find,
    entries.find,
    flow.join_sentences,
)


def read(source: Source) -> Document:
    # liteparse hands anything that does not open with these bytes to LibreOffice.
    data = source.data[source.data.index(b"%PDF-") :]
    with File(data) as file:
        wanted = _wanted(page_span(page_part(source.part)), file.page_count)
        scans = Scans(file, pages_were_chosen=bool(page_part(source.part)))
        blocks = list(_blocks(data, file, wanted, scans))
        if all(block.kind == "page" for block in blocks) and len(wanted) == file.page_count:
            raise Unreadable("The PDF's pages are blank", "Try another copy.")
        return Document(
            tuple(with_units(blocks)),
            title=file.title or (_opening_heading(blocks) if wanted.start == 1 else None),
            author=file.author,
            format="pdf",
            container="pdf",
            notes=(*notes_on(blocks, wanted, file.page_count), *scans.notes()),
        )


def _wanted(pages: tuple[int, int] | None, count: int) -> range:
    first, last = pages or (1, count)
    if first > count:
        has = f"{count} pages" if count > 1 else "1 page"
        raise UsageError(f"The PDF has {has}, so there is no page {first}", f"Ask for a page up to #page={count}.")
    return range(first, min(last, count) + 1)


def _blocks(data: bytes, file: File, wanted: range, scans: Scans) -> Iterator[Block]:
    marks = file.bookmarks(wanted)
    long_tables = LongTables()
    waiting: list[Layout] = []  # A page is written once no later one can add rows to its table.
    for start in range(wanted.start, wanted.stop, BATCH_PAGES):
        batch = range(start, min(start + BATCH_PAGES, wanted.stop))
        # A running header is known by its like on the pages around.
        around = range(max(1, batch.start - furniture.REACH), min(file.page_count + 1, batch.stop + furniture.REACH))
        pages = _layouts(data, file, around)
        furniture.remove(pages)
        vocabulary = Vocabulary(text_of(line) for page in pages for line in page.lines)
        for page in [page for page in pages if page.number in batch]:
            bookmarks.apply(page, marks.get(page.number, []))
            for step in STEPS:
                step(page)
            long_tables.join(page)
            waiting.append(page)
        while waiting and (batch.stop == wanted.stop or waiting[0].number != long_tables.open_since):
            page = waiting.pop(0)
            if file.page_count > 1:
                yield _marker(page)
            yield from blocks_of(page, vocabulary)
            yield from scans.read(page)


def _layouts(data: bytes, file: File, numbers: range) -> list[Layout]:
    with ThreadPoolExecutor(1) as thread:  # The engine has its own copy of PDFium, and lets Python run meanwhile.
        laying_out = thread.submit(engine.lay_out, data, numbers, {})
        texts = {number: file.text(number) for number in numbers}
        pages = {page.page_num: page for page in laying_out.result()}
    if turns := {number: text.turn for number, text in texts.items() if text.turn}:
        pages |= {page.page_num: page for page in engine.lay_out(data, list(turns), turns)}
    return [layout_of(page, texts[number], file) for number, page in pages.items()]


def _marker(page: Layout) -> Block:
    label = one_line(page.label or "", 20)
    printed = f", numbered {label}" if label not in ("", str(page.number)) else ""
    return Block("page", f"[Page {page.number}{printed}]", level=page.number)


def _opening_heading(blocks: list[Block]) -> str | None:
    opening = [block for block in blocks[:10] if block.kind != "page" and not block.dropped][:3]
    found = [block for block in opening if block.kind == "heading"]
    return one_line(heading_text(min(found, key=lambda block: block.level))) if found else None
