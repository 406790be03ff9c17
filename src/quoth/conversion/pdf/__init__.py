"""PDF. PDFium gives the words, liteparse says how they are laid out, and the steps here regroup what it got wrong."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from quoth.conversion.pdf import (
    bookmarks,
    columns,
    contents,
    drawing_order,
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
from quoth.conversion.pdf.layout import Layout
from quoth.conversion.pdf.line_ends import Vocabulary
from quoth.conversion.pdf.long_tables import LongTables
from quoth.conversion.pdf.notes import notes_on
from quoth.conversion.pdf.runs import text_of
from quoth.conversion.pdf.scans import Scans
from quoth.conversion.pdf.write import blocks_of
from quoth.conversion.source import Source
from quoth.conversion.units import with_units
from quoth.document import Block, Document, heading_text, one_line
from quoth.errors import Unreadable, UsageError
from quoth.fragments import page_part, page_span

BATCH_PAGES = 100  # Laid out at a time, which bounds memory however long the file is.

# Each moves runs between the zones of a page. None can add, lose or change a word.
STEPS = (
    columns.part_blocks,
    contents.find,
    columns.find,
    tables.find_ruled,
    tables.find_between_rules,
    drawing_order.find_columns,
    drawing_order.find_rows,
    listings.find,
    tables.find_unruled,
    tables.find_figures,
    tables.adopt_lines,
    tables.fill,
    drawing_order.restore,
    flow.end_lists,
    flow.part_lines,
    headings.demote,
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
    for batch, pages in _batches(data, file, wanted):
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
        del vocabulary, pages[:]  # Before the next batch is read.


def _batches(data: bytes, file: File, wanted: range) -> Iterator[tuple[range, list[Layout]]]:
    """Some pages at a time, with those around them, by whose like a running header is known."""
    batches = [wanted[start : start + BATCH_PAGES] for start in range(0, len(wanted), BATCH_PAGES)]
    reaches = [
        range(max(1, b.start - furniture.REACH), min(file.page_count + 1, b.stop + furniture.REACH)) for b in batches
    ]
    # The engine has its own copy of PDFium and lets Python run, so it works one batch ahead.
    with ThreadPoolExecutor(1) as thread:
        ahead = thread.submit(engine.lay_out, data, reaches[0], {})
        for index, batch in enumerate(batches):
            if index:
                file.forget_pages()
            texts = {number: file.text(number) for number in reaches[index]}
            pages = {page.page_num: page for page in ahead.result()}
            if turns := {number: text.turn for number, text in texts.items() if text.turn}:
                pages |= {page.page_num: page for page in engine.lay_out(data, list(turns), turns)}
            if index + 1 < len(batches):
                ahead = thread.submit(engine.lay_out, data, reaches[index + 1], {})
            yield batch, [layout_of(pages.pop(number), texts.pop(number), file) for number in list(pages)]


def _marker(page: Layout) -> Block:
    label = one_line(page.label or "", 20)
    printed = f", numbered {label}" if label not in ("", str(page.number)) else ""
    return Block("page", f"[Page {page.number}{printed}]", level=page.number)


def _opening_heading(blocks: list[Block]) -> str | None:
    opening = [block for block in blocks[:10] if block.kind != "page" and not block.dropped][:3]
    found = [block for block in opening if block.kind == "heading"]
    return one_line(heading_text(min(found, key=lambda block: block.level))) if found else None
