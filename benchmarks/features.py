"""Each way of reading, through the library, MCP and the command, on a small and a large page of Python's manual."""

import asyncio
import itertools
import statistics
import time
from collections.abc import Awaitable, Callable
from typing import Any

from rig.command import run

import quoth
from benchmarks.harness import table
from benchmarks.overheads import connect
from benchmarks.server import own_settings, serving
from benchmarks.sites import on_manuals

RUNS = 5
SMALL, LARGE = "/python/library/bisect.html", "/python/library/stdtypes.html"
SEVERAL = " ".join(f"{{0}}/python/library/{name}.html?{{1}}" for name in ("bisect", "heapq", "json", "shutil", "csv"))
# In a URL, {0} is the server and {1} a number that no earlier call had.
CALLS: dict[str, dict[str, Any]] = {
    "A small page": {"url": f"{{0}}{SMALL}?{{1}}", "max_chars": 20_000},
    "A small page, with a query": {"url": f"{{0}}{SMALL}?{{1}}", "query": "insert while keeping a list sorted"},
    "A large page": {"url": f"{{0}}{LARGE}?{{1}}", "max_chars": 20_000},
    "A large page, with a query": {"url": f"{{0}}{LARGE}?{{1}}", "query": "remove a prefix from a string"},
    "One entry of a large page": {"url": f"{{0}}{LARGE}?{{1}}#str.removeprefix"},
    "Five pages, with a query": {"url": SEVERAL, "query": "copy a directory tree"},
    "A site's list of pages": {"url": "{0}/python/index.html?{1}", "follow": True},
    "A question to a site": {"url": "{0}/python/index.html?{1}", "query": "copy a directory tree", "follow": True},
}

Call = Callable[[dict[str, Any]], Awaitable[float]]
_numbers = itertools.count()


async def timed(call: Awaitable[object]) -> float:
    began = time.perf_counter()
    assert not getattr(await call, "is_error", False)
    return time.perf_counter() - began


async def by_command(arguments: dict[str, Any]) -> float:
    flags = {f"--{name.replace('_', '-')}": value for name, value in arguments.items() if name != "url"}
    options = [flag if value is True else f"{flag}={value}" for flag, value in flags.items()]
    return await timed(asyncio.to_thread(run, "fetch", arguments["url"], *options, check=True))


async def measure(base: str) -> None:
    async def median(call: Call, arguments: dict[str, Any]) -> str:
        times = [await call(arguments | {"url": arguments["url"].format(base, next(_numbers))}) for _ in range(RUNS)]
        return f"{statistics.median(times) * 1000:,.0f}"

    async with quoth.Web() as web, connect() as client:
        hosts: list[Call] = [
            lambda arguments: timed(web.fetch(**arguments)),
            lambda arguments: timed(client.call_tool("web_fetch", arguments)),
            by_command,
        ]
        rows = [(name, *[await median(host, arguments) for host in hosts]) for name, arguments in CALLS.items()]
    table("With no cache, ms", ("Call", "Library", "MCP", "Command"), rows)


def main() -> None:
    files, _ = on_manuals()
    with own_settings(QUOTH_ALLOW_PRIVATE="true", QUOTH_CACHE="false"), serving(files) as base:
        asyncio.run(measure(base))


if __name__ == "__main__":
    main()
