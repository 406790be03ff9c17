"""HTML extraction: quality, time per page, cold start and large pages, beside whichever peers are installed.

The shipped model was trained on these pages, so its scores here flatter it. `python -m training validate` gives those
on sites that it has not seen. rs-trafilatura has a wheel for Python 3.12 only.
"""

import argparse
import importlib.util
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import quoth
from benchmarks import score
from benchmarks.harness import table

Page = dict[str, Any]
SETS = ("mixed", "articles", "multilingual", "manuals")
PARAGRAPH = "<p>A small pump can lift <b>water</b> to the <a href='/bed'>highest bed</a> in a garden, and more.</p>"
LARGE_PAGES: dict[str, Callable[[int], str]] = {
    "Paragraphs": lambda size: PARAGRAPH * (size // len(PARAGRAPH)),
    "List items": lambda size: "<ul>" + "<li>Valve 12</li>" * (size // 17),
    "Table rows": lambda size: "<table><tr><th>A<th>B<th>C" + "<tr><td>north bed<td>12<td>drip" * (size // 31),
    "Nested elements": lambda size: "<div><b>deep " * (size // 13),
    "Text under 520 elements": lambda size: "<div>" * 520 + "<i>ab</i> " * (size // 100),
}
COLD_START = """
import time, quoth.document
began = time.perf_counter()
from quoth.conversion.html import parse
parse({page!r}, None, "https://garden.example/")
print(time.perf_counter() - began)
"""
LARGE_RUN = """
import resource, sys, time, quoth
data = sys.stdin.buffer.read()
began = time.process_time()
quoth.convert(data, "text/html").markdown
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(f"{time.process_time() - began:.1f} s, {peak:.0f} MB")
"""


def by_quoth(page: Page) -> str:
    return quoth.convert(page["body"], page["content_type"], page["url"]).markdown


def by_rs_trafilatura(page: Page) -> str:
    import rs_trafilatura

    return rs_trafilatura.extract(page["decoded"], url=page["url"]).main_content or ""


def by_trafilatura(page: Page) -> str:
    import trafilatura

    return trafilatura.extract(page["body"], url=page["url"], include_comments="kind" in page) or ""


def compare(tools: dict[str, Callable[[Page], str]], step: int) -> None:
    """Each page is converted once, so no cache has seen it. The tools take turns, so a busy machine slows all alike."""
    import turbohtml

    rows = []
    for name in SETS:
        pages = score.load(name)[::step]
        outputs: dict[str, list[str]] = {tool: [] for tool in tools}
        spent = dict.fromkeys(tools, 0.0)
        for page in pages:
            # rs-trafilatura takes text, and is not charged for the decoding.
            encoding = turbohtml.parse(page["body"], detect_encoding=True).encoding if name == "multilingual" else None
            page["decoded"] = page["body"].decode(encoding or "utf-8", "replace")
        for extract in tools.values():
            extract({**pages[0], "body": PARAGRAPH.encode(), "decoded": PARAGRAPH})
        for start in range(0, len(pages), 50):
            for tool, extract in tools.items():
                began = time.process_time()
                outputs[tool] += map(extract, pages[start : start + 50])
                spent[tool] += time.process_time() - began
        for tool in tools:
            scores = score.score(name, pages, outputs[tool])
            figures = ", ".join(f"{figure} {value:.3f}" for figure, value in scores.items())
            speed = f"{1000 * spent[tool] / len(pages):.1f}", f"{spent[tool] / spent['quoth']:.1f}x"
            rows.append((name, tool, figures, *speed))
    header = ["Set", "Tool", "Scores", "CPU ms a page", "Time beside quoth's"]
    table("Extraction (quoth was trained on these pages)", header, rows)


def facts_by_quoth(page: Page) -> Page:
    document = quoth.convert(page["body"], page["content_type"], page["url"])
    return {"title": document.title, "author": document.author, "date": document.date}


def facts_by_trafilatura(page: Page) -> Page:
    import trafilatura

    found = trafilatura.extract_metadata(page["body"], default_url=page["url"])
    return {"title": found.title, "author": found.author, "date": found.date}


def facts(tools: dict[str, Callable[[Page], Page]], step: int) -> None:
    pages = score.load("mixed")[::step]
    scores = {tool: score.metadata(pages, list(map(read, pages))) for tool, read in tools.items()}
    rows = [(tool, *(f"{value:.1%}" for value in found.values())) for tool, found in scores.items()]
    table("Title, author and date", ["Tool", *scores["quoth"]], rows)


def cold_start() -> None:
    with tempfile.TemporaryDirectory() as folder:  # With bytecode, as an installed package has.
        settings = {**os.environ, "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [float(_python(COLD_START.format(page=PARAGRAPH.encode() * 20), b"", settings)) for _ in range(10)][1:]
    table("Cold start", ["Step", "ms"], [("Imports, model and a first page", f"{statistics.median(runs) * 1000:.0f}")])


def large_pages() -> None:
    rows = (
        (name, *(_python(LARGE_RUN, build(size).encode()) for size in (10**6, 10**7)))
        for name, build in LARGE_PAGES.items()
    )
    table("Large pages: CPU time and peak memory", ["Page", "1 MB", "10 MB"], rows)


def _python(program: str, data: bytes, settings: dict[str, str] | None = None) -> str:
    done = subprocess.run([sys.executable, "-c", program], input=data, env=settings, capture_output=True, check=True)
    return done.stdout.decode().strip()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.extraction", description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth page")
    arguments = parser.parse_args()
    peers = {"rs-trafilatura": by_rs_trafilatura, "trafilatura": by_trafilatura}
    installed = {name: peer for name, peer in peers.items() if importlib.util.find_spec(name.replace("-", "_"))}
    cold_start()
    if sys.platform != "win32":  # Windows has no `resource` module.
        large_pages()  # First, since on Linux a child's peak starts at this process's.
    compare({"quoth": by_quoth, **installed}, arguments.every)
    peer = {"trafilatura": facts_by_trafilatura} if "trafilatura" in installed else {}
    facts({"quoth": facts_by_quoth, **peer}, arguments.every)


if __name__ == "__main__":
    main()
