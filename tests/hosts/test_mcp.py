import asyncio
import base64
import json
import os
import re
import subprocess
import sys
import threading
import time

import pytest
from mcp import Client, StdioServerParameters
from mcp_types import ElicitResult
from rig.programs import ROOT, node_file, require
from rig.site import PROSE, Reply, page

PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")


@pytest.fixture
def connect(internet):
    return lambda **options: Client(
        StdioServerParameters(command=sys.executable, args=["-m", "quoth", "serve"], env=dict(os.environ)), **options
    )


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_official_client_lists_and_calls_both_tools(connect, internet, mode):
    hit = {"title": "Beekeeping", "snippet": "The keeping of bees.", "timestamp": "2026-01-01T00:00:00Z"}
    internet.site("en.wikipedia.org").serve("/w/api.php", {"query": {"search": [hit]}})
    notes = []

    async def note(progress, total, message):
        notes.append((message, time.monotonic() - began >= 0.95))

    async with connect(mode=mode) as client:
        tools = (await client.list_tools()).tools
        url = internet.site("a.example").on("/", lambda _: time.sleep(1.3) or Reply(page()))
        arguments = {"url": url, "query": None, "start": "0", "wait_for_previous": True}
        began = time.monotonic()
        fetched = await client.call_tool("web_fetch", arguments, progress_callback=note)
        assert "web_search" in client.instructions
        found = await client.call_tool("web_search", {"query": "beekeeping"})
    assert [(tool.name, tool.annotations.read_only_hint) for tool in tools] == [
        ("web_search", True),
        ("web_fetch", True),
    ]
    assert len(json.dumps([tool.model_dump(by_alias=True, exclude_none=True) for tool in tools])) < 2000
    assert (len(fetched.content), fetched.structured_content, fetched.is_error) == (1, None, False)
    assert PROSE in fetched.content[0].text
    assert "URL: https://en.wikipedia.org/wiki/Beekeeping" in found.content[0].text
    assert notes == [("Fetching a.example", True)]


async def test_failures_are_tool_errors_that_name_the_next_step(connect, site):
    url = site.serve("/")
    async with connect() as client:
        for name, arguments, words in (
            ("web_fetch", {"url": url}, f"allow_private in {os.environ['QUOTH_CONFIG']}"),
            ("web_fetch", {"url": url, "allow_private": True}, "no parameter allow_private"),
            ("web_fetch", {"url": __file__}, "QUOTH_ALLOW_FILES"),
            (
                "web_fetch",
                {"url": url, "max_length": 9, "start_index": 1},
                "max_chars instead of max_length, and start",
            ),
            ("web_fetch", {"url": url, "start": "soon"}, "start must be"),
            ("web_fetch", {}, "needs url"),
            ("web_search", {"query": "bees", "max_results": 99}, "max_results"),
            ("fetch", {"url": url}, "web_fetch"),
        ):
            result = await client.call_tool(name, arguments)
            assert result.is_error
            assert words in result.content[0].text
    assert site.connections == 0


async def test_a_client_can_pass_on_what_its_user_allowed(connect, site):
    arguments = {"url": site.serve("/", PIXEL, content_type="image/gif")}
    async with connect() as client:
        refusal = await client.call_tool("web_fetch", arguments)
        result = await client.call_tool("web_fetch", arguments, meta={"quoth/grant": refusal.meta["quoth/refused"]})
    assert (result.content[1].mime_type, base64.b64decode(result.content[1].data)) == ("image/gif", PIXEL)


async def test_cancelling_a_call_stops_its_request(connect, internet):
    arrived, freed = threading.Event(), threading.Event()
    site = internet.site("a.example")
    url = site.on("/slow", lambda request: arrived.set() or (request.wait_for_hangup() and freed.set()) or None)
    async with connect() as client:
        call = asyncio.create_task(client.call_tool("web_fetch", {"url": url}))
        assert await asyncio.to_thread(arrived.wait, 20)
        call.cancel()
        assert await asyncio.to_thread(freed.wait, 10)
        assert not (await client.call_tool("web_fetch", {"url": site.serve("/")})).is_error


def user(*answers):
    """Answers each question in turn, and keeps them in `.asked`."""

    async def answer(context, params):
        answer.asked.append(params.message)
        action, allow = answers[len(answer.asked) - 1]
        return ElicitResult(action=action, content=None if allow is None else {"allow": allow})

    answer.asked = []
    return answer


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_user_is_asked_once_for_each_host_or_folder(connect, new_site, tmp_path, mode):
    allowed, declined, unticked = sites = [new_site() for _ in range(3)]
    for site in sites:
        site.serve("*")
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(PROSE)
    answer = user(("cancel", None), ("accept", True), ("decline", None), ("accept", None), ("accept", True))
    urls = [allowed.url] * 3 + [declined.url] * 2 + [unticked.url, str(tmp_path / "a.txt"), str(tmp_path / "b.txt")]
    async with connect(mode=mode, elicitation_callback=answer) as client:
        read = [PROSE in (await client.call_tool("web_fetch", {"url": url})).content[0].text for url in urls]
    assert read == [False, True, True, False, False, False, True, True]
    assert (len(answer.asked), declined.connections, unticked.connections) == (5, 0, 0)
    assert f"127.0.0.1:{allowed.port}" in answer.asked[0]
    assert tmp_path.name in answer.asked[4]


async def test_nobody_is_asked_about_what_is_turned_off_or_what_a_public_page_leads_to(
    connect, internet, site, monkeypatch
):
    monkeypatch.setenv("QUOTH_ALLOW_FILES", "false")
    answer = user()
    async with connect(elicitation_callback=answer) as client:
        for url in (__file__, internet.site("a.example").redirect("/", to=site.serve("/"))):
            assert (await client.call_tool("web_fetch", {"url": url})).is_error
    assert answer.asked == []


@pytest.mark.parametrize("budget", [{}, {"max_chars": 0}])
async def test_paging_skips_nothing_in_a_client_that_cuts_long_results(connect, internet, budget):
    text = "".join(f"{'蜜蜂在花园里采蜜，天黑以前回到蜂箱。' * 5}<{number}>\n" for number in range(400))
    arguments = {"url": internet.site("a.example").serve("/", text, content_type="text/plain"), **budget}
    seen = []
    async with connect() as client:
        while True:
            result = (await client.call_tool("web_fetch", arguments)).content[0].text
            assert len(result.encode()) <= 36_000
            seen += map(int, re.findall(r"<(\d+)>", result))
            if not (onward := re.findall(r"start=(\d+)", result.splitlines()[-1])):
                break
            arguments["start"] = int(onward[0])
    assert seen == list(range(400))


async def test_several_pages_in_one_call_fit_too(connect, internet):
    site = internet.site("a.example")
    site.serve("*", "蜜蜂在花园里采蜜，天黑以前回到蜂箱。\n" * 2000, content_type="text/plain")
    async with connect() as client:
        result = await client.call_tool("web_fetch", {"url": f"{site.url}/a {site.url}/b", "max_chars": 0})
    assert 20_000 < len(result.content[0].text.encode()) <= 36_000


async def test_hits_that_do_not_fit_are_named(connect, internet, monkeypatch):
    monkeypatch.setenv("QUOTH_ENGINES", "wikipedia")
    hits = [{"title": f"bees {number} {'蜂' * 190}", "snippet": "bees " + "蜜" * 400} for number in range(20)]
    internet.site("en.wikipedia.org").serve("/w/api.php", {"query": {"search": hits}})
    async with connect() as client:
        text = (await client.call_tool("web_search", {"query": "bees", "max_results": 20})).content[0].text
    assert len(text.encode()) <= 36_000
    assert f"Only the first {text.count('URL: ')} of 20 hits fit" in text


async def test_an_image_is_measured_as_base64(connect, internet):
    heavy = PIXEL[:-1] + bytes(4_000_000) + b";"
    url = internet.site("a.example").serve("/", heavy, content_type="image/gif")
    async with connect() as client:
        (described,) = (await client.call_tool("web_fetch", {"url": url})).content
    assert "too large to show" in described.text


def test_the_typescript_sdk_is_asked_once_and_has_no_complaint(site):
    node_file("@modelcontextprotocol/sdk")
    command = [require("node"), ROOT / "tests/rig/mcp_client.mjs", sys.executable, site.serve("/")]
    seen = json.loads(subprocess.check_output(command, timeout=60))
    assert "web_fetch" in seen["instructions"]
    assert [PROSE in text for text in seen["texts"]] == [True] * 3
    assert (len(seen["questions"]), seen["errors"]) == (1, [])
