import asyncio
import gzip
import itertools
import socket
import sys
import threading
import time
import zlib
from contextlib import ExitStack
from email.utils import formatdate

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rig.site import PROSE, Reply, page

from quoth import errors
from quoth.net.decoding import Decoding

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CODINGS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "Deflate": lambda data: zlib.compress(data, wbits=-15),
    "br": lambda data: brotli.compress(data, quality=1),
    "zstd": zstd.compress,
}
LONG = "".join(f"Line {number} of the ledger.\n" for number in range(40_000)).encode()
OK = Reply(page())


def head(request, *headers):
    request.socket.sendall("\r\n".join(["HTTP/1.1 200 OK", *headers, "", ""]).encode())


def hang_up(request):
    return None


def dropped_download(request):
    head(request, "Content-Type: text/plain", f"Content-Length: {len(LONG)}")
    request.socket.sendall(LONG[:9000])


def endless(content_type, opening=b""):
    def answer(request):
        head(request, f"Content-Type: {content_type}")
        for chunk in itertools.chain([opening], itertools.repeat(LONG)):
            request.socket.sendall(chunk)

    return answer


async def test_the_browser_identity_keeps_its_own_headers_on_a_pooled_connection(web, internet):
    site = internet.site("a.example")
    for path in ("/a", "/b"):
        await web.fetch(site.serve(path))
    headers = site.requests[0].headers
    assert site.requests[0].is_browser
    assert headers["Accept"].startswith("text/html")
    assert (headers["Sec-Fetch-Mode"], headers.get_all("Accept-Encoding")) == ("navigate", ["gzip, deflate, br, zstd"])
    assert site.connections == 1


@pytest.mark.parametrize(
    ("identity", "expected"),
    [("browser-first", [True, False]), ("plain-first", [False, True]), ("plain-only", [False])],
)
async def test_a_403_gets_one_try_as_the_other_identity(new_web, site, identity, expected):
    with pytest.raises(errors.Blocked, match="403"):
        await new_web(allow_private=True, identity=identity, render=False).fetch(site.serve("/", "No.", status=403))
    assert [request.is_browser for request in site.requests] == expected


async def test_the_plain_identity_gets_through_and_asks_for_markdown(local_web, site):
    url = site.on("/", Reply(status=403), Reply("# Bees\n\nThey hum.", content_type="text/markdown"))
    assert (await local_web.fetch(url)).document.title == "Bees"
    assert site.requests[1].headers["Accept"].startswith("text/markdown")


@pytest.mark.parametrize(
    "fault", [*(Reply(status=code) for code in (408, 429, 500, 502, 503, 504, 520, 524)), hang_up, dropped_download]
)
async def test_a_passing_fault_is_retried(local_web, site, fault):
    result = await local_web.fetch(site.on("/", fault, OK))
    assert PROSE in result.text
    assert "Note:" not in str(result)


@pytest.mark.parametrize(
    ("status", "error", "attempts"),
    [
        (503, errors.HTTPError, 3),
        (429, errors.RateLimited, 3),
        (401, errors.LoginRequired, 1),
        (404, errors.NotFound, 1),
    ],
)
async def test_an_error_status_is_an_error(local_web, site, status, error, attempts):
    with pytest.raises(error, match=str(status)):
        await local_web.fetch(site.serve("/", status=status))
    assert len(site.requests) == attempts


@pytest.mark.parametrize("form", ["seconds", "date"])
async def test_retry_after_is_waited_for(local_web, site, form):
    asked = "1" if form == "seconds" else formatdate(time.time() + 2, usegmt=True)
    began = time.monotonic()
    await local_web.fetch(site.on("/", Reply(status=429, headers={"Retry-After": asked}), OK))
    assert time.monotonic() - began >= 0.9


@pytest.mark.parametrize(("asked", "timeout"), [(31, 120), (8, 5)])
async def test_a_wait_that_is_too_long_is_reported_instead(new_web, site, asked, timeout):
    url = site.serve("/", status=429, headers={"Retry-After": asked})
    with pytest.raises(errors.RateLimited, match=f"in {asked} s"):
        await new_web(allow_private=True, timeout=timeout).fetch(url)
    assert len(site.requests) == 1


async def test_a_passing_dns_failure_is_retried_and_a_lasting_one_is_not(local_web, site, dns):
    def flaky():
        dns["app.localhost"] = ["127.0.0.1"]
        raise socket.gaierror(socket.EAI_AGAIN, "later")

    dns["app.localhost"] = flaky
    await local_web.fetch(site.serve("/").replace("127.0.0.1", "app.localhost"))
    with pytest.raises(errors.NetworkError, match="not found in DNS"):
        await local_web.fetch("nowhere.example")
    assert (dns.asked.count("app.localhost"), dns.asked.count("nowhere.example")) == (2, 1)


async def test_a_stuck_resolver_ends_with_the_deadline(new_web, dns):
    released = threading.Event()
    dns["stuck.example"] = lambda: released.wait(30) and []
    with pytest.raises(errors.Timeout, match="QUOTH_TIMEOUT"):
        await new_web(timeout=0.2).fetch("stuck.example")
    released.set()


async def test_a_dead_address_among_several_does_not_stall(new_web, site, dns):
    with ExitStack() as stack:
        # With its queue full, a listener drops new connections without a word.
        hole = stack.enter_context(socket.create_server(("127.0.0.3", site.port), backlog=0))
        for _ in range(3):
            filler = stack.enter_context(socket.socket())
            filler.setblocking(False)
            filler.connect_ex(hole.getsockname())
        dns["app.localhost"] = ["::1", "127.0.0.3", "127.0.0.1"]
        url = site.serve("/").replace("127.0.0.1", "app.localhost")
        assert PROSE in (await new_web(allow_private=True, timeout=4).fetch(url)).text


async def test_a_slow_server_ends_with_the_deadline_and_is_not_retried(new_web, site):
    def trickle(request):
        head(request, "Content-Type: text/plain")
        while not request.wait_for_hangup(0.1):
            request.socket.sendall(b"a")

    with pytest.raises(errors.Timeout):
        await new_web(allow_private=True, timeout=1).fetch(site.on("/", trickle))
    assert len(site.requests) == 1


async def test_cancelling_frees_the_socket(local_web, site):
    arrived, freed = threading.Event(), threading.Event()
    url = site.on("/", lambda request: arrived.set() or (request.wait_for_hangup() and freed.set()) or None)
    call = asyncio.create_task(local_web.fetch(url))
    await asyncio.to_thread(arrived.wait, 10)
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call
    assert freed.wait(10)  # blocking, so nothing later in the loop can have closed it


async def test_closing_the_web_during_a_download_gives_no_half_page(new_web, internet):
    began = threading.Event()
    url = internet.site("a.example").on(
        "/", lambda r: dropped_download(r) or began.set() or (r.wait_for_hangup() and None)
    )
    async with new_web() as web:
        call = asyncio.create_task(web.fetch(url))
        await asyncio.to_thread(began.wait, 10)
        await asyncio.sleep(0.1)
    with pytest.raises(errors.NetworkError, match="closed from this side"):
        await call


async def test_requests_to_one_host_are_paced(new_web, internet):
    site = internet.site("a.example")
    site.serve("*")
    web, began = new_web(host_rate=5), time.monotonic()
    await asyncio.gather(*(web.fetch(f"a.example/{number}") for number in range(15)))
    assert time.monotonic() - began >= 0.95  # ten at once, then five more at five a second


@pytest.mark.parametrize("coding", CODINGS)
async def test_each_coding_is_decoded_and_a_short_stream_is_noted(local_web, site, coding):
    packed, reply = CODINGS[coding](LONG), {"headers": {"Content-Encoding": coding}, "content_type": "text/plain"}
    assert (await local_web.fetch(site.serve("/", packed, **reply), max_chars=0)).document.markdown == LONG.decode()
    part = await local_web.fetch(site.serve("/part", packed[: len(packed) * 3 // 4], **reply))
    assert "Line 3 of" in part.text
    assert "Cut short" in str(part)


@pytest.mark.parametrize("label", ["gzip", "zstd", "UTF-8", "none"])
async def test_a_false_coding_is_ignored(local_web, site, label):
    assert PROSE in (await local_web.fetch(site.serve("/", headers={"Content-Encoding": label}))).text


@given(st.sampled_from(list(CODINGS)), st.binary(min_size=1), st.integers(1, 300), st.integers(1, 20))
def test_decoding_does_not_depend_on_how_the_bytes_arrive(coding, data, repeats, step):
    packed, decoding = CODINGS[coding](data * repeats), Decoding(coding.lower())
    pieces = [decoding.feed(packed[at : at + step], 1 << 20) for at in range(0, len(packed), step)]
    assert b"".join(pieces) + decoding.feed(b"", 1 << 20, last=True) == data * repeats
    assert decoding.complete


@pytest.mark.parametrize("coding", ["gzip", "br", "zstd"])
def test_a_bomb_is_decoded_no_further_than_there_is_room(coding):
    assert len(Decoding(coding).feed(CODINGS[coding](bytes(30_000_000)), 100_000)) < 300_000


async def test_a_download_that_keeps_dropping_gives_its_readable_part(local_web, site):
    result = await local_web.fetch(site.on("/", dropped_download, dropped_download, hang_up))
    assert "Line 3 of" in result.text
    assert "broke off" in str(result)


async def test_endless_text_stops_at_the_cap_with_a_note(local_web, site):
    result = await local_web.fetch(site.on("/", endless("text/plain")))
    assert len(result.document.markdown) == 16 * 2**20
    assert "first 16 MiB" in str(result)


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (endless("application/pdf", b"%PDF-1.7\n"), errors.TooLarge),
        (endless("video/mp4", b"\0\0\0\x18ftypmp42" + bytes(5000)), errors.UnsupportedType),
    ],
)
async def test_an_endless_file_is_refused(local_web, site, answer, error):
    with pytest.raises(error):
        await local_web.fetch(site.on("/", answer))
    assert len(site.requests) == 1


async def test_headers_that_are_not_utf_8_do_no_harm(local_web, site):
    site.serve("/caf%E9", content_type="text/html; x=é", headers={"HTTP/x": "1", "ETag": "é"})
    assert PROSE in (await local_web.fetch(site.redirect("/", to="/café"))).text  # sent as Latin-1


async def test_tls_to_a_plain_server_says_to_use_http(local_web, site):
    with pytest.raises(errors.NetworkError, match="http://"):
        await local_web.fetch(f"127.0.0.1:{site.port}")
