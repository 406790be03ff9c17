"""The default store: one SQLite file that only its owner can read, shared by the user's processes."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from quoth.errors import QuothError
from quoth.settings import where_to_set
from quoth.store.base import Balance, Budget, Store, StoreInfo, balance_of

T = TypeVar("T")

# Version 2 added the table `spent`. The schema only adds what is missing, so running it is the migration.
FORMAT_VERSION = 2
# A writer holds the lock for milliseconds; past this, fetching is quicker than waiting.
BUSY_SECONDS = 0.5
# Writes do not hold up a call, but a slow disk must not make them pile up in memory.
MAX_QUEUED_WRITES, MAX_QUEUED_BYTES = 32, 32 << 20
_SCHEMA = f"""
    PRAGMA auto_vacuum = FULL;
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, expires REAL NOT NULL, value BLOB NOT NULL);
    CREATE INDEX IF NOT EXISTS by_expiry ON entries (expires);
    CREATE TABLE IF NOT EXISTS spent (name TEXT NOT NULL, expires REAL NOT NULL);
    PRAGMA user_version = {FORMAT_VERSION};
"""


class SqliteStore(Store):
    def __init__(self, folder: Path | None, megabytes: int) -> None:
        super().__init__()
        self._folder = folder
        self._limit = megabytes * 1024 * 1024
        self._connection: sqlite3.Connection | None = None
        self._thread = ThreadPoolExecutor(1, "quoth-store")
        self._used = False
        self._writes: dict[Future[None], int] = {}

    @cached_property
    def _path(self) -> Path:
        if self._folder:
            return self._folder / "store.sqlite3"
        import platformdirs

        return platformdirs.user_cache_path("quoth", appauthor=False) / "store.sqlite3"

    async def get(self, key: str) -> bytes | None:
        query = "SELECT value FROM entries WHERE key = ? AND expires > ?"
        reading = self._submit(self._try, lambda db: db.execute(query, (key, time.time())).fetchone())
        row = await asyncio.wrap_future(reading)
        return row[0] if row else None

    async def set(self, key: str, value: bytes, seconds: float) -> None:
        self._writes = {write: size for write, size in self._writes.items() if not write.done()}
        has_room = len(self._writes) < MAX_QUEUED_WRITES and sum(self._writes.values()) < MAX_QUEUED_BYTES
        if len(value) <= self._limit // 2 and has_room:
            self._writes[self._submit(self._try, lambda db: self._write(db, key, value, seconds))] = len(value)

    async def spend(self, name: str, budget: Budget) -> Balance:
        def count(db: sqlite3.Connection) -> Balance:
            now = time.time()
            with db:  # the first statement takes the write lock, so no other process counts in between
                db.execute("DELETE FROM spent WHERE expires <= ?", (now,))
                rows = db.execute("SELECT expires FROM spent WHERE name = ? ORDER BY expires", (name,))
                balance = balance_of(budget, [expires for (expires,) in rows], now)
                if not balance.wait:
                    db.execute("INSERT INTO spent VALUES (?, ?)", (name, now + budget.seconds))
            return balance

        return await asyncio.wrap_future(self._submit(self._try, count)) or await super().spend(name, budget)

    async def refund(self, name: str) -> None:
        def delete(db: sqlite3.Connection) -> bool:
            with db:
                db.execute("DELETE FROM spent WHERE rowid = (SELECT max(rowid) FROM spent WHERE name = ?)", (name,))
            return True

        if not await asyncio.wrap_future(self._submit(self._try, delete)):
            await super().refund(name)

    async def info(self) -> StoreInfo:
        def describe(db: sqlite3.Connection) -> StoreInfo:
            with db:  # a write, so that a read-only file is found out
                db.execute("DELETE FROM entries WHERE expires <= ?", (time.time(),))
            return StoreInfo(str(self._path), db.execute("SELECT count(*) FROM entries").fetchone()[0], _size(db))

        return await asyncio.wrap_future(self._submit(self._must, describe))

    async def clear(self) -> None:
        script = "DELETE FROM entries; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);"
        await asyncio.wrap_future(self._submit(self._must, lambda db: db.executescript(script).close()))

    async def aclose(self) -> None:
        if self._used:
            self._used = False
            await asyncio.wrap_future(self._thread.submit(self._disconnect))

    def _submit(self, run: Callable[..., T], work: Callable[[sqlite3.Connection], object]) -> Future[T]:
        self._used = True
        try:
            return self._thread.submit(run, work)
        except RuntimeError:  # a thread that outlives the main one can start no other
            skipped: Future[Any] = Future()
            skipped.set_result(None)
            return skipped

    def _try(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        if not self._is_paused:
            try:
                return self._must(work)
            except QuothError:
                self._pause()
        return None

    def _must(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            try:
                return work(self._connect())
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    raise
                self._discard()
                return work(self._connect())
        except (sqlite3.Error, OSError) as error:
            self._disconnect()
            cause = error.strerror if isinstance(error, OSError) else error
            raise QuothError(
                f"The cache {self._path} cannot be used: {cause}",
                f"Name another folder with {where_to_set('cache_dir')}.",
            ) from None

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Only a new file is opened by hand: closing one would drop the locks that this process holds on it.
            with suppress(FileExistsError):
                os.close(os.open(self._path, os.O_CREAT | os.O_EXCL, 0o600))
            self._connection = db = sqlite3.connect(self._path, timeout=BUSY_SECONDS)
            if db.execute("PRAGMA user_version").fetchone()[0] < FORMAT_VERSION:
                db.executescript(_SCHEMA)
            db.executescript("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4194304;")
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _discard(self) -> None:
        self._disconnect()
        for suffix in ("-wal", "-shm", ""):
            Path(f"{self._path}{suffix}").unlink(missing_ok=True)

    def _write(self, db: sqlite3.Connection, key: str, value: bytes, seconds: float) -> None:
        now = time.time()
        with db:
            db.execute("DELETE FROM entries WHERE expires <= ? OR key = ?", (now, key))
            # Row ids grow with each write, so the lowest is the oldest.
            oldest = "DELETE FROM entries WHERE rowid = (SELECT min(rowid) FROM entries)"
            while _size(db) + len(value) > self._limit and db.execute(oldest).rowcount:
                pass
            db.execute("INSERT INTO entries VALUES (?, ?, ?)", (key, now + seconds, value))


def _size(db: sqlite3.Connection) -> int:
    pages, free, size = (db.execute(f"PRAGMA {n}").fetchone()[0] for n in ("page_count", "freelist_count", "page_size"))
    return int((pages - free) * size)
