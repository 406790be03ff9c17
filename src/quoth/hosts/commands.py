"""What each of the command's verbs does."""

import asyncio
import os
import re
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec

from quoth.conversion import convert
from quoth.document import one_line
from quoth.errors import NotFound, UsageError
from quoth.fetching.files import with_text
from quoth.fetching.target import Grant
from quoth.hosts.tools import SEARCH
from quoth.hosts.tuning import allow_more_open_files, tune_for_serving
from quoth.net.receiver import HIGHEST_LIMIT
from quoth.reading import Page, read
from quoth.settings import Settings
from quoth.web import Web

# Endings that no top-level domain shares, so that a mistyped file is not taken for a host.
_FILE_NAME = r"(?i)[^/:#]+\.(html?|pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|csv|tsv|json|xml|txt|ipynb)(#.*)?"


def run(arguments: Namespace) -> int:
    """The exit status."""
    allow_more_open_files()
    settings = Settings(engines=arguments.engines) if getattr(arguments, "engines", None) else Settings()
    verb = {"search": _search, "fetch": _fetch, "serve": _serve, "doctor": _doctor, "cache": _cache}[arguments.command]

    async def with_web() -> int:
        async with Web(settings) as web:
            return await verb(web, arguments)

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:  # the kind that libcurl can use on Windows
        return runner.run(with_web())


async def _search(web: Web, arguments: Namespace) -> int:
    options = {parameter.name: getattr(arguments, parameter.name) for parameter in SEARCH.parameters}
    results = await web.search(**SEARCH.parse(options | {"query": " ".join(arguments.query)}))
    print(_json(results.as_dict()) if arguments.json else results)
    return 0


async def _fetch(web: Web, arguments: Namespace) -> int:
    jobs: list[tuple[str, Callable[[], Awaitable[Page]]]] = [
        (target, partial(_page, web, arguments, target, typed=True)) for target in arguments.targets
    ]
    if len(jobs) == 1 and not arguments.list:
        page = await jobs[0][1]()
        print(_json(page.as_dict()) if arguments.json else page)
        return 0
    if not jobs and not arguments.list:
        raise UsageError("There is nothing to fetch", "Give a URL, a path, - or --list FILE.")
    from quoth.hosts import batch, target_list

    if arguments.list:
        listed = await asyncio.to_thread(target_list.load, arguments.list)
        if listed.warning:
            print(f"quoth: {listed.warning}", file=sys.stderr)
        jobs += [(target, partial(_page, web, arguments, target, typed=False)) for target in listed.targets]
    return await batch.run(jobs, arguments.jobs)


async def _page(web: Web, arguments: Namespace, target: str, *, typed: bool) -> Page:
    """A target that the user `typed` counts as allowed. A list may have come from anywhere."""
    query, start, raw = arguments.query, arguments.start or 0, arguments.raw
    max_chars = 0 if arguments.max_chars is None and not query else arguments.max_chars
    if target == "-" and typed:
        if arguments.follow:
            raise UsageError("--follow needs a web page, not standard input", "Give its URL.")
        # In a thread, since a blocked read would hold up the other targets, and Ctrl-C.
        document = await asyncio.to_thread(lambda: convert(sys.stdin.buffer.read(HIGHEST_LIMIT + 1)))
        return read(with_text(document), query, start, max_chars, raw=raw)
    target = _anchored(target)
    grant = Grant.of(target) if typed else None
    return await web.fetch(
        target, query, start, max_chars, raw, follow=arguments.follow, fresh=arguments.fresh, grant=grant
    )


def _anchored(target: str) -> str:
    """On a command line, `notes.html` may be a file in the current folder."""
    if any(os.path.isfile(name) for name in (target, target.rpartition("#")[0])):
        return os.path.join(os.getcwd(), target)
    if re.fullmatch(_FILE_NAME, target):
        raise NotFound(f"There is no file {one_line(target)}", "Check the path.")
    return target


async def _serve(web: Web, arguments: Namespace) -> int:
    tune_for_serving()
    if arguments.http is None:
        from quoth.hosts.mcp import serve_stdio

        await serve_stdio(web)
    else:
        from quoth.hosts.fleet import serve_http

        await serve_http(web, arguments.http)
    return 0


async def _doctor(web: Web, arguments: Namespace) -> int:
    from quoth.hosts import doctor

    return await (doctor.run_sites if arguments.sites else doctor.run)(web, as_json=arguments.json)


async def _cache(web: Web, arguments: Namespace) -> int:
    if arguments.action == "clear":
        await web.store.clear()
    info = await web.store.info()
    print(_json(info) if arguments.json else f"{info.location}: {info.entries:,} entries, {info.size / 1e6:.1f} MB")
    return 0


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
