"""Runs a browser so that it cannot outlive the call, or quoth."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import cast

from quoth.fetching.render.browsers import Browser, Dump, Job
from quoth.fetching.render.keeper import END_OF_DUMP, end_group

MAX_DUMP_BYTES = 24 * 1024 * 1024  # the cap for text, and room for JSON's escapes
_WITHHELD = re.compile(r"QUOTH_|.*(_PROXY|_KEY|_TOKEN|SECRET|PASSWORD)|SEARXNG_URL", re.IGNORECASE)
_KEEPER = str(Path(__file__).with_name("keeper.py"))


@contextmanager
def profile() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="quoth-browser-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


async def run(browser: Browser, job: Job) -> Dump:
    """With threads, not asyncio's subprocesses, which a selector loop on Windows lacks."""
    folder = job.profile
    environment = {
        name: value for name, value in os.environ.items() if not (_WITHHELD.match(name) or name in job.secret_variables)
    }
    environment |= {
        "LIGHTPANDA_DISABLE_TELEMETRY": "true",
        "XDG_CONFIG_HOME": str(folder),
        "XDG_DATA_HOME": str(folder),
    }
    # WSL passes on only the variables that this one lists.
    environment["WSLENV"] = ":".join(filter(None, (os.environ.get("WSLENV"), "LIGHTPANDA_DISABLE_TELEMETRY")))
    keeper = subprocess.Popen(  # noqa: ASYNC220
        [sys.executable, "-I", "-S", _KEEPER, str(folder), *browser.command(job)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    assert keeper.stdin
    assert keeper.stdout
    watcher = threading.Thread(target=_end_orphan, args=(keeper,), daemon=True)
    watcher.start()
    try:
        output = await asyncio.to_thread(_read_dump, cast(BufferedReader, keeper.stdout))
        return await asyncio.to_thread(browser.read, output, job)
    finally:
        keeper.stdin.close()
        await asyncio.shield(asyncio.to_thread(_reap, keeper, watcher))


def _read_dump(pipe: BufferedReader) -> bytes:
    dump = bytearray()
    while len(dump) < MAX_DUMP_BYTES and (chunk := pipe.read1(1 << 16)):
        dump += chunk
        if (end := dump.find(END_OF_DUMP, -len(chunk) - len(END_OF_DUMP))) >= 0:
            return bytes(dump[:end])
    return bytes(dump)


def _end_orphan(keeper: "subprocess.Popen[bytes]") -> None:
    """Waits for the keeper to end. If it was killed, its browser is still there."""
    assert keeper.stderr
    browser_pid = keeper.stderr.read()
    if keeper.wait() and browser_pid.isdigit():
        end_group(int(browser_pid))


def _reap(keeper: "subprocess.Popen[bytes]", watcher: threading.Thread) -> None:
    with keeper:  # closes the pipes
        watcher.join()
