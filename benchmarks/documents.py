"""PDF quality, speed and memory beside peers.

Peers are not dependencies: `pip install pypdf pymupdf4llm`. One that is missing is left out.
"""

import argparse
import importlib.util
import io
import logging
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import pypdfium2

from benchmarks import harness, score
from quoth.conversion import convert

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="*", default=[], choices=list(READERS)[1:], help="peers to leave out")
    without = parser.parse_args().without
    pages = score.load("pdf")
    compare(pages, [name for name in READERS if name not in without])
    long_file()


if __name__ == "__main__":
    main()
