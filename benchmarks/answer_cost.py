"""The characters and calls that it takes to get an answer, for quoth and its peers at their defaults.

Each tool is called again until the answer has appeared or it has nothing more to give, and all that it returned counts.
"""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters, stdio_client
from tantra.extratools.web import web_fetch as tantra_fetch

import quoth
from benchmarks import score
from benchmarks.reading_cost import Cost, cost, mean_of, quoth_results
from benchmarks.server import own_settings, serving

TOOLS = ("quoth", "mcp-server-fetch", "tantra")
_PEER_PAGE = 5000
_PEER_NOTICE = "\n\n<error>Content truncated. Call the fetch tool with a start_index of {} to get more content.</error>"


async def mcp_server_fetch_results(client: Client, url: str) -> list[str]:
    """It extracts the page anew for each call, so its text is fetched once and cut as it cuts it."""
    whole = (await client.call_tool("fetch", {"url": url, "max_length": 999_999})).content[0].text
    header, _, text = whole.partition("\n")
    return [
        f"{header}\n{text[end - _PEER_PAGE : end]}{_PEER_NOTICE.format(end) if end < len(text) else ''}"
        for end in range(_PEER_PAGE, len(text) + _PEER_PAGE, _PEER_PAGE)
    ]


async def _costs(sets: dict[str, list[score.Label]], origin: str) -> dict[str, dict[str, Cost]]:
    # With no Node on its path, the peer extracts in Python.
    server = StdioServerParameters(
        command=str(Path(sys.executable).with_name("mcp-server-fetch")),
        args=["--ignore-robots-txt", "--allow-private-ips"],
        env={**os.environ, "PATH": ""},
    )
    tantra, means = tantra_fetch(ssrf_guard=False).fn, {}
    async with Client(stdio_client(server, errlog=subprocess.DEVNULL)) as client:
        for number, (name, pages) in enumerate(sets.items()):
            found: dict[str, list[Cost]] = {tool: [] for tool in TOOLS}
            for page in pages:
                url = f"{origin}/{number}/{page['id']}"
                document = quoth.convert(page["body"], page["content_type"], url)
                peers = await mcp_server_fetch_results(client, url), [await tantra(url)]
                if page is pages[0]:
                    assert peers[0][0] == (await client.call_tool("fetch", {"url": url})).content[0].text
                for question in page["questions"]:
                    for tool, results in zip(TOOLS, (quoth_results(document, question["query"]), *peers), strict=True):
                        found[tool].append(cost(question, results))
            means[name] = {tool: mean_of(costs) for tool, costs in found.items()}
    return means


def costs(sets: dict[str, list[score.Label]]) -> dict[str, dict[str, Cost]]:
    """By set and tool, the mean for a question."""
    files = {
        f"/{number}/{page['id']}": (page["content_type"], page["body"])
        for number, pages in enumerate(sets.values())
        for page in pages
    }
    with own_settings(), serving(files) as origin:
        return asyncio.run(_costs(sets, origin))
