import asyncio
import os
import signal
import subprocess
import sys
import time
import zlib
from pathlib import Path

import pytest
from rig.programs import IS_WINE

from quoth.conversion import Converter, convert
from quoth.conversion.source import Source
from quoth.conversion.workers.pool import Pool
from quoth.errors import PasswordRequired, Unreadable

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")
PAGE = b"<html><body><main>" + b"<p>A small pump lifts <b>water</b> to the highest bed.</p>" * 600


def workers(parent=None):
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        try:
            is_child = int((process / "stat").read_text().rpartition(")")[2].split()[1]) == (parent or os.getpid())
            if is_child and b"quoth.conversion.workers" in (process / "cmdline").read_bytes():
                found.add(int(process.name))
        except OSError:
            continue
    return found


def is_running(pid):
    try:
        return bool(Path(f"/proc/{pid}/cmdline").read_bytes())
    except OSError:
        return False


def eventually(condition):
    deadline = time.monotonic() + 15
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


@pytest.fixture
async def converter():
    converter = Converter()
    yield converter
    await converter.aclose()


@pytest.fixture
def started():
    """The workers that have appeared since the test began."""
    before = workers()
    return lambda: workers() - before


@pytest.fixture(scope="module")
def small(pdf):
    return pdf.build(pdf.text("Hello"))


@pytest.fixture(scope="module")
def endless(pdf):
    """Minutes of work in little memory."""
    content = zlib.compress(pdf.text("Hello").encode() + b"q Q " * 2_000_000)
    return pdf.build(*[(content, "/Filter/FlateDecode")] * 300)


@needs_proc
async def test_a_worker_is_reused_even_after_an_error_and_closed_with_its_converter(converter, pdf, small, started):
    assert (await converter.convert(small)).markdown == "Hello"
    (worker,) = started()
    with pytest.raises(PasswordRequired):
        await converter.convert(pdf.build("", password="word"))
    assert (await converter.convert(small)).markdown == "Hello"
    assert started() == {worker}
    await converter.aclose()
    assert not is_running(worker)


@needs_proc
async def test_a_deadline_kills_the_worker_and_the_next_call_works(converter, small, endless, started):
    await converter.convert(small)
    (worker,) = started()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(converter.convert(endless), 0.3)
    assert (await converter.convert(small)).markdown == "Hello"
    assert eventually(lambda: not is_running(worker))


@needs_proc
async def test_a_crash_costs_one_call(converter, small, endless, started):
    await converter.convert(small)
    call = asyncio.create_task(converter.convert(endless))
    await asyncio.sleep(0.3)
    os.kill(*started(), signal.SIGKILL)
    with pytest.raises(Unreadable, match="crashed"):
        await call
    assert (await converter.convert(small)).markdown == "Hello"


@pytest.mark.skipif(IS_WINE, reason="Wine does not apply the memory limit")
async def test_a_bomb_costs_one_call(converter, pdf, small):
    packer = zlib.compressobj()
    megabytes = [packer.compress(b" " * 2**20) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2)]
    bomb = zlib.compress(megabytes[0] + megabytes[1] * 1500)
    with pytest.raises(Unreadable, match="memory"):
        await converter.convert(pdf.build((bomb, "/Filter[/FlateDecode/FlateDecode]")))
    assert (await converter.convert(small)).markdown == "Hello"


async def test_long_files_do_not_hold_up_short_ones(converter, small, endless):
    long_calls = [asyncio.create_task(converter.convert(endless)) for _ in range(9)]
    await asyncio.sleep(0)
    page, file = await asyncio.gather(converter.convert(PAGE), converter.convert(small))
    assert "small pump" in page.markdown
    assert file.markdown == "Hello"
    assert not any(call.done() for call in long_calls)
    for call in long_calls:
        call.cancel()


async def test_closing_fails_the_calls_in_progress(converter, endless):
    call = asyncio.create_task(converter.convert(endless))
    await asyncio.sleep(0.3)
    await converter.aclose()
    with pytest.raises(Unreadable, match="closed"):
        await call


@needs_proc
async def test_pages_move_to_workers_only_under_sustained_load(converter, started):
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("one core")
    await asyncio.gather(*(converter.convert(b"a few words") for _ in range(5)))
    assert not started()
    expected = convert(PAGE)
    for _ in range(200):
        assert await asyncio.gather(*(converter.convert(PAGE) for _ in range(16))) == [expected] * 16
        if started():
            break
    assert 0 < len(started()) <= len(os.sched_getaffinity(0))
    await asyncio.sleep(0.7)
    assert await asyncio.gather(*(converter.convert(PAGE) for _ in range(16))) == [expected] * 16


async def test_large_text_gives_the_same_document_in_a_worker(converter):
    data = b"id,name\n" + b"1,seal\n" * 300_000
    assert await converter.convert(data, "text/csv") == convert(data, "text/csv")


@needs_proc
def test_an_idle_worker_exits(small, started):
    with Pool(1, idle_seconds=0.3).running(Source(small)) as result:
        assert result.result().markdown == "Hello"
    assert eventually(lambda: not started())


@needs_proc
async def test_a_worker_is_given_no_secrets(converter, small, started, monkeypatch):
    monkeypatch.setenv("BRAVE_API_KEY", "hunter2")
    await converter.convert(small)
    (worker,) = started()
    environment = await asyncio.to_thread(Path(f"/proc/{worker}/environ").read_bytes)
    assert b"PATH=" in environment
    assert b"hunter2" not in environment


@needs_proc
def test_a_busy_worker_dies_with_its_parent(endless):
    script = "import sys, quoth; quoth.convert(sys.stdin.buffer.read())"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as parent:
        parent.stdin.write(endless)
        parent.stdin.close()
        (worker,) = eventually(lambda: workers(parent.pid))
        time.sleep(0.5)
        parent.kill()
    assert eventually(lambda: not is_running(worker))


def test_a_script_needs_no_guard_and_its_folder_is_not_imported_from(small, tmp_path):
    (tmp_path / "liteparse.py").write_text("raise SystemExit")
    (tmp_path / "script.py").write_text("import sys, quoth\nprint(quoth.convert(sys.stdin.buffer.read()).markdown)")
    result = subprocess.run([sys.executable, "script.py"], input=small, capture_output=True, cwd=tmp_path, check=True)
    assert (result.stdout.strip(), result.stderr) == (b"Hello", b"")


def test_a_page_loads_no_worker_or_document_code():
    script = (
        "import asyncio, sys; from quoth.conversion import Converter;"
        "print(asyncio.run(Converter().convert(b'<p>Hello</p>')).markdown);"
        "print([m for m in sys.modules if any(w in m for w in ('pdf', 'liteparse', 'anydoc', 'workers', 'chardet'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["Hello", "[]"]
