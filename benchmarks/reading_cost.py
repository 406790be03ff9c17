"""The characters and calls that a tool's results take to bring an answer, and the calls that quoth's notices offer."""

import re
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

import quoth
from benchmarks import score

_MORE = re.compile(r"For the next best, add (\S+) to the query")
# What mcp-server-fetch puts around a page. An answer may run across two of its pages.
_WRAPPING = re.compile(r"\AContents of \S+\n|\n\n<error>.*\Z", re.DOTALL)


class Cost(NamedTuple):
    characters: float
    calls: float
    answered: float


def cost(question: score.Label, results: Iterable[str]) -> Cost:
    characters, calls, seen = 0, 0, ""
    for result in results:
        characters, calls, seen = characters + len(result), calls + 1, seen[-2000:] + _WRAPPING.sub("", result)
        if score.answered(question, seen):
            return Cost(characters, calls, True)
    return Cost(characters, calls, False)


def mean_of(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(fmean, zip(*costs, strict=True)))


def quoth_results(document: quoth.Document, query: str) -> Iterator[str]:
    """Only what the notices say: the query, the next best while there are any, and then the page from its top."""
    yield str(page := quoth.read(document, query))
    while more := _MORE.search(page.notice):
        yield str(page := quoth.read(document, f"{query} {more[1]}"))
    start: int | None = 0
    while start is not None:
        yield str(page := quoth.read(document, start=start))
        start = page.next_start
