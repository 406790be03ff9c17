import asyncio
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
