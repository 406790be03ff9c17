import asyncio
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from rig.site import PROSE

import quoth
from quoth.errors import BlockedDomain, UsageError


async def test_the_blocking_twin_works_inside_a_running_loop_and_keeps_its_connection(internet):
    site = internet.site("a.example")
    assert all(PROSE in quoth.fetch(site.serve(path)).text for path in ("/a", "/b"))
    assert site.connections == 1


def test_threads_may_call_at_once_and_changed_settings_hold(internet, monkeypatch):
    url = internet.site("a.example").serve("/")
    with ThreadPoolExecutor(8) as threads:
        pages = threads.map(lambda seconds: quoth.fetch(url, settings=quoth.Settings(timeout=seconds)), range(20, 36))
        assert all(PROSE in page.text for page in pages)
    monkeypatch.setenv("QUOTH_BLOCKED_DOMAINS", "a.example")
    with pytest.raises(BlockedDomain):
        quoth.fetch(url)


async def test_a_web_refuses_a_second_loop_rather_than_hanging(local_web, site):
    await local_web.fetch(site.serve("/"))
    with pytest.raises(UsageError, match="another event loop"):
        await asyncio.to_thread(asyncio.run, local_web.fetch(site.url))


def test_a_script_ends_quietly_and_its_page_is_stored(internet):
    url = internet.site("a.example").serve("/")
    done = subprocess.run([sys.executable, "-c", f"import quoth; quoth.fetch({url!r})"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Cached copy" in str(quoth.fetch(url))


def test_no_public_function_shadows_a_package():
    script = "import quoth.reading.passages as p, quoth; print(all(callable(getattr(quoth, n)) for n in quoth.__all__))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "True"


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_that_is_forked_right_after_a_call_can_read_html(site):
    script = f"""
import contextlib, os, signal, quoth
with contextlib.suppress(quoth.errors.PrivateAddress):
    quoth.fetch({site.serve("/")!r})
if not os.fork():
    signal.alarm(20)
    print(quoth.convert(b"<p>Wax melts.").markdown, flush=True)
    os._exit(0)
os.wait()
"""
    assert run(script).stdout == "Wax melts.\n"


def test_a_thread_that_outlives_the_main_one_is_told_so(tmp_path):
    (file := tmp_path / "a.txt").write_text("Wax melts.")
    script = f"""
import threading, quoth
def fetch(timeout):
    quoth.fetch({str(file)!r}, settings=quoth.Settings(allow_files=True, timeout=timeout))
fetch(20)
threading.Thread(target=lambda: threading.main_thread().join() or fetch(30)).start()
"""
    assert "Join this thread from the main one" in run(script).stderr
