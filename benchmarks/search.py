"""Search on replayed pages: classing, survival, a simulated hour and latency, beside ddgs. All on loopback.

python -m benchmarks.search [--searches=N] [--only=classing|survival|hour|latency] [--ddgs=PYTHON]
"""

import argparse
import asyncio
import gzip
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rig import site as rig
from rig.internet import Internet
from searching import pages, services

import quoth
from benchmarks import harness, score
from benchmarks.search_hour import hour
from benchmarks.search_mocks import SERVICE_DELAY
from quoth.net.messages import Response
from quoth.searching.attempts import Attempt, read_attempt
from quoth.searching.engines import ENGINES
from quoth.searching.outcome import State
from quoth.searching.query import Query

Label = dict[str, Any]

CAPTURES = score.DATA / "serp"
FASTEST, SLOWEST = 0.2, 0.6

_DDGS = """
import json, sys, time
from ddgs import DDGS
for query in sys.stdin:
    began = time.perf_counter()
    try:
        hits = len(DDGS(proxy=sys.argv[1], verify=sys.argv[2]).text(query.strip(), max_results=5))
    except Exception:
        hits = 0
    print(json.dumps([time.perf_counter() - began, hits]), flush=True)
"""
_STARTPAGE = '<div class="result css-1"><a href="{1}"><h2>{0}</h2></a><p>{2}</p></div>'


@cache
def labels() -> list[Label]:
    with gzip.open(CAPTURES / "labels.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def capture(label: Label) -> str:
    return gzip.decompress((CAPTURES / "pages" / f"{label['id']}.gz").read_bytes()).decode()


def first(engine: str, kind: str) -> Label | None:
    return next((label for label in labels() if (label["engine"], label["kind"]) == (engine, kind)), None)


def read(label: Label, page: str) -> Attempt:
    engine, query = ENGINES[label["engine"]]("https://searxng.example"), Query(label["query"])
    return read_attempt(engine, query, Response(engine.request(query).url, 200, {}, page.encode(), "browser"))


def compared(label: Label, reply: Attempt) -> tuple[int, int, int]:
    """How many hits are labelled, how many of them were found, and how many others."""
    if "urls" in label:
        wanted, found = label["urls"], [hit.url for hit in reply.hits]
    else:  # trimmed pages, which have lost their links and some spaces
        wanted = [title.replace(" ", "") for title in label.get("titles", [])]
        found = [hit.title.replace(" ", "") for hit in reply.hits]
    return len(wanted), sum(item in found for item in wanted), sum(item not in wanted for item in found)


def classing() -> None:
    rows = []
    for label in labels():
        page = capture(label)
        reply, changed = read(label, page), read(label, pages.scrambled(page))
        wanted, found, others = compared(label, reply)
        _, still_found, other_still = compared(label, changed)
        scores = (f"{found}/{wanted}", others, f"{still_found}/{wanted}", other_still) if wanted else ("",) * 4
        ms = harness.median_ms(lambda label=label, page=page: read(label, page))
        rows.append((label["id"], label["kind"], reply.outcome.state, changed.outcome.state, *scores, f"{ms:.1f}"))
    header = (
        "Capture",
        "Label",
        "Class",
        "Scrambled",
        "Found",
        "Others",
        "Found, scrambled",
        "Others, scrambled",
        "ms",
    )
    harness.table("Classing and hits", header, rows)
    right = sum(State(row[1]) is row[2] for row in rows)
    linked = [compared(label, read(label, pages.scrambled(capture(label)))) for label in labels() if "urls" in label]
    wanted, found, _ = map(sum, zip(*linked, strict=True))
    print(f"\nClassed correctly: {right}/{len(rows)}. Labelled URLs found when scrambled: {found}/{wanted}.")


@contextmanager
def new_internet() -> Iterator[Internet]:
    with tempfile.TemporaryDirectory() as folder, closing(Internet(Path(folder))) as internet:
        yield internet


def search(internet: Internet, query: str, engines: Sequence[str] = ()) -> tuple[float, list[quoth.Hit]]:
    """With a new store and new connections, so that nothing is gained from an earlier search."""

    async def timed(folder: str) -> tuple[float, list[quoth.Hit]]:
        settings = quoth.Settings(
            proxy=internet.proxy.url("socks5h"), ca_file=internet.ca_file, cache_dir=folder, engines=engines
        )
        began = time.perf_counter()
        async with quoth.Web(settings) as web:
            try:
                hits = list((await web.search(query)).hits)
            except quoth.QuothError:
                hits = []
            return time.perf_counter() - began, hits

    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(timed(folder))


def survival() -> None:
    def failing(engine: str, manner: str) -> object:
        challenge = capture(label) if (label := first(engine, "blocked")) else pages.CHALLENGE
        decoys = pages.items(f"{engine}.example", topic="cheap flight")
        return {"hang": pages.hang, "are blocked": challenge, "serve decoys": decoys}[manner]

    manners = ("hang", "are blocked", "serve decoys")
    rows = []
    with new_internet() as internet:
        for alive in pages.HOSTS:
            if not (label := first(alive, "results")):
                continue
            expected = [hit.url for hit in read(label, capture(label)).hits[:5]]
            row = [alive]
            for manner in manners:
                for engine in pages.HOSTS:
                    pages.serve(internet, engine, capture(label) if engine == alive else failing(engine, manner))
                seconds, hits = search(internet, label["query"], list(pages.HOSTS))
                row.append(f"{'yes' if [hit.url for hit in hits] == expected else 'NO'}, {seconds:.2f} s")
            rows.append(row)
    harness.table("The hits of the one living engine", ("Alive", *(f"Others {manner}" for manner in manners)), rows)


def healthy_replies() -> dict[str, rig.Reply]:
    """By host, with answers for the engines that only ddgs asks."""
    replies = {host: rig.Reply(pages.results_page(name, pages.items())) for name, host in pages.HOSTS.items()}
    replies |= {host: services.service_reply(name, pages.items()) for name, host in services.SERVICES.items()}
    blocks = "".join(_STARTPAGE.format(*item) for item in pages.items())
    return replies | {
        "www.startpage.com": rig.Reply(f'<form id="search"><input name="sc" value="1"></form>{blocks}'),
        "grokipedia.com": rig.Reply({"results": []}),
        "en.wikipedia.org": rig.Reply([pages.QUERY, [], [], []]),  # no article, which spares ddgs a request
    }


def latency(ddgs: str | None, searches: int, hanging: int) -> Iterator[tuple[object, ...]]:
    """Each search draws every engine's delay anew, and which ones hang. Both tools get the same draw."""
    replies, draw = healthy_replies(), random.Random(0)
    runs: dict[str, list[tuple[float, int, int]]] = {"quoth": [], "ddgs": []}
    with new_internet() as internet, _peer(ddgs, internet) as peer:
        for _ in range(searches):
            hung = draw.sample(sorted(replies), hanging)
            for host, reply in replies.items():
                delay = SERVICE_DELAY if host in services.SERVICES.values() else (FASTEST, SLOWEST)
                delayed = pages.after(draw.uniform(*delay), reply)
                internet.site(host).on("*", pages.hang if host in hung else delayed)
            before = _requests(internet)
            seconds, hits = search(internet, pages.QUERY)
            runs["quoth"].append((seconds, len(hits), _requests(internet) - before))
            if peer:
                before = _requests(internet)
                print(pages.QUERY, file=peer.stdin, flush=True)
                runs["ddgs"].append((*json.loads(peer.stdout.readline()), _requests(internet) - before))
    for tool, measured in runs.items():
        if measured:
            times, counts, requests = zip(*measured, strict=True)
            median, slow = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
            full = f"{sum(count == 5 for count in counts)}/{searches}"
            yield hanging, tool, f"{median * 1000:.0f}", f"{slow * 1000:.0f}", full, max(requests)


@contextmanager
def _peer(python: str | None, internet: Internet) -> Iterator[Any]:
    if not python:
        yield None
        return
    command = [python, "-c", _DDGS, internet.proxy.url("socks5h"), internet.ca_file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        yield peer


def _requests(internet: Internet) -> int:
    return sum(len(site.requests) for site in internet.sites.values())


def latencies(ddgs: str | None, searches: int) -> None:
    harness.table(
        f"Latency: pages come in {FASTEST}–{SLOWEST} s and services in {SERVICE_DELAY[0]}–{SERVICE_DELAY[1]} s",
        ("Engines that hang", "Tool", "Median, ms", "95th percentile, ms", "Full lists", "Most requests"),
        (row for hanging in (2, 0) for row in latency(ddgs, searches, hanging)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--searches", type=int, default=40)
    parser.add_argument("--only", choices=("classing", "survival", "hour", "latency"))
    parser.add_argument("--ddgs", default=sys.executable if find_spec("ddgs") else None, help="a Python with ddgs")
    arguments = parser.parse_args()
    # None of the user's settings, keys or proxies, for either tool.
    for name in list(os.environ):
        if name.startswith("QUOTH_") or name.upper().endswith(("_PROXY", "_API_KEY", "SEARXNG_URL")):
            del os.environ[name]
    os.environ["QUOTH_CONFIG"] = os.devnull
    parts = {
        "classing": classing,
        "survival": survival,
        "hour": lambda: hour(arguments.ddgs),
        "latency": lambda: latencies(arguments.ddgs, arguments.searches),
    }
    for name, part in parts.items():
        if arguments.only in (None, name):
            part()


if __name__ == "__main__":
    main()
