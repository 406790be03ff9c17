"""How replies end, and how connections are shared and closed."""

import asyncio
import socket
import struct
import subprocess
import sys
import time

import pytest
from rig.programs import IS_WINE, require
from rig.site import PROSE, Reply, page

from quoth import errors
from quoth.net import pools

TEXT = "".join(f"Line {number} of the ledger.\n" for number in range(400))
HTTP2_SERVER = """
const pem = require("fs").readFileSync(0);
let connections = 0;
const server = require("http2").createSecureServer({ key: pem, cert: pem }, (request, reply) => {
  reply.setHeader("content-type", "text/plain");
  setTimeout(() => reply.end(`HTTP/${request.httpVersion} on ${connections} connections`), 200);
});
server.on("connection", () => connections++).listen(0, "127.0.0.1", () => console.log(`${server.address().port}`));
"""


def until_close(framing="", *, reset=False):
    def answer(request):
        request.socket.sendall(f"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n{framing}\r\n{TEXT}".encode())
        if reset:
            time.sleep(0.1)
            linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
            request.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)

    return answer


@pytest.mark.parametrize(
    ("answer", "is_whole"),
    [
        (until_close(), True),
        (until_close("Content-Length: 99999\r\n"), False),
        pytest.param(until_close(reset=True), False, marks=pytest.mark.skipif(IS_WINE, reason="Wine sends no reset")),
    ],
)
async def test_a_tls_body_may_end_with_its_connection(internet, new_site, new_web, answer, is_whole):
    site = new_site(internet.tls("127.0.0.1"))
    result = await new_web(allow_private=True, proxy="").fetch(site.on("/", answer))
    assert "Line 399" in result.text
    assert ("Cut short" not in str(result), len(site.requests) == 1) == (is_whole, is_whole)


@pytest.mark.parametrize(("total", "is_whole"), [(len(TEXT), True), (99_999, False), ("*", False)])
async def test_an_unasked_range_is_whole_only_if_it_says_so(local_web, site, total, is_whole):
    headers = {"Content-Range": f"bytes 0-{len(TEXT) - 1}/{total}"}
    result = await local_web.fetch(site.serve("/", TEXT, status=206, headers=headers, content_type="text/plain"))
    assert ("Cut short" not in str(result)) == is_whole


async def test_a_range_from_the_middle_is_an_error(local_web, site):
    with pytest.raises(errors.Unreadable, match="without its beginning"):
        await local_web.fetch(site.serve("/", TEXT, status=206, headers={"Content-Range": "bytes 500-999/1000"}))


@pytest.mark.parametrize("control", ["max-age=0", "max-age=0, must-revalidate", "no-cache"])
async def test_a_stale_copy_stands_in_for_a_server_error_unless_forbidden(web, internet, control):
    down = Reply(status=503, headers={"Retry-After": "0"})
    url = internet.site("a.example").on("/", Reply(page(), headers={"Cache-Control": control}), down)
    await web.fetch(url)
    if control == "max-age=0":
        result = str(await web.fetch(url))
        assert all(words in result for words in (PROSE, "Stale cached copy", "503"))
    else:
        with pytest.raises(errors.HTTPError, match="503"):
            await web.fetch(url)


@pytest.fixture
def http2_url(internet):
    pem = internet.ca.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.bytes()
    with subprocess.Popen([require("node"), "-e", HTTP2_SERVER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:
        node.stdin.write(pem)
        node.stdin.close()
        yield f"https://127.0.0.1:{int(node.stdout.readline())}"
        node.kill()


async def test_parallel_requests_share_an_http2_connection(http2_url, new_web):
    web = new_web(allow_private=True, proxy="")
    pages = await asyncio.gather(*(web.fetch(f"{http2_url}/{number}") for number in range(8)))
    assert {page.text.strip() for page in pages} == {"HTTP/2.0 on 1 connections"}


async def test_when_idle_nothing_is_left_to_wake_the_process(local_web, site, monkeypatch):
    monkeypatch.setattr(pools, "IDLE_SECONDS", 0.05)
    before = asyncio.all_tasks()
    slow = site.on("/slow", lambda request: time.sleep(0.3) or Reply(page()))
    await asyncio.gather(local_web.fetch(site.serve("/")), local_web.fetch(slow))
    await asyncio.sleep(0.3)
    assert asyncio.all_tasks() == before
    assert PROSE in (await local_web.fetch(site.url)).text
