"""Large pages wait for memory, and their work leaves the event loop. The benchmarks measure both."""

import asyncio
import gc
import gzip
import sys
import weakref
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rig.command import eventually
from rig.site import PROSE, Reply, page

import quoth
from quoth.errors import Busy
from quoth.net import memory
from quoth.net.memory import MIB, MemoryLimit, Reservation

LARGE = f"{PROSE}\n".encode() * 16_000 + b"The end."


@pytest.fixture
async def crowd(site):
    """`await crowd(web)` takes all the room for large bodies with downloads that stall. It gives their tasks."""
    calls = []

    def stall(request):
        head = f"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: {16 * MIB}\r\n\r\n"
        request.socket.sendall(head.encode() + LARGE[:8000])
        request.wait_for_hangup()

    async def crowd(web):
        calls.extend(asyncio.create_task(web.fetch(site.on(f"/stall{n}", stall))) for n in range(3))
        await asyncio.to_thread(eventually, lambda: len(site.requests) == 3)
        await web.fetch(site.serve("/small"))
        return calls

    yield crowd
    for call in calls:
        call.cancel()
    await asyncio.gather(*calls, return_exceptions=True)


@pytest.mark.parametrize("coding", ["identity", "gzip"])
async def test_a_large_page_waits_for_room_and_comes_whole_while_smaller_ones_pass(local_web, site, crowd, coding):
    body = gzip.compress(LARGE) if coding == "gzip" else LARGE
    url = site.serve("/large", body, content_type="text/plain", headers={"Content-Encoding": coding})
    stalled = await crowd(local_web)
    large = asyncio.create_task(local_web.fetch(url, max_chars=0))
    assert PROSE in (await local_web.fetch(site.serve("/medium", LARGE[:MIB], content_type="text/plain"))).text
    assert [request.path for request in site.requests].count("/large") == 1
    stalled[0].cancel()
    assert (await large).text == LARGE.decode()
    assert [request.path for request in site.requests].count("/large") == 2


async def test_a_call_that_gets_no_room_is_told_busy(new_web, site, tmp_path):
    web = new_web(allow_private=True, allow_files=True, timeout=0.5)
    (tmp_path / "large.txt").write_bytes(LARGE)
    with web.fetcher.reservation() as one, web.fetcher.reservation() as other:
        assert (one.try_cover(32 * MIB), other.try_cover(16 * MIB)) == (True, True)
        for target in (site.serve("/", LARGE, content_type="text/plain"), str(tmp_path / "large.txt")):
            with pytest.raises(Busy, match="busy"):
                await web.fetch(target)


@given(st.lists(st.tuples(st.lists(st.integers(0, 70 * MIB), max_size=3), st.integers(0, 30)), max_size=12))
def test_room_is_never_overdrawn_and_always_comes_back(calls):
    async def call(limit, sizes, patience):
        async def work():
            with Reservation(limit) as reservation:
                for size in sizes:
                    await reservation.cover(size)
                    assert min(limit.medium.free, limit.large.free) >= 0
                    await asyncio.sleep(0)

        task = asyncio.create_task(work())
        for _ in range(patience):
            await asyncio.sleep(0)
        if patience < 10:
            task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    async def run():
        limit = MemoryLimit()
        await asyncio.wait_for(asyncio.gather(*(call(limit, *each) for each in calls)), 10)
        assert (limit.medium.free, limit.large.free) == (memory.ALL_MEDIUM_BODIES, memory.ALL_LARGE_BODIES)

    asyncio.run(run())


async def calls_in_the_loop(work):
    """A measure of the event loop's work that does not depend on the machine."""
    count = 0

    def tally(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    await work()  # for the imports
    sys.setprofile(tally)
    try:
        await work()
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        ("<div>A hive. " * 7900, "text/html"),
        ("# A hive\n" * 30_000, "text/markdown"),
        ("# Hive\n" * 80_000, "text/markdown"),
    ],
    ids=["nesting", "headings", "headings in a worker"],
)
async def test_costly_input_is_converted_and_read_outside_the_event_loop(local_web, site, body, content_type):
    url = site.serve("/", body, content_type=content_type)
    assert await calls_in_the_loop(lambda: local_web.fetch(url)) < 30_000


async def test_large_hits_are_ranked_outside_the_event_loop(new_web, internet):
    url = internet.site("a.example").serve("/", page("</p><p>".join(f"{n}. {PROSE}" for n in range(3000))))
    hit = {"title": "Hives", "url": url, "content": PROSE}
    internet.site("searx.example").on("/search", Reply({"results": [hit]}))
    web = new_web(searxng_url="https://searx.example")
    assert await calls_in_the_loop(lambda: web.search("wooden hive", read=1)) < 30_000


def test_a_document_that_was_searched_is_freed_at_once():
    document = quoth.convert(page("</p><p>".join(f"{n}. {PROSE}" for n in range(100))).encode())
    gc.disable()
    try:
        quoth.read(document, "wooden hive")
        reference = weakref.ref(document)
        del document
        assert reference() is None
    finally:
        gc.enable()
