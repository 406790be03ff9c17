import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import aclosing, closing

import pytest
from rig.redis import RedisServer

import quoth
from quoth.store import Budget, open_store


@pytest.fixture
def redis(tmp_path):
    with closing(RedisServer(tmp_path)) as server:
        yield server


@pytest.fixture(params=["sqlite", "redis"])
async def store(request):
    url = request.getfixturevalue("redis").url if request.param == "redis" else None
    async with aclosing(open_store(quoth.Settings(store=url))) as store:
        yield store


async def test_a_value_is_kept_until_it_expires_or_is_cleared(store):
    await store.set("short", b"1", 0.05)
    await store.set("long", b"2", 60)
    await asyncio.sleep(0.2)
    assert (await store.get("short"), await store.get("long"), (await store.info()).entries) == (None, b"2", 1)
    await store.clear()
    assert await store.get("long") is None


async def test_turns_come_in_a_burst_and_then_at_the_interval(store):
    waits = [await store.reserve("a.example", 10, 2, 25) for _ in range(5)]
    assert waits[:4] == pytest.approx([0, 0, 10, 20], abs=2)
    assert waits[4] is None
    assert await store.reserve("b.example", 10, 2, 0) == 0


async def test_a_budget_has_room_again_as_its_requests_age_and_outlasts_a_clearing(store):
    long, short = Budget(2, 60), Budget(1, 0.05)
    assert [(await store.spend("long", long)).left for _ in range(2)] == [1, 0]
    await store.clear()
    assert (await store.spend("long", long)).wait == pytest.approx(60, abs=5)
    await store.refund("long")
    assert (await store.spend("long", long)).wait == 0
    await store.spend("short", short)
    await asyncio.sleep(0.1)
    assert (await store.spend("short", short)).wait == 0


async def test_a_store_that_fails_still_counts_its_own_requests(tmp_path):
    (tmp_path / "file").touch()
    async with aclosing(open_store(quoth.Settings(cache_dir=tmp_path / "file" / "cache"))) as store:
        first, second = [await store.spend("engine", Budget(1, 60)) for _ in range(2)]
    assert (first.is_shared, first.wait, second.wait > 0) == (False, 0, True)


async def test_a_file_of_version_1_keeps_its_entries_and_gains_budgets(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.sqlite3")) as db:
        db.executescript("""
            PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; PRAGMA user_version = 1;
            CREATE TABLE entries (key TEXT PRIMARY KEY, expires REAL NOT NULL, value BLOB NOT NULL);
            INSERT INTO entries VALUES ('old', 1e12, x'31');
        """)
    async with aclosing(open_store(quoth.Settings(cache_dir=tmp_path))) as store:
        assert (await store.get("old"), (await store.spend("engine", Budget(1, 60))).is_shared) == (b"1", True)


async def test_replicas_share_their_pace_and_work_on_without_redis(redis):
    settings = quoth.Settings(store=redis.url)
    async with aclosing(open_store(settings)) as one, aclosing(open_store(settings)) as other:
        assert [await store.reserve("a.example", 60, 1, 0) for store in (one, other)] == [0, None]
        redis.close()
        await one.set("key", b"1", 60)
        assert (await one.get("key"), await one.reserve("a.example", 60, 1, 0)) == (None, 0)
        with pytest.raises(quoth.QuothError, match="QUOTH_STORE"):
            await one.info()


async def test_the_file_stays_within_its_size_and_keeps_the_newest():
    async with aclosing(open_store(quoth.Settings(cache_mb=1))) as store:
        for number in range(40):
            await store.set(str(number), os.urandom(100_000), 60)
            assert await store.get(str(number))
        assert await store.get("0") is None
        info = await store.info()
    assert os.stat(info.location).st_size <= 1.05 * 2**20


WRITER = """
import asyncio, itertools, quoth, quoth.store
async def write():
    store = quoth.store.open_store(quoth.Settings())
    for number in itertools.count():
        await store.set(str(number % 20), bytes([number % 20]) * 200_000, 60)
        await store.get("0")
        if number == 40:
            print(flush=True)
asyncio.run(write())
"""


async def test_writers_that_are_killed_leave_whole_values():
    def write_and_die():
        with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) as writer:
            assert writer.stdout.readline()
            writer.kill()

    await asyncio.gather(*(asyncio.to_thread(write_and_die) for _ in range(3)))
    async with aclosing(open_store(quoth.Settings())) as store:
        for number in range(20):
            assert await store.get(str(number)) == bytes([number]) * 200_000
