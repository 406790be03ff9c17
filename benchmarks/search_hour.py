"""An agent makes 200 searches in a simulated hour, in bursts of five, against mock engines on loopback.

Delays are real, and the clock skips the time between bursts. `python -m benchmarks.search` runs it.
"""

import asyncio
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import product
from pathlib import Path
from typing import NamedTuple

from rig.internet import Internet
from searching.services import Clock

import quoth
from benchmarks import harness
from benchmarks.search_mocks import DECOY_HOST, NETWORKS, MockEngines, Network
from quoth.searching.engines import ENGINES

SEARCHES, BURST, HOUR = 200, 5, 3600

# A query is a subject and an aspect. A third of them have two words.
_ENGLISH = (
    "python rust mercury jaguar amazon java apple swift delta oracle spark titan atlas phoenix ruby",
    "history,pricing,lifespan,tutorial,problems,release schedule,memory usage,climate impact,security advisory 2026,"
    "export rules europe,population growth chart,migration guide,annual report,quarterly sales figures,repair costs",
)
_CHINESE = (
    "北京 上海 2026年 人工智能 新能源 高考 医保 小米 高铁 深圳 杭州 茶叶",
    "房价,政策,就业,历史,价格 走势,发展 前景,最新 消息,常见 问题,市场 规模 预测,申请 流程",
)
# The mocks that ddgs asks answer within a second, so a short timeout only spares the wait for those that hang.
_DDGS = """
import json, sys
from concurrent.futures import ThreadPoolExecutor
from ddgs import DDGS
def search(query):
    try:
        client = DDGS(proxy=sys.argv[1], verify=sys.argv[2], timeout=2)
        return [hit["href"] for hit in client.text(query, max_results=5)]
    except Exception:
        return []
for line in sys.stdin:
    with ThreadPoolExecutor(5) as threads:
        print(json.dumps(list(threads.map(search, json.loads(line)))), flush=True)
"""


class Answer(NamedTuple):
    urls: list[str]
    has_warning: bool = False

    @property
    def has_decoys(self) -> bool:
        return any(DECOY_HOST in url for url in self.urls)


def queries(network: Network) -> dict[str, list[str]]:
    """Each with its words."""
    draw, chinese = random.Random(0), round(SEARCHES * network.chinese_queries)
    chosen = []
    for (subjects, aspects), count, space in ((_ENGLISH, SEARCHES - chinese, " "), (_CHINESE, chinese, "")):
        every = [[subject, *aspect.split()] for subject, aspect in product(subjects.split(), aspects.split(","))]
        chosen += [(space.join(words), words) for words in draw.sample(every, count)]
    return dict(draw.sample(chosen, SEARCHES))


def bursts(texts: list[str], clock: Clock) -> Iterator[list[str]]:
    began = clock()
    for first in range(0, SEARCHES, BURST):
        clock.advance(max(0, began + HOUR * first / SEARCHES - clock()))
        yield texts[first : first + BURST]


async def ask_quoth(internet: Internet, texts: list[str], clock: Clock, folder: str) -> list[Answer]:
    async def search(text: str) -> Answer:
        try:
            results = await web.search(text)
        except quoth.QuothError:
            return Answer([])
        return Answer([hit.url for hit in results.hits], any("may not answer" in note for note in results.notes))

    settings = quoth.Settings(proxy=internet.proxy.url("socks5h"), ca_file=internet.ca_file, cache_dir=folder)
    async with quoth.Web(settings) as web:
        return [answer for burst in bursts(texts, clock) for answer in await asyncio.gather(*map(search, burst))]


def ask_ddgs(internet: Internet, texts: list[str], clock: Clock, python: str) -> list[Answer]:
    answers = []
    command = [python, "-c", _DDGS, internet.proxy.url("socks5h"), internet.ca_file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        for burst in bursts(texts, clock):
            print(json.dumps(burst), file=peer.stdin, flush=True)
            answers += map(Answer, json.loads(peer.stdout.readline()))
    return answers


def run(network: Network, ddgs: str | None) -> tuple[object, ...]:
    """In a process of its own, since it moves the clock. `ddgs` is the peer's Python, or None for quoth."""
    time.time = clock = Clock()
    words = queries(network)
    with tempfile.TemporaryDirectory() as folder, closing(Internet(Path(folder))) as internet:
        mocks = MockEngines(internet, network, words)
        if ddgs:
            answers = ask_ddgs(internet, list(words), clock, ddgs)
        else:
            answers = asyncio.run(ask_quoth(internet, list(words), clock, folder))
    budgets = {name: engine.budget for name, engine in ENGINES.items() if engine.budget}
    over = [name for name, budget in budgets.items() if mocks.most_within(name, budget.seconds) > budget.limit]
    return (
        network.name,
        "ddgs" if ddgs else "quoth",
        f"{sum(bool(answer.urls) and not answer.has_decoys for answer in answers) / SEARCHES:.1%}",
        sum(answer.has_decoys and not answer.has_warning for answer in answers),
        sum(answer.has_warning for answer in answers),
        "" if ddgs else ", ".join(over) or "none",
        mocks.most_within("duckduckgo", 600),
    )


def hour(ddgs: str | None) -> None:
    jobs = [(network, python) for network in NETWORKS for python in dict.fromkeys((None, ddgs))]
    with ProcessPoolExecutor(len(jobs)) as processes:  # they mostly wait
        harness.table(
            f"{SEARCHES} searches in a simulated hour, against mocks",
            ("Network", "Tool", "True hits", "Junk, no note", "Noted", "Budgets passed", "DuckDuckGo in 10 minutes"),
            processes.map(run, *zip(*jobs, strict=True)),
        )
