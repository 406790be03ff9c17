"""What a user waits for through each interface, beside the peers, on real pages served over loopback.

Every request has a URL of its own, so no cache helps unless the row says so. Rendering is off: these pages' scripts
would ask for other hosts.
"""

import asyncio
import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path

import psutil
from mcp import Client, StdioServerParameters, stdio_client
from rig.internet import Internet
from tantra.extratools.web import web_fetch as tantra_fetch

import quoth
from benchmarks import score
from benchmarks.harness import seconds, table
from benchmarks.server import Files, own_settings, serving

BIN = Path(sys.executable).parent
# Installed alone, as a user would have it: curl_cffi imports some of the peers' packages if it finds them.
QUOTH = Path(os.environ.get("BENCHMARK_QUOTH", BIN / "quoth"))
MANUAL = Path("/usr/share/doc/python3/html/library/stdtypes.html")
Fetch = Callable[[str], Awaitable[object]]

rows: list[tuple[str, ...]] = []
_numbers = itertools.count()


def report(what: str, ours: float, peer: str, theirs: float, failed: Iterable[int] = (0, 0)) -> None:
    rows.append(
        (what, f"{ours * 1000:,.1f}", peer, f"{theirs * 1000:,.1f}", f"{theirs / ours:.1f}x", *map(str, failed))
    )


def new(url: str) -> str:
    return f"{url}?{next(_numbers)}"


def run(*command: object, check: bool = True) -> float:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return seconds(lambda: subprocess.run(list(map(str, command)), check=check, **quiet))


def in_turn(commands: list[Callable[[], float]], runs: int) -> list[float]:
    """The median of each, taken in turn so that a busy moment falls on all alike."""
    return [statistics.median(times) for times in zip(*([one() for one in commands] for _ in range(runs)), strict=True)]


async def timed(call: Awaitable[object]) -> float | None:
    """None if it failed. A few of the pages are walls or empty, and a quick failure is no success."""
    began = time.perf_counter()
    try:
        result = await call
    except (quoth.QuothError, RuntimeError):
        return None
    return None if getattr(result, "is_error", False) else time.perf_counter() - began


async def compare(what: str, peer: str, fetches: list[Fetch], urls: list[str]) -> None:
    """The mean times are of the pages that both read."""
    for fetch in fetches:
        await timed(fetch(new(urls[0])))
    times = [[await timed(fetch(new(url))) for fetch in fetches] for url in urls]
    ours, theirs = (statistics.fmean(side) for side in zip(*(pair for pair in times if None not in pair), strict=True))
    report(what, ours, peer, theirs, [side.count(None) for side in zip(*times, strict=True)])


async def together(fetch: Fetch, urls: Iterable[str]) -> tuple[float, int]:
    """The seconds for all, and how many failed."""
    waiting, began = iter(urls), time.perf_counter()

    async def work() -> int:
        return sum([await timed(fetch(new(url))) is None for url in waiting])

    failed = sum(await asyncio.gather(*(work() for _ in range(16))))
    return time.perf_counter() - began, failed


def batch_commands(many: list[str], folder: Path) -> None:
    (listed := folder / "urls.txt").write_text("\n".join(many))
    began = time.perf_counter()
    lines = subprocess.run([QUOTH, "fetch", "--list", listed, "--json"], capture_output=True).stdout.splitlines()
    ours, our_pages = time.perf_counter() - began, sum("error" not in json.loads(line) for line in lines)
    peer = (
        "--config-file",
        folder / "trafilatura.cfg",
        "--markdown",
        "--parallel",
        16,
        "-i",
        listed,
        "-o",
        folder / "out",
    )
    theirs, their_pages = run(BIN / "trafilatura", *peer, check=False), len(list((folder / "out").iterdir()))
    report(
        f"{len(many)} pages, command", ours, "`trafilatura`", theirs, [len(many) - our_pages, len(many) - their_pages]
    )


def processes(inputs: dict[str, str], folder: Path) -> None:
    (config := folder / "trafilatura.cfg").write_text("[DEFAULT]\nSSRF_PROTECTION = off\nSLEEP_TIME = 0\n")
    for name, url in inputs.items():
        peer = (BIN / "trafilatura", "--config-file", config, "--markdown", "-u", url)
        ours, theirs = in_turn([lambda url=url: run(QUOTH, "fetch", url), lambda peer=peer: run(*peer)], 11)
        report(f"`quoth fetch`, whole process, {name}", ours, "`trafilatura`", theirs)
    commands = [(QUOTH, "--help"), (sys.executable, "-c", "import quoth"), (sys.executable, "-c", "")]
    helping, importing, bare = in_turn([lambda command=command: run(*command) for command in commands], 15)
    report("`quoth --help`", helping, "bare `python`", bare)
    report("`import quoth`", importing, "bare `python`", bare)


async def library(samples: dict[str, list[str]], many: list[str]) -> None:
    peer = tantra_fetch(ssrf_guard=False).fn
    async with quoth.Web() as web:
        for name, urls in samples.items():
            fetches: list[Fetch] = [lambda url: web.fetch(url, max_chars=64_000), peer]
            await compare(f"One fetch through the library, {name}", "tantra", fetches, urls)
    theirs, their_failures = await together(peer, many)
    async with quoth.Web() as web:
        ours, our_failures = await together(lambda url: web.fetch(url, max_chars=64_000), many)
    report(f"{len(many)} pages, 16 at a time, library", ours, "tantra", theirs, (our_failures, their_failures))


def connect(program: str, *arguments: str) -> Client:
    # With no Node on its path, the peer does not start one for each page, and so is at its fastest.
    server = StdioServerParameters(command=str(BIN / program), args=list(arguments), env={**os.environ, "PATH": ""})
    return Client(stdio_client(server, errlog=subprocess.DEVNULL))


async def mcp(samples: dict[str, list[str]], small: str, many: list[str]) -> None:
    servers = [
        ((str(QUOTH), "serve"), "web_fetch", {}),
        (("mcp-server-fetch", "--ignore-robots-txt", "--allow-private-ips"), "fetch", {"max_length": 20_000}),
    ]
    starts: list[list[float]] = [[], []]
    for _ in range(7):
        for times, (command, tool, options) in zip(starts, servers, strict=True):
            began = time.perf_counter()
            async with connect(*command) as client:
                assert not (await client.call_tool(tool, {"url": small, **options})).is_error
                times.append(time.perf_counter() - began)
    report("MCP, start to first result", statistics.median(starts[0]), "mcp-server-fetch", statistics.median(starts[1]))
    async with connect(*servers[0][0]) as one, connect(*servers[1][0]) as other:
        fetches: list[Fetch] = [
            lambda url, client=client, server=server: client.call_tool(server[1], {"url": url, **server[2]})
            for client, server in zip((one, other), servers, strict=True)
        ]
        for name, urls in samples.items():
            await compare(f"One fetch through MCP, {name}", "mcp-server-fetch", fetches, urls[:20])
        for url in many * 5:
            await fetches[0](new(url))
        (server,) = (child for child in psutil.Process().children() if child.cmdline()[-1] == "serve")
        sizes = (server.memory_info().rss >> 20, sum(worker.memory_info().rss for worker in server.children()) >> 20)
    table(f"Memory after {len(many) * 5:,} pages, MB", ("`quoth serve`", "Workers that are not yet idle"), [sizes])


async def cached(pages: list[dict], folder: Path) -> None:
    """Public pages over TLS, through the rig's proxy, since private ones are not cached in the same way."""
    with closing(Internet(folder)) as internet:
        site = internet.site("a.example")
        settings = quoth.Settings(proxy=internet.proxy.url("socks5h"), ca_file=internet.ca_file, host_rate=0)
        times = []
        async with quoth.Web(settings) as web, quoth.Web(settings) as other:
            for page in pages:
                url = site.serve(f"/{page['id']}", page["body"], content_type=page["content_type"])
                words = page["text"].split()
                with suppress(quoth.QuothError):
                    first = await timed(web.fetch(url, max_chars=2000))
                    if start := (await web.fetch(url, max_chars=2000)).next_start:
                        await web.fetch(url, " ".join(words[40:46]), max_chars=2000)
                        await asyncio.sleep(0.05)  # for the write to the disk, which a call does not wait for
                        again = (web.fetch(url), other.fetch(url), web.fetch(url, start=start, max_chars=2000))
                        query = web.fetch(url, " ".join(words[-6:]), max_chars=2000)
                        times.append([first, *[await timed(call) for call in (*again, query)]])
    first, *later = map(statistics.fmean, zip(*(row for row in times if None not in row), strict=True))
    names = ("A cached page, in memory", "A cached page, from disk", "The next page", "A second query")
    for name, ours in zip(names, later, strict=True):
        report(name, ours, "the first fetch", first)


def main() -> None:
    pages = random.Random(0).sample(score.load("mixed"), 500)
    files: Files = {f"/{page['id']}": (page["content_type"], page["body"]) for page in pages}
    by_size = sorted(files, key=lambda path: len(files[path][1]))
    files["/manual"] = ("text/html", MANUAL.read_bytes())
    with (
        own_settings(QUOTH_ALLOW_PRIVATE="true", QUOTH_RENDER="false") as folder,
        serving(files) as base,
        serving(files, 0.05) as distant,
    ):
        many = [f"{base}/{page['id']}" for page in pages[:200]]
        small = [base + path for path in by_size[25:75]]
        samples = {"small pages": small, "mixed pages": many[:100], "a 0.7 MB manual": [f"{base}/manual"] * 3}
        median = {"median page": base + by_size[250], "median page with 50 ms of delay": distant + by_size[250]}
        processes(median | {"a 0.7 MB manual": f"{base}/manual"}, folder)
        batch_commands(many, folder)
        delayed = {"mixed pages with 50 ms of delay": [url.replace(base, distant) for url in many[:50]]}
        asyncio.run(library(samples | delayed, many))
        asyncio.run(mcp(samples, base + by_size[250], many))
        asyncio.run(cached(pages[:100], folder))
    table("Interfaces", ("What", "quoth, ms", "Beside", "ms", "Faster by", "quoth failed", "The other failed"), rows)


if __name__ == "__main__":
    main()
