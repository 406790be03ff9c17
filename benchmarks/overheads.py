"""What each layer adds to the call beneath it, for every format at two sizes, for search, and for pi."""

import asyncio
import io
import itertools
import json
import os
import statistics
import sys
import time
import zipfile
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path

from mcp import Client, StdioServerParameters
from rig.command import run
from rig.internet import Internet
from rig.pi import Pi
from rig.site import PROSE

import quoth
from benchmarks import score
from benchmarks.documents import long_pdf
from benchmarks.harness import median_ms, table
from benchmarks.server import own_settings, serving

RECORDS = 1000
_numbers = itertools.count()


def docx(count: int) -> bytes:
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = "".join(f"<w:p><w:r><w:t>{number}. {PROSE}</w:t></w:r></w:p>" for number in range(count))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as package:
        package.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')
    return buffer.getvalue()


def lines(template: str, count: int) -> str:
    return "".join(template.format(number, PROSE) for number in range(count))


FORMATS: dict[str, Callable[[int], bytes]] = {
    "html": lambda count: lines("<h2>Part {}</h2><p>{}</p>", count).encode(),
    "pdf": lambda count: long_pdf(count // 100),
    "docx": docx,
    "md": lambda count: lines("## Part {}\n\n{}\n\n", count).encode(),
    "json": lambda count: json.dumps([{"id": number, "text": PROSE} for number in range(count)]).encode(),
    "csv": lambda count: ("id,text\n" + lines('{},"{}"\n', count)).encode(),
    "rss": lambda count: (
        '<rss version="2.0"><channel>'
        + lines("<item><title>{}</title><description>{}</description></item>", count)
        + "</channel></rss>"
    ).encode(),
}


def connect() -> Client:
    return Client(StdioServerParameters(command=sys.executable, args=["-m", "quoth", "serve"], env=dict(os.environ)))


async def median(call: Callable[[int], Awaitable[object]], runs: int = 5) -> str:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        result = await call(next(_numbers))
        times.append(time.perf_counter() - began)
        assert not getattr(result, "is_error", False), result
    return f"{statistics.median(times) * 1000:,.1f}"


async def formats() -> None:
    files = {
        f"/{count}.{name}": ("", make(count)) for name, make in FORMATS.items() for count in (RECORDS, RECORDS * 10)
    }
    rows = []
    with serving(files) as base:
        async with quoth.Web() as web, connect() as client:
            for path, (_, data) in files.items():
                url = base + path
                rows.append(
                    (
                        path.partition(".")[2],
                        f"{len(data) // 1000:,}",
                        f"{median_ms(lambda data=data, url=url: quoth.convert(data, None, url), 5):,.1f}",
                        await median(lambda number, url=url: web.fetch(f"{url}?{number}")),
                        await median(lambda number, url=url: client.call_tool("web_fetch", {"url": f"{url}?{number}"})),
                    )
                )
    table("Formats, ms", ("Format", "KB", "`quoth.convert`", "`Web.fetch`", "MCP"), rows)


async def searches(internet: Internet, folder: Path) -> None:
    (capture,) = (page for page in score.load("serp") if page["id"] == "bing-1.html")
    internet.site("www.bing.com").serve("*", capture["body"])
    for url, article in zip(capture["urls"], score.load("articles"), strict=False):
        site = internet.site(url.split("/")[2])
        site.serve("*", article["body"], headers={"Cache-Control": "no-store"})
    page = site.url

    def query(number: int) -> str:
        return f"{capture['query']} {number}"

    rows = []
    with closing(Pi(folder).start()) as pi:

        async def through_pi(tool: str, arguments: Callable[[int], dict]) -> str:
            times = []
            for _ in range(7):
                pi.begin(tool, **arguments(next(_numbers)))
                pi.until("tool_execution_start")
                began = time.perf_counter()
                assert not pi.until("tool_execution_end")["isError"]
                times.append(time.perf_counter() - began)
                pi.until("agent_settled")
            return f"{statistics.median(times) * 1000:,.1f}"

        async with quoth.Web() as web, connect() as client:
            for name, tool, call, arguments in (
                ("Search", "web_search", web.search, lambda number: {"query": query(number)}),
                (
                    "Search, read=3 (pages in memory)",
                    "web_search",
                    web.search,
                    lambda number: {"query": query(number), "read": 3},
                ),
                ("Fetch", "web_fetch", web.fetch, lambda number: {"url": f"{page}/{number}"}),
            ):
                rows.append(
                    (
                        name,
                        await median(lambda number, call=call, arguments=arguments: call(**arguments(number)), 9),
                        await median(
                            lambda number, tool=tool, arguments=arguments: client.call_tool(tool, arguments(number)), 9
                        ),
                        await through_pi(tool, arguments),
                    )
                )
    table("Through each host, on a replayed Bing page, ms", ("Call", "Library", "MCP", "pi"), rows)
    whole = median_ms(lambda: run("search", query(next(_numbers)), check=True))
    table("The command", ("`quoth search`, whole process, ms",), [(f"{whole:.0f}",)])


def main() -> None:
    with own_settings(QUOTH_ALLOW_PRIVATE="true"):
        asyncio.run(formats())
    with own_settings(QUOTH_ENGINES="bing", QUOTH_HOST_RATE="0") as folder, closing(Internet(folder)) as internet:
        os.environ.update(internet.environment)
        asyncio.run(searches(internet, folder))


if __name__ == "__main__":
    main()
