"""`quoth serve --http` under load: 200 clients make 10,000 calls; then small pages beside a large PDF."""

import asyncio
import itertools
import json
import re
import statistics
import time
from contextlib import closing

import psutil
from rig.replica import HEADERS, Replica, fetch_call

from benchmarks import score
from benchmarks.documents import long_pdf
from benchmarks.harness import table
from benchmarks.server import own_settings, serving

CLIENTS, CALLS = 200, 10_000
_numbers = itertools.count()


class Client:
    """Bare HTTP on one connection: the SDK's client would take more of the CPU than the server does."""

    async def connect(self, port: int) -> "Client":
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
        return self

    async def fetch(self, url: str) -> tuple[float, bool]:
        """The seconds that it took, and whether it failed. No URL comes twice, so the cache is of no help."""
        body, began = fetch_call(f"{url}?{next(_numbers)}"), time.perf_counter()
        headers = "".join(
            f"{k}: {v}\r\n" for k, v in {**HEADERS, "Host": "localhost", "Content-Length": len(body)}.items()
        )
        self._writer.write(f"POST /mcp HTTP/1.1\r\n{headers}\r\n{body}".encode())
        head = await self._reader.readuntil(b"\r\n\r\n")
        reply = json.loads(await self._reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1])))
        return time.perf_counter() - began, "result" not in reply or reply["result"].get("isError", False)


def megabytes(process: psutil.Process) -> tuple[int, int]:
    return process.memory_info().rss >> 20, sum(child.memory_info().rss for child in process.children()) >> 20


async def load(replica: Replica, urls: list[str]) -> None:
    clients = [await Client().connect(replica.port) for _ in range(CLIENTS)]
    pages, rows = itertools.cycle(urls), []

    async def work(client: Client) -> list[tuple[float, bool]]:
        return [await client.fetch(next(pages)) for _ in range(CALLS // 5 // CLIENTS)]

    for done in range(CALLS // 5, CALLS + 1, CALLS // 5):
        began = time.perf_counter()
        calls = list(itertools.chain.from_iterable(await asyncio.gather(*map(work, clients))))
        rate = len(calls) / (time.perf_counter() - began)
        errors = sum(failed for _, failed in calls)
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


def main() -> None:
    files = {f"/{page['id']}": (page["content_type"], page["body"]) for page in score.load("articles")}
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
