"""Asks whole sites from their home pages: how often the answer is found, in how many requests, and how soon."""

import asyncio
import itertools
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import quoth
from benchmarks import score
from benchmarks.harness import table
from benchmarks.reading import MANUALS
from benchmarks.server import Files, own_settings, serving

DELAY = 0.1
FOLDERS = {"python": "python3.11/html", "postgresql": "postgresql-doc-15/html", "git": "git-doc"}
_TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript"}


@dataclass(frozen=True)
class Question:
    home: str
    query: str
    is_answered: Callable[[quoth.Page], bool]


@dataclass(frozen=True)
class Outcome:
    question: Question
    page: quoth.Page
    seconds: float

    @property
    def pages_read(self) -> int:
        return int(re.findall(r"\d+", self.page.notice)[0])


def labelled() -> tuple[Files, list[Question]]:
    """Answered means that the labelled page is among the sources."""
    labels = score.load("sites")
    files = {_path(label["url"]): (label["content_type"], label["body"]) for label in labels}
    return files, [
        Question(_path(label["url"]), one["query"], partial(_has_source, one["page"]))
        for label in labels
        for one in label["questions"]
    ]


def on_manuals() -> tuple[Files, list[Question]]:
    """Answered means that the answer's words are in the passages. Only the manuals that are installed count."""
    files = {
        f"/{name}/{file.relative_to(MANUALS / folder).as_posix()}": (_TYPES[file.suffix], file.read_bytes())
        for name, folder in FOLDERS.items()
        for file in (MANUALS / folder).rglob("*")
        if file.suffix in _TYPES and file.is_file()
    }
    rows = [line.split("\t") for line in Path(__file__).with_name("site_questions.tsv").read_text().splitlines()[1:]]
    return files, [
        Question(home, query, lambda page, answer=answer: bool(re.search(answer, score.plain(page.text))))
        for name, query, answer in rows
        if (home := f"/{name}/index.html") in files
    ]


async def ask(url: str, questions: list[Question], *, is_cache_empty: bool = True) -> list[Outcome]:
    outcomes = []
    with own_settings():
        async with quoth.Web(quoth.Settings(allow_private=True)) as web:
            for question in questions:
                began = time.perf_counter()
                page = await web.fetch(url + question.home, question.query, follow=True, fresh=is_cache_empty)
                outcomes.append(Outcome(question, page, time.perf_counter() - began))
    return outcomes


def share_answered(outcomes: list[Outcome]) -> float:
    return statistics.mean(outcome.question.is_answered(outcome.page) for outcome in outcomes)


def _has_source(url: str, page: quoth.Page) -> bool:
    return _path(url) in map(_path, page.sources)


def _path(url: str) -> str:
    return "/" + url.split("/", 3)[3]


def _rows() -> Iterator[list[object]]:
    for name, (files, questions) in {"sites": labelled(), "Manuals in HTML": on_manuals()}.items():
        if not questions:
            continue
        with serving(files, DELAY) as url:
            first = asyncio.run(ask(url, questions))
            later = asyncio.run(ask(url, questions, is_cache_empty=False))
        seconds = [
            one.seconds for before, one in itertools.pairwise(later) if before.question.home == one.question.home
        ]
        if "--misses" in sys.argv:
            print(*(one.question.query for one in first if not one.question.is_answered(one.page)), sep="\n")
        yield [
            name,
            len(questions),
            f"{share_answered(first):.0%}",
            statistics.median(one.pages_read for one in first),
            f"{statistics.median(one.seconds for one in first):.1f} s",
            f"{statistics.median(seconds):.1f} s",
        ]


if __name__ == "__main__":
    header = ["Set", "Questions", "Answered", "Pages read", "First question", "Later question"]
    table(f"A whole site, with {DELAY * 1000:.0f} ms added to each reply (medians)", header, list(_rows()))
