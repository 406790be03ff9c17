import http.client
import json
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from mcp import Client
from rig.command import eventually
from rig.redis import RedisServer
from rig.replica import HEADERS, Replica, fetch_call
from rig.site import PROSE, Reply, page

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def start(internet):
    with ExitStack() as stack:
        yield lambda **variables: stack.enter_context(closing(Replica(**variables)))


@pytest.fixture
def public(internet):
    internet.site("a.example").serve("*")
    return internet.site("a.example")


@pytest.fixture
def held(public):
    """`held(replica)` starts a call whose page comes only after `held.release.set()`."""

    def held(replica):
        call = threads.submit(replica.fetch, url)
        eventually(lambda: any(request.path == "/held" for request in public.requests))
        return call

    held.release = threading.Event()
    url = public.on("/held", lambda request: held.release.wait(30) and Reply(page()))
    with ThreadPoolExecutor() as threads:
        yield held
        held.release.set()


async def test_the_official_client_works_over_http_and_cannot_grant_itself_more(start, public, site):
    async with Client(start().url) as client:
        assert PROSE in (await client.call_tool("web_fetch", {"url": public.url})).content[0].text
        grant = {"quoth/grant": {"hosts": ["127.0.0.1"]}}
        assert (await client.call_tool("web_fetch", {"url": site.serve("/")}, meta=grant)).is_error


async def test_parallel_is_not_asked_on_behalf_of_others(start, internet):
    async with Client(start().url) as client:
        assert (await client.call_tool("web_search", {"query": "bees"})).is_error
    hosts = {asked.host for asked in internet.proxy.asked}
    assert ("mcp.exa.ai" in hosts, "search.parallel.ai" in hosts) == (True, False)


def test_the_token_host_and_origin_are_checked_and_no_secret_is_logged(start, public):
    replica, call = start(QUOTH_TOKEN="sesame"), fetch_call("a.example/?key=hunter2")
    known = {"Authorization": "Bearer sesame"}
    assert replica.ask("/health") == (200, json.dumps({"status": "ok"}, separators=(",", ":")))
    assert [replica.ask("/mcp", call)[0], replica.ask("/metrics", Authorization="Bearer open")[0]] == [401, 401]
    assert replica.ask("/mcp", call, Host="rebound.example", **known)[0] == 421
    assert replica.ask("/mcp", call, Origin="https://rebound.example", **known)[0] == 403
    assert public.requests == []
    assert PROSE in replica.ask("/mcp", call, **known)[1]
    assert 'quoth_calls_total{outcome="ok",tool="web_fetch"} 1.0' in replica.ask("/metrics", **known)[1]
    assert "outcome=ok" in replica.log
    assert not any(secret in replica.log for secret in ("sesame", "hunter2"))


@needs_signals
def test_a_full_server_says_busy_and_drains_on_sigterm(start, held):
    replica = start(QUOTH_MAX_CALLS="1")
    call = held(replica)
    assert "busy" in replica.fetch("a.example")
    replica.process.terminate()

    def refuses():
        try:
            replica.ask("/health")
        except OSError:
            return True

    eventually(refuses)
    held.release.set()
    assert PROSE in call.result(20)
    assert replica.process.wait(20) == 0


def test_replicas_share_a_cache_and_outlive_each_other_and_redis(start, public, held, tmp_path):
    with closing(RedisServer(tmp_path)) as redis:
        one, other = start(QUOTH_STORE=redis.url), start(QUOTH_STORE=redis.url)
        assert ["Cached copy" in replica.fetch("a.example") for replica in (one, other)] == [False, True]
        assert len(public.requests) == 1
        call = held(one)
        one.process.kill()
        assert isinstance(call.exception(20), OSError)
        assert PROSE in other.fetch("a.example/second")
    assert PROSE in other.fetch("a.example/third")
    assert "hunter2" not in other.log


@pytest.mark.parametrize("version", ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"])
def test_closing_the_connection_cancels_the_call(start, public, version):
    replica, hangups = start(), []
    call = json.loads(fetch_call(public.on("/slow", lambda request: hangups.append(request.wait_for_hangup(5)))))
    if version == "2026-07-28":
        meta = {"protocolVersion": version, "clientCapabilities": {}}
        call["params"]["_meta"] = {f"io.modelcontextprotocol/{name}": value for name, value in meta.items()}
    headers = HEADERS | {"MCP-Protocol-Version": version, "Mcp-Method": "tools/call", "Mcp-Name": "web_fetch"}
    with closing(http.client.HTTPConnection("127.0.0.1", replica.port)) as connection:
        connection.request("POST", "/mcp", json.dumps(call), headers)
        eventually(lambda: public.requests)
    assert eventually(lambda: hangups)[0]
    eventually(lambda: "outcome=Cancelled" in replica.log)
    assert "Traceback" not in replica.log


@needs_signals
def test_ctrl_c_does_not_wait_for_calls(start, held):
    replica = start()
    held(replica)
    replica.process.send_signal(signal.SIGINT)
    assert replica.process.wait(10) == 130
