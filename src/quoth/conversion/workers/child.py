"""The worker's side: read a source, convert it, reply, until the parent goes."""

import gc
import os
import threading
import time
from importlib import import_module
from queue import SimpleQueue
from typing import IO, NoReturn

import msgspec

from quoth.conversion import formats
from quoth.conversion.source import Source
from quoth.conversion.workers import wire
from quoth.conversion.workers.confine import MEMORY_CAP, confine, release_memory
from quoth.document import one_line
from quoth.errors import QuothError

HEAVY_SECONDS, HEAVY_BYTES = 0.5, 2_000_000  # A job this long or large leaves a swollen heap behind.


def main(preload: str) -> NoReturn:
    requests, replies = _take_over_pipes()
    confine()
    gc.set_threshold(50_000)  # Imports and parsers make many objects, and hardly any cycles.
    if preload:
        import_module(preload)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    wire.send(replies, "ready")
    while True:
        source = msgspec.msgpack.decode(inbox.get(), type=Source)
        began, size = time.monotonic(), len(source.data)
        wire.send_outcome(replies, _answer(source))
        del source
        if time.monotonic() - began > HEAVY_SECONDS or size > HEAVY_BYTES:
            release_memory()


def _take_over_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes aside, so that a parser that prints cannot garble a reply."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _listen(requests: IO[bytes], inbox: SimpleQueue[bytes]) -> NoReturn:
    """Runs beside the parser, so that the parent's death is noticed in the middle of a job."""
    try:
        while True:
            inbox.put(wire.receive(requests))
    finally:
        os._exit(0)


def _answer(source: Source) -> wire.Outcome:
    try:
        return wire.Outcome(formats.read(source, formats.identify(source)))
    except QuothError as error:
        return wire.Outcome(error=type(error).__name__, cause=error.cause, advice=error.advice)
    except MemoryError:
        cause = f"The file needs more than {MEMORY_CAP >> 20} MB of memory to read"
        return wire.Outcome(error="TooLarge", cause=cause, advice="Look for a smaller copy.")
    except BaseException as error:  # noqa: BLE001 (a panic in a Rust parser is no Exception)
        cause = one_line(f"{type(error).__name__}: {error}", 150)
        return wire.Outcome(error="Unreadable", cause=f"The file's parser failed ({cause})", advice="Try another copy.")
