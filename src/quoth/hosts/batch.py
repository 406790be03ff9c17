"""Many targets at once: JSON Lines in the order given, a progress bar, and no stop at a failure."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import msgspec

from quoth.document import visible
from quoth.errors import QuothError, Unexpected, UsageError
from quoth.net.url import shown
from quoth.reading import Page

Job = tuple[str, Callable[[], Awaitable[Page]]]


async def run(jobs: Sequence[Job], at_once: int) -> int:
    if at_once < 1:
        raise UsageError("--jobs must be 1 or more")
    waiting = iter(enumerate(jobs))
    finished: dict[int, bytes] = {}
    written = failed = 0

    async def work(advance: Callable[[], object]) -> None:
        nonlocal written, failed
        for index, (target, fetch) in waiting:
            try:
                finished[index] = _line(target, (await fetch()).as_dict())
            except Exception as error:  # noqa: BLE001 - one target's failure must not end the batch
                failure = error if isinstance(error, QuothError) else Unexpected.of(error)
                finished[index] = _line(target, {"error": visible(str(failure)), "kind": type(failure).__name__})
                failed += 1
            while written in finished:
                sys.stdout.buffer.write(finished.pop(written) + b"\n")
                written += 1
            sys.stdout.buffer.flush()
            advance()

    with _progress(len(jobs)) as advance:
        await asyncio.gather(*(work(advance) for _ in range(min(at_once, len(jobs)))))
    if failed:
        print(f'quoth: {failed} of {len(jobs)} targets failed. Their lines have an "error".', file=sys.stderr)
    return 1 if failed else 0


def _line(target: str, fields: Mapping[str, object]) -> bytes:
    return msgspec.json.encode({"target": shown(target, len(target) + 1), **fields})


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], object]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit="page") as bar:
        yield bar.update
