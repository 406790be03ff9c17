"""PDF quality, speed and memory beside peers; real files of other formats; and the speed of feeds.

Peers are not dependencies: `pip install pypdf pymupdf4llm pdf-inspector`. One that is missing is left out.
"""

import argparse
import importlib.util
import io
import logging
import re
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pypdfium2

from benchmarks import harness, score
from quoth.conversion import convert
from quoth.document import join
from quoth.errors import QuothError

LONG_FILE_PAGES = 400

# Run in a process of its own, so that the peak is this file's alone.
PEAK_MEMORY = """
import sys
from quoth.conversion.pdf import read
from quoth.conversion.source import Source
read(Source(sys.stdin.buffer.read()))
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def with_quoth(data: bytes) -> str:
    return convert(data).markdown


def with_liteparse(data: bytes) -> str:
    from liteparse import LiteParse

    return LiteParse(ocr_enabled=False, output_format="markdown", quiet=True).parse(data).text


def with_pdf_inspector(data: bytes) -> str:
    import pdf_inspector

    return pdf_inspector.process_pdf_bytes(data).markdown or ""


def with_pdfium(data: bytes) -> str:
    return "\n\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)).replace(
        "\ufffe", ""
    )


def with_pypdf(data: bytes) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    return "\n\n".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(data)).pages)


def with_pymupdf4llm(data: bytes) -> str:
    import pymupdf
    import pymupdf4llm

    return pymupdf4llm.to_markdown(pymupdf.open(stream=data), use_ocr=False)


READERS: dict[str, Callable[[bytes], str]] = {
    "quoth": with_quoth,
    "liteparse": with_liteparse,
    "pdf_inspector": with_pdf_inspector,
    "pypdfium2": with_pdfium,
    "pypdf": with_pypdf,
    "pymupdf4llm": with_pymupdf4llm,
}


def compare(pages: list[dict], names: list[str]) -> None:
    rows, ours = [], None
    for name in filter(importlib.util.find_spec, names):
        READERS[name](pages[0]["body"])  # Imports, and quoth's worker, start here.
        began = time.perf_counter()
        outputs = [READERS[name](page["body"]) for page in pages]
        each = (time.perf_counter() - began) / len(pages) * 1000
        ours = ours or each
        found = score.score("pdf", pages, outputs)
        rows.append((name, f"{found['text']:.3f}", f"{found['tables']:.3f}", f"{each:.1f}", f"{each / ours:.1f}x"))
    harness.table(f"PDF, {len(pages)} pages", ("Reader", "Text", "Tables", "ms a page", "Time against quoth"), rows)


def long_pdf(length: int = LONG_FILE_PAGES) -> bytes:
    """The data set's pages, over and over, as one long file."""
    pages = [page for page in score.load("pdf") if len(page["body"]) < 150_000]  # Within the size limit.
    book = pypdfium2.PdfDocument.new()
    for index in range(length):
        book.import_pages(pypdfium2.PdfDocument(pages[index % len(pages)]["body"]))
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def long_file() -> None:
    data = long_pdf()
    whole = harness.seconds(partial(convert, data)) * 1000
    one = harness.median_ms(partial(convert, data, pages=range(200, 201)), runs=5)
    rows = [("Whole file", f"{whole:.0f} ms"), ("One page", f"{one:.0f} ms ({one / whole:.1%})")]
    if sys.platform == "linux":
        peak = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY], input=data)
        rows.append(("Peak memory of the reader", f"{int(peak) / 1024:.0f} MB"))
    harness.table(f"A PDF of {LONG_FILE_PAGES} pages, {len(data) / 2**20:.0f} MB", ("", "Measured"), rows)


def failing_files() -> dict[str, list[str]]:
    """What is wrong with each of the `files` set that is wrong. A refusal is checked like any other text."""
    found = {}
    for file in score.load("files"):
        try:
            output = convert(file["body"], file["content_type"], f"https://files.example/{file['id']}").markdown
        except QuothError as error:
            output = str(error)
        found[file["id"]] = score.failures(file, output)
    return {name: failures for name, failures in found.items() if failures}


def lost_words(folder: Path) -> None:
    """For every PDF under a folder, the share of PDFium's words that quoth's raw view lacks."""
    rows = []
    for path in sorted(path for path in folder.rglob("*.pdf") if not path.is_symlink()):
        data = path.read_bytes()
        raw = re.sub(r"</?su[bp]>", "", join(convert(data).blocks))
        wanted = score.tokens(with_pdfium(data))
        rows.append((path.name, len(wanted), 1 - score.overlap(wanted, score.tokens(raw))[1] if wanted else 0.0))
    title = f"{sum(share > 0.01 for *_, share in rows)} of {len(rows)} PDFs lack over 1% of PDFium's words"
    harness.table(title, ("File", "Words", "Lacking"), [(name, f"{n:,}", f"{share:.2%}") for name, n, share in rows])


def feeds() -> None:
    """The same hundred posts as a feed and as a page, in CPU time."""
    rows = []
    for length in (1, 4, 20):
        body = f"<p>Read <a href='/more'>more</a> on <b>pumps</b>.</p>{score.PROSE}" * length
        posts = [(f"Post {n}", f"https://garden.example/{n}", "Tue, 04 Mar 2025 10:00:00 GMT") for n in range(100)]
        item = "<item><title>{}</title><link>{}</link><pubDate>{}</pubDate><summary><![CDATA[{}]]></summary></item>"
        article = "<article><h2><a href='{1}'>{0}</a></h2><time>{2}</time><div>{3}</div></article>"
        feed = f"<rss version='2.0'><channel>{''.join(item.format(*post, body) for post in posts)}</channel></rss>"
        page = f"<html><body><main>{''.join(article.format(*post, body) for post in posts)}</main></body></html>"
        calls = (partial(convert, text.encode(), None, "https://garden.example/") for text in (feed, page))
        ours, pages = (min(timeit.repeat(call, timer=time.process_time, number=3, repeat=7)) / 3 for call in calls)
        rows.append((f"{len(feed) >> 10} KB", f"{ours * 1000:.1f}", f"{pages * 1000:.1f}", f"{ours / pages:.2f}x"))
    harness.table("Feeds", ("Size", "Feed, CPU ms", "HTML page, CPU ms", "Feed against page"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="*", default=[], choices=list(READERS)[1:], help="peers to leave out")
    parser.add_argument("--words", type=Path, metavar="FOLDER", help="only count the words lost from the PDFs there")
    arguments = parser.parse_args()
    if arguments.words:
        lost_words(arguments.words)
        return
    pages = score.load("pdf")
    compare(pages, [name for name in READERS if name not in arguments.without])
    long_file()
    print("Files that fail:", failing_files() or "none")
    feeds()


if __name__ == "__main__":
    main()
