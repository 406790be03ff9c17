"""`quoth serve --http` under load: 200 clients make 10,000 calls; then small pages beside large ones."""

import asyncio
import itertools
import json
import re
import statistics
import sys
import time
from contextlib import closing, suppress

import psutil
from rig.pdf import Pdf
from rig.replica import HEADERS, Replica, fetch_call

from benchmarks import score
from benchmarks.documents import long_pdf
from benchmarks.harness import table
from benchmarks.server import Files, own_settings, serving

CLIENTS, CALLS = 200, 10_000
FLOOD = 256
_numbers = itertools.count()


class Client:
    """Bare HTTP on one connection: the SDK's client would take more of the CPU than the server does."""

    async def connect(self, port: int) -> "Client":
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
        return self

    async def fetch(self, url: str) -> tuple[float, str]:
        """The seconds that it took, and its error, if any. No URL comes twice, so the cache is of no help."""
        body, began = fetch_call(f"{url}?{next(_numbers)}"), time.perf_counter()
        headers = "".join(
            f"{k}: {v}\r\n" for k, v in {**HEADERS, "Host": "localhost", "Content-Length": len(body)}.items()
        )
        self._writer.write(f"POST /mcp HTTP/1.1\r\n{headers}\r\n{body}".encode())
        head = await self._reader.readuntil(b"\r\n\r\n")
        reply = json.loads(await self._reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1])))
        has_failed = "result" not in reply or reply["result"].get("isError", False)
        return time.perf_counter() - began, str(reply) if has_failed else ""


def megabytes(process: psutil.Process) -> tuple[int, int]:
    return process.memory_info().rss >> 20, sum(child.memory_info().rss for child in process.children()) >> 20


async def load(replica: Replica, urls: list[str]) -> None:
    clients = [await Client().connect(replica.port) for _ in range(CLIENTS)]
    pages, rows = itertools.cycle(urls), []

    async def work(client: Client) -> list[tuple[float, str]]:
        return [await client.fetch(next(pages)) for _ in range(CALLS // 5 // CLIENTS)]

    for done in range(CALLS // 5, CALLS + 1, CALLS // 5):
        began = time.perf_counter()
        calls = list(itertools.chain.from_iterable(await asyncio.gather(*map(work, clients))))
        rate = len(calls) / (time.perf_counter() - began)
        errors = sum(bool(error) for _, error in calls)
        rows.append((f"{done:,}", errors, f"{rate:.0f}", *megabytes(psutil.Process(replica.process.pid))))
    table(f"{CLIENTS} clients", ("Calls", "Errors", "Calls a second", "Server, MB", "Workers, MB"), rows)


async def beside_a_pdf(replica: Replica, urls: list[str], pdf: str) -> None:
    small, large = [await Client().connect(replica.port) for _ in range(2)]
    await asyncio.sleep(2)
    alone = [(await small.fetch(url))[0] for url in urls * 2]
    reading, pages, beside = asyncio.create_task(large.fetch(pdf)), itertools.cycle(urls), []
    while not reading.done():
        beside.append((await small.fetch(next(pages)))[0])
    assert not reading.result()[1]
    rows = [
        (
            name,
            len(times),
            f"{statistics.median(times) * 1000:.1f}",
            f"{statistics.quantiles(times, n=20)[-1] * 1000:.1f}",
        )
        for name, times in (("Alone", alone), ("Beside a 400-page PDF", beside))
    ]
    table("Small pages", ("When", "Calls", "Median, ms", "95th percentile, ms"), rows)


async def beside_a_flood(replica: Replica, urls: list[str], name: str, large_url: str) -> tuple[object, ...]:
    """As many calls for large files as the server takes, all at once."""
    small, *large = [await Client().connect(replica.port) for _ in range(FLOOD + 1)]
    for url in urls:
        await small.fetch(url)
    alone = [(await small.fetch(url))[0] for url in urls]
    flood = asyncio.gather(*(client.fetch(large_url) for client in large))
    server, pages, beside, peak = psutil.Process(replica.process.pid), itertools.cycle(urls), [], 0

    def watch() -> None:
        nonlocal peak
        while not flood.done():
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(megabytes(server)))
            time.sleep(0.02)

    watching = asyncio.create_task(asyncio.to_thread(watch))
    while not flood.done():
        seconds, error = await small.fetch(next(pages))
        assert not error, error
        beside.append(seconds)
    await watching
    errors = [error for _, error in flood.result() if error]
    busy = sum("busy" in error for error in errors)
    slowdown = statistics.median(beside) / statistics.median(alone)
    return name, FLOOD - len(errors), busy, len(errors) - busy, peak, f"{slowdown:.1f}x"


def floods(files: Files) -> None:
    prose = "Heather honey sets like a jelly, so it is pressed from the comb and not spun. " * 6
    page = "".join(f"<h2>Hive {n}</h2><p>{prose}</p>" for n in range(30_000)).encode()
    # Most of a PDF of this size is pictures, which are not read.
    book = Pdf.build(
        *[Pdf.lines([prose[:70]] * 40)] * 20, objects=[f"<</Length {15 << 20}>>stream\n{'x' * (15 << 20)}\nendstream"]
    )
    large = {"/large.html": ("text/html; charset=utf-8", page), "/large.pdf": ("application/pdf", book)}
    rows = []
    with (
        own_settings(QUOTH_ALLOW_PRIVATE="true", QUOTH_RENDER="false", QUOTH_MAX_CALLS=str(FLOOD + 1)),
        serving(files | large) as base,
    ):
        for name, path in (("15 MB pages", "/large.html"), ("15 MB PDFs", "/large.pdf")):
            with closing(Replica()) as replica:
                rows.append(asyncio.run(beside_a_flood(replica, [base + path for path in files], name, base + path)))
    header = ("Calls for", "Answered", "Busy", "Other errors", "Peak with workers, MB", "Small pages slower by")
    table(f"{FLOOD} large calls at once", header, rows)


def main() -> None:
    files = {f"/{page['id']}": (page["content_type"], page["body"]) for page in score.load("articles")}
    floods(files)
    if "--floods-only" in sys.argv:
        return
    with (
        own_settings(QUOTH_ALLOW_PRIVATE="true", QUOTH_RENDER="false"),
        closing(Replica()) as replica,
        serving({**files, "/large.pdf": ("application/pdf", long_pdf())}) as base,
    ):
        urls = [base + path for path in files]
        asyncio.run(load(replica, urls))
        asyncio.run(beside_a_pdf(replica, urls, f"{base}/large.pdf"))


if __name__ == "__main__":
    main()
