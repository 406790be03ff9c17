import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing
from email.utils import formatdate
from pathlib import Path

import pytest
from rig.site import PROSE, Reply, page

from quoth.errors import BlockedDomain, NetworkError, NotFound, PrivateAddress

NEW = Reply(page("The hive has moved to the orchard, where the ground stays dry all winter and nobody walks by."))


@pytest.fixture
def public(internet):
    return internet.site("a.example")


@pytest.fixture
def later(monkeypatch):
    """Moves the wall clock on."""
    now = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: now() + seconds)


@pytest.fixture
def database():
    return Path(os.environ["QUOTH_CACHE_DIR"]) / "store.sqlite3"


@pytest.mark.parametrize(
    ("headers", "fresh_for"),
    [
        ({}, 900),
        ({"Cache-Control": "public, Max-Age=120"}, 120),
        ({"Cache-Control": "max-age=300", "Age": "200"}, 100),
        ({"Cache-Control": "max-age=31536000"}, 3600),
        ({"Expires": 600}, 600),
    ],
)
async def test_a_copy_is_served_while_its_headers_allow(web, public, later, headers, fresh_for):
    if "Expires" in headers:
        headers = {"Expires": formatdate(time.time() + 600, usegmt=True)}
    url = public.on("/", Reply(page(), headers=headers), NEW)
    assert "Note:" not in str(await web.fetch(url))
    later(fresh_for - 30)
    assert "Note: Cached copy" in str(await web.fetch(url))
    later(fresh_for + 1)
    assert "orchard" in (await web.fetch(url)).text


@pytest.mark.parametrize(
    ("validator", "value", "question"),
    [("ETag", '"v1"', "If-None-Match"), ("Last-Modified", "Tue, 01 Dec 2026 10:00:00 GMT", "If-Modified-Since")],
)
async def test_an_old_copy_is_revalidated(web, public, validator, value, question):
    url = public.on("/", Reply(page(), headers={validator: value, "Cache-Control": "no-cache"}), Reply(status=304))
    await web.fetch(url)
    assert PROSE in (await web.fetch(url)).text
    assert public.requests[1].headers[question] == value


async def test_another_process_finds_the_copy_in_an_owner_only_file(new_web, public, database):
    async with new_web() as first:
        document = (await first.fetch(public.serve("/"))).document
    assert (await new_web().fetch(public.url)).document == document
    assert len(public.requests) == 1
    assert os.name == "nt" or not (database.stat().st_mode | database.parent.stat().st_mode) & 0o077


async def test_fresh_bypasses_the_cache_and_renews_it(web, public):
    url = public.on("/", Reply(page()), NEW)
    await web.fetch(url)
    await web.fetch(url, fresh=True)
    assert "orchard" in (await web.fetch(url)).text
    assert len(public.requests) == 2


async def test_reading_on_and_a_second_query_use_the_same_snapshot(web, public, later):
    text = "\n\n".join(f"Paragraph {number} of the first edition." for number in range(300))
    url = public.on("/", Reply(text, content_type="text/plain", headers={"Cache-Control": "no-cache"}), NEW)
    first = await web.fetch(url, max_chars=2000)
    assert "Paragraph 250" in (await web.fetch(url, query="Paragraph 250", max_chars=0)).text
    later(3000)
    assert "first edition" in (await web.fetch(url, start=first.next_start)).text
    assert len(public.requests) == 1


async def test_a_start_in_a_page_that_has_changed_is_warned_of(web, new_web, public):
    url = public.on("/", Reply(page(), headers={"Cache-Control": "no-cache"}), NEW)
    await web.fetch(url)
    assert "changed" not in str(await web.fetch(url, start=5))
    await web.fetch(url)
    assert "page changed" in str(await web.fetch(url, start=5))
    assert "Fetched anew" in str(await new_web(cache=False).fetch(url, start=5))


async def test_a_redirect_that_may_not_be_kept_is_asked_again(web, public):
    moving = (Reply(status=302, headers={"Location": to, "Cache-Control": "no-store"}) for to in ("/v1", "/v2"))
    url = public.on("/latest", *moving)
    public.serve("*", headers={"Cache-Control": "max-age=3600"})
    assert [(await web.fetch(url)).document.url[-2:] for _ in range(2)] == ["v1", "v2"]


async def test_a_page_that_turns_no_store_leaves_the_store(new_web, public):
    url = public.on("/", Reply(page()), Reply(page(), headers={"Cache-Control": "no-store"}), NEW)
    for fresh in (False, True):
        async with new_web() as web:
            await web.fetch(url, fresh=fresh)
    assert "orchard" in (await new_web().fetch(url)).text


async def test_a_development_server_is_read_anew(local_web, site):
    url = site.on("/", Reply(page()), NEW)
    await local_web.fetch(url)
    assert "orchard" in (await local_web.fetch(url)).text


async def test_equal_requests_share_a_download_that_outlives_the_first_caller(web, public):
    url = public.on("/", lambda request: time.sleep(0.5) or Reply(page(), headers={"Cache-Control": "no-store"}))
    first, *others = (asyncio.create_task(web.fetch(url)) for _ in range(4))
    await asyncio.sleep(0.2)
    first.cancel()
    assert all(PROSE in result.text for result in await asyncio.gather(*others))
    assert len(public.requests) == 1


async def test_a_stale_copy_stands_in_only_after_a_network_failure(web, public, later):
    url = public.on("/", Reply(page()), Reply(status=404), lambda request: None)
    await web.fetch(url)
    later(3 * 3600)
    with pytest.raises(NotFound):
        await web.fetch(url)
    assert "Stale cached copy, 3 hours old" in str(await web.fetch(url))
    with pytest.raises(NetworkError):
        await web.fetch(url, fresh=True)


async def test_private_local_and_no_store_pages_never_reach_the_disk(new_web, public, site, tmp_path, database):
    (tmp_path / "a.html").write_text(page())
    long_lived = {"Cache-Control": "max-age=600"}
    async with new_web(allow_private=True, allow_files=True) as web:
        await web.fetch(site.serve("/", headers=long_lived))
        await web.fetch(site.redirect("/out", to=public.serve("/", headers=long_lived)))
        await web.fetch(str(tmp_path / "a.html"))
        await web.fetch(public.serve("/secret", headers={"Cache-Control": "no-store"}))
        await web.fetch(public.on("/kept", NEW))
    stored = b"".join(file.read_bytes() for file in database.parent.iterdir())
    assert (b"orchard" in stored, b"wooden hive" in stored) == (True, False)


async def test_the_domain_policy_holds_for_a_cached_redirect(new_web, internet, public):
    url = public.redirect("/", to=internet.site("b.example").serve("/"))
    async with new_web() as web:
        await web.fetch(url)
    with pytest.raises(BlockedDomain):
        await new_web(blocked_domains="b.example").fetch(url)
    assert len(internet.site("b.example").requests) == 1


async def test_a_corrupt_cache_is_made_anew(new_web, public, database):
    database.parent.mkdir()
    database.write_bytes(b"not a database" * 500)
    for _ in range(2):
        async with new_web() as web:
            assert PROSE in (await web.fetch(public.serve("/"))).text
    assert len(public.requests) == 1


async def test_a_locked_or_unwritable_cache_does_not_fail_a_fetch(new_web, public, database):
    async with new_web() as web:
        await web.fetch(public.serve("/"))
    with closing(sqlite3.connect(database)) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;")
        assert PROSE in (await new_web().fetch(public.serve("/other"))).text
    assert PROSE in (await new_web(cache_dir=database / "below-a-file").fetch(public.url)).text


@pytest.mark.parametrize("kind", ["no-store", "development"])
async def test_only_start_reads_on_in_a_copy_that_may_change_at_any_moment(new_web, public, site, kind):
    web = new_web(allow_private=True)
    server, headers = (public, {"Cache-Control": "no-store"}) if kind == "no-store" else (site, {})
    url = server.on("/", Reply(page(), headers=headers), Reply(NEW.body, headers=headers), Reply(page()))
    await web.fetch(url)
    assert "wooden hive" in (await web.fetch(url, start=5)).text
    assert "orchard" in (await web.fetch(url, query="hive")).text
    assert "wooden hive" in (await web.fetch(f"{url}#keeping-bees")).text


@pytest.mark.parametrize(
    ("path", "headers", "settings", "is_stored"),
    [
        ("/?page=2&q=queen+bees&author=ann", {}, {}, True),
        ("/", {"Cache-Control": "private, max-age=600"}, {}, False),
        ("/?access_token=sesame", {}, {}, False),
        ("/?X-Amz-Signature=1", {}, {}, False),
        ("/?t=9f8a7B6c5D4e3F2a1b0c", {}, {}, False),
        ("/to-signed", {}, {}, False),
        ("/frames", {}, {}, False),
        ("/", {}, {"allow_private": "a.example"}, False),
    ],
)
async def test_what_is_for_one_user_stays_out_of_the_store(
    new_web, public, database, path, headers, settings, is_stored
):
    public.serve("/", headers=headers)
    public.redirect("/to-signed", to="/?sig=sesame")
    public.serve("/frames", '<html><frameset><frame src="/frame"></frameset></html>')
    public.serve("/frame", headers={"Cache-Control": "no-store"})
    async with new_web(**settings) as web:
        assert PROSE in (await web.fetch(public.url + path)).text
    assert (b"wooden hive" in b"".join(file.read_bytes() for file in database.parent.iterdir())) == is_stored


async def test_a_public_page_does_not_lead_to_a_listed_host_that_only_the_proxy_resolves(new_web, internet, public):
    wiki = internet.site("wiki.example")
    with pytest.raises(PrivateAddress):
        await new_web(allow_private="wiki.example").fetch(public.redirect("/", to=wiki.serve("/")))
    assert wiki.requests == []


@pytest.mark.parametrize(("count", "size"), [(50, 100), (3, 2_500_000)])
async def test_memory_keeps_only_the_pages_that_were_used_last(local_web, site, count, size):
    site.serve("*", "hive " * (size // 5), content_type="text/plain", headers={"Cache-Control": "max-age=600"})
    for number in range(count):
        await local_web.fetch(f"{site.url}/{number}")
    assert "Cached copy" in str(await local_web.fetch(f"{site.url}/{count - 1}"))
    assert "Cached copy" not in str(await local_web.fetch(f"{site.url}/0"))


@pytest.fixture
def first_release(database, monkeypatch):
    """The store that release 0.1.0 wrote, a minute later."""
    database.parent.mkdir()
    shutil.copy(Path(__file__).with_name("store_v1") / "store.sqlite3", database)
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        (expires,) = db.execute("SELECT max(expires) FROM entries").fetchone()
    shift, now = expires - 7 * 86_400 + 60 - time.time(), time.time
    monkeypatch.setattr(time, "time", lambda: now() + shift)


@pytest.mark.parametrize("options", [{}, {"query": "hive"}, {"start": 5}])
async def test_a_copy_that_another_release_converted_is_fetched_anew(first_release, new_web, public, options):
    url = public.on("/page", lambda request: Reply(status=304) if request.headers["If-None-Match"] else NEW)
    async with new_web() as web:
        assert "orchard" in (await web.fetch(url, **options)).text
    assert "Cached copy" in str(await new_web().fetch(url))


async def test_a_copy_of_another_release_stands_in_when_the_network_is_down(first_release, web, new_web):
    for path, text in (("page", PROSE), ("book.pdf#page=3", "Chapter 3"), ("book.pdf", "Chapter 2"), ("app", PROSE)):
        result = await web.fetch(f"https://a.example/{path}")
        assert text in result.text
        assert all(words in str(result) for words in ("Stale cached copy", "Another release"))
    with pytest.raises(NetworkError):  # It does not say which hosts its scripts used.
        await new_web(blocked_domains="ads.example").fetch("https://a.example/app")


async def test_what_another_release_should_not_have_stored_is_deleted(first_release, new_web, public):
    async with new_web() as web:
        await web.fetch(public.serve("/private", headers={"Cache-Control": "private"}))
    public.on("/private", lambda request: None)
    with pytest.raises(NetworkError):
        await new_web().fetch(f"{public.url}/private")
