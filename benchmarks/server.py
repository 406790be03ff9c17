"""Serves bytes from memory on loopback, in a process of its own, taking as little of the CPU as it can."""

import asyncio
import multiprocessing
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

PIECE = 1 << 20

Files = dict[str, tuple[str, bytes]]
"""By path: the content type and the body."""


@contextmanager
def serving(files: Files, delay: float = 0) -> Iterator[str]:
    """The server's URL. A query string is ignored, so that it can make each request a new one.

    Each reply waits `delay` seconds, as one from across a network would.
    """
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=(files, delay, theirs), daemon=True)
    process.start()
    try:
        yield f"http://127.0.0.1:{ours.recv()}"
    finally:
        process.kill()


@contextmanager
def own_settings(**variables: str) -> Iterator[Path]:
    """None of the user's settings, proxies or cache."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory() as folder:
        (config := Path(folder, "config.toml")).touch()
        for name in before:
            if name.startswith("QUOTH_") or name.upper().endswith(
                ("_PROXY", "_API_KEY", "SEARXNG_URL", "_EXTRA_CA_CERTS")
            ):
                del os.environ[name]
        os.environ.update(QUOTH_CONFIG=str(config), QUOTH_CACHE_DIR=folder, **variables)
        try:
            yield Path(folder)
        finally:
            os.environ.clear()
            os.environ.update(before)


def _serve(files: Files, delay: float, parent: Connection) -> None:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError):
            while True:
                path = (await reader.readuntil(b"\r\n\r\n")).split()[1].partition(b"?")[0].decode()
                if delay:
                    await asyncio.sleep(delay)
                kind, body = files.get(path, ("text/plain", b""))
                status = "200 OK" if body else "404 Not Found"
                head = f"HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
                writer.write(head + body[:PIECE])
                for start in range(PIECE, len(body), PIECE):  # or each client would cost a copy of a large body
                    await writer.drain()
                    writer.write(body[start : start + PIECE])
                await writer.drain()
        writer.close()

    async def run() -> None:
        server = await asyncio.start_server(answer, "127.0.0.1", backlog=1024)
        parent.send(server.sockets[0].getsockname()[1])
        await server.serve_forever()

    asyncio.run(run())
