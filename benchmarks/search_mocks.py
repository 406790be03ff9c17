"""Mock engines for the simulated hour, with the limits, blocks, decoys and delays that other clients report.

Some figures are guesses: how often Bing and Yahoo fail, the limits of Parallel and Tavily, and the delays.
"""

import random
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import quote

from rig.internet import Internet
from rig.site import Reply, Request
from searching import pages, services

TRUE_HOST, DECOY_HOST = "true.example", "decoy.example"
# Beside quoth's engines, those that only ddgs asks.
HOSTS = (
    pages.HOSTS
    | services.SERVICES
    | {"wikipedia": "en.wikipedia.org", "startpage": "www.startpage.com", "grokipedia": "grokipedia.com"}
)
# So many requests in so many seconds, before the engine refuses.
LIMITS = {
    "duckduckgo": (22, 600),
    "brave": (7, 60),
    "wikipedia": (10, 60),
    "keenable": (1000, 3600),
    "exa": (50, 86_400),
    "you": (100, 86_400),
    "parallel": (30, 3600),
    "tavily-keyless": (10, 3600),
}
DUCKDUCKGO_BLOCK_SECONDS = 1800
PAGE_DELAY, SERVICE_DELAY = (0.2, 1.0), (0.5, 2.5)
SERVICE_FAULTS = 0.05
# How often a true hit shows a word of the query, and how often a decoy has one by chance.
TRUE_WORD, CHANCE_WORD = 0.6, 0.03

_CHALLENGED_EVERYWHERE = frozenset({"google", "yandex", "mojeek", "startpage"})
_FIREWALLED = frozenset({"duckduckgo", "yahoo", "brave", "google", "wikipedia", "startpage", "grokipedia"})
_REFUSALS = {
    "duckduckgo": Reply(pages.CHALLENGE, 202),
    "exa": services.EXA_LIMIT,
    "you": services.YOU_LIMIT,
    "tavily-keyless": Reply({}, 429, {"Retry-After": "1800"}),
}


@dataclass(frozen=True)
class Network:
    name: str
    refusing: frozenset[str] = frozenset()
    hanging: frozenset[str] = frozenset()
    bing_decoys: float = 0.5
    yahoo_blocks: float = 0.25
    chinese_queries: float = 0


NETWORKS = (
    Network("Home"),
    Network("Datacentre", refusing=frozenset({"duckduckgo", "brave", "baidu"}), bing_decoys=0.8, yahoo_blocks=0.5),
    Network("Mainland China", hanging=_FIREWALLED, chinese_queries=0.5),
    Network("China, no hosted service reachable", hanging=_FIREWALLED | set(services.SERVICES), chinese_queries=0.5),
    Network("Only Bing answers", refusing=frozenset(HOSTS) - {"bing"}, chinese_queries=0.5),
)


class MockEngines:
    """`words` has each query's words, which a Chinese query does not show."""

    def __init__(self, internet: Internet, network: Network, words: dict[str, list[str]]) -> None:
        self.requests: dict[str, list[float]] = defaultdict(list)
        """When each engine was asked to search, by `time.time`."""
        self.duckduckgo_blocked_until = 0.0
        self._network = network
        self._words = words
        self._lock = threading.Lock()
        for name, host in HOSTS.items():
            aliases = ["zh.wikipedia.org"] if name == "wikipedia" else []
            internet.site(host, *aliases).on("*", lambda request, name=name: self._answer(name, request))

    def most_within(self, name: str, seconds: float) -> int:
        times = self.requests[name]
        return max((sum(start <= other < start + seconds for other in times) for start in times), default=0)

    def _answer(self, name: str, request: Request) -> Reply | None:
        query = _query_of(name, request)
        draw = random.Random(f"{name} {query} {request.path == '/_bv/v.gif'}")
        if request.path == "/_bv/v.gif":
            headers = {"Location": f"/search?p={quote(query)}&checked=1", "Set-Cookie": "YBV=1; Path=/"}
            return Reply("", 500) if draw.random() < self._network.yahoo_blocks else Reply("", 307, headers)
        is_over_limit = "checked" not in request.params and self._count(name)
        if name in self._network.hanging:
            return pages.hang(request)
        if is_over_limit or name in self._network.refusing:
            return _REFUSALS.get(name, Reply("", 429))
        if name in _CHALLENGED_EVERYWHERE:
            return Reply(pages.CHALLENGE)
        if name == "yahoo" and "checked" not in request.params:
            has_cookie = "YBV=" in request.headers.get("Cookie", "")
            if not has_cookie or draw.random() < self._network.yahoo_blocks:
                return Reply("", 307, {"Location": f"/_bv/v.gif?p={quote(query)}"})
        time.sleep(draw.uniform(*(SERVICE_DELAY if name in services.SERVICES else PAGE_DELAY)))
        return self._results(name, query, request, draw)

    def _results(self, name: str, query: str, request: Request, draw: random.Random) -> Reply:
        if name == "wikipedia":  # the queries are not the names of articles
            return Reply([query, [], [], []] if "search" in request.params else {"query": {"search": []}})
        if name == "grokipedia":
            return Reply({"results": []})
        found = self._hits(query, draw, decoys=name == "bing" and draw.random() < self._network.bing_decoys)
        if name not in services.SERVICES:
            return Reply(pages.results_page(name, found))
        return Reply("", 503) if draw.random() < SERVICE_FAULTS else services.service_reply(name, found)

    def _hits(self, query: str, draw: random.Random, *, decoys: bool) -> list[tuple[str, str, str]]:
        """Ten of the twenty pages that there are for a query, so that engines agree on some."""
        first, *others = self._words[query]
        folder = sha256((first if decoys else query).encode()).hexdigest()[:8]
        found = []
        for number in draw.sample(range(20), 10):
            words = " ".join([first, *(w for w in others if draw.random() < (CHANCE_WORD if decoys else TRUE_WORD))])
            url = f"https://{DECOY_HOST if decoys else TRUE_HOST}/{folder}/{number}"
            found.append((f"On {words}", url, f"All that there is to know of {words}, from A to Z."))
        return found

    def _count(self, name: str) -> bool:
        """Whether this request is over the engine's limit."""
        with self._lock:
            now = time.time()
            self.requests[name].append(now)
            limit, seconds = LIMITS.get(name, (float("inf"), 0))
            is_over = sum(moment > now - seconds for moment in self.requests[name]) > limit
            if name != "duckduckgo":
                return is_over
            if is_over:
                self.duckduckgo_blocked_until = now + DUCKDUCKGO_BLOCK_SECONDS
            return now < self.duckduckgo_blocked_until


def _query_of(name: str, request: Request) -> str:
    fields = services.arguments_of(request) if name in services.SERVICES else request.params
    return next((fields[key] for key in ("q", "p", "wd", "query", "objective", "search") if key in fields), "")
