import json
import re
import subprocess
import threading
import time
from contextlib import ExitStack, closing

import psutil
import pytest
from rig.command import eventually
from rig.pi import Pi, node
from rig.programs import ROOT, node_file
from rig.site import PROSE, Reply, page

from quoth.hosts.tools import TOOLS

HIT = {"title": "Beekeeping", "snippet": "The keeping of bees.", "timestamp": "2026-01-01T00:00:00Z"}


@pytest.fixture
def new_pi(internet, tmp_path):
    internet.site("en.wikipedia.org").serve("/w/api.php", {"query": {"search": [HIT]}})
    with ExitStack() as stack:
        yield lambda *options, **more: stack.enter_context(closing(Pi(tmp_path, *options, **more)))


def servers(pi):
    children = psutil.Process(pi.process.pid).children()
    return [child for child in children if child.status() != psutil.STATUS_ZOMBIE and "serve" in child.cmdline()]


def test_the_extension_type_checks():
    subprocess.run([node(), node_file("typescript/bin/tsc"), "-p", ROOT / "pi"], check=True)


def test_the_extension_has_the_current_definitions(expect):
    current = [{"name": tool.name, "description": tool.description, "parameters": tool.schema} for tool in TOOLS]
    expect(ROOT / "pi" / "tools.json", json.dumps(current, indent=2) + "\n")


def test_search_fetch_an_error_and_a_cancellation(new_pi, internet):
    site, pi = internet.site("a.example"), new_pi(PI_WEBSEARCH_BACKEND="wikipedia").start()
    assert "wiki/Beekeeping" in pi.call("web_search", query="beekeeping")[1]
    assert [asked.host for asked in internet.proxy.asked] == ["en.wikipedia.org"]
    assert "Never invent a URL" in pi.model.requests[0].body.decode()
    failed, text = pi.call("web_fetch", url=site.on("/", lambda _: time.sleep(1.3) or Reply(page())))
    assert (failed, PROSE in text) == (False, True)
    assert any("Fetching a.example" in str(event.get("partialResult")) for event in pi.events)
    failed, text = pi.call("web_fetch", url="a.example/none")
    assert (failed, "404" in text) == (True, True)

    arrived, freed = threading.Event(), threading.Event()
    pi.begin(
        "web_fetch", url=site.on("/slow", lambda r: arrived.set() or (r.wait_for_hangup() and freed.set()) or None)
    )
    assert arrived.wait(20)
    pi.send(type="abort")
    assert freed.wait(10)
    assert pi.finish()[0]

    pi.send(type="prompt", message="/websearch beekeeping")
    assert "wiki/Beekeeping" in pi.until("message_end")["message"]["content"]


def test_one_child_is_kept_restarted_after_a_crash_and_closed(new_pi, internet):
    url, pi = internet.site("a.example").serve("/"), new_pi().start()
    pi.call("web_fetch", url=url)
    (first,) = servers(pi)
    first.kill()
    eventually(lambda: not first.is_running())
    assert PROSE in pi.call("web_fetch", url=url)[1]
    (second,) = servers(pi)
    pi.send(type="new_session")
    eventually(lambda: not second.is_running())
    (third,) = eventually(lambda: servers(pi))
    pi.close()
    eventually(lambda: not third.is_running())


def test_the_user_is_asked_once_for_each_host_or_folder(new_pi, new_site):
    allowed, refused, pi = new_site(), new_site(), new_pi().start()
    for name in ("a.txt", "b.txt"):
        (pi.project / name).write_text(PROSE)
    for pi.confirms, targets in (
        (True, (allowed.serve("/a"), allowed.serve("/b"), "./a.txt", "./b.txt")),
        (False, (refused.serve("/a"), refused.serve("/b"))),
    ):
        assert [PROSE in pi.call("web_fetch", url=target)[1] for target in targets] == [pi.confirms] * len(targets)
    assert (sum(event.get("method") == "confirm" for event in pi.events), refused.connections) == (3, 0)


@pytest.mark.parametrize("trusted", [False, True])
def test_only_a_trusted_project_can_loosen_the_guard_and_nobody_is_asked_in_print_mode(new_pi, site, trusted):
    loose = {"webFetch": {"allowPrivateAddresses": True}}
    pi = new_pi("--approve" if trusted else "--no-approve", project_settings=loose)
    pi.script("web_fetch", url=site.serve("/"))
    command = [*pi.command, "--mode", "json", "go"]
    output = subprocess.check_output(command, env=pi.environment, cwd=pi.project, stdin=subprocess.DEVNULL, text=True)
    assert (PROSE in output, "QUOTH_ALLOW_PRIVATE" in output) == (trusted, not trusted)


@pytest.mark.parametrize("line", ["{}\n", "蜜蜂在花园里采蜜，天黑以前回到蜂箱。" * 5 + "{}\n"])
def test_output_stays_within_pis_limits_with_a_start_that_is_right(new_pi, internet, line):
    url = internet.site("a.example").serve("/", "".join(map(line.format, range(6000))), content_type="text/plain")
    pi = new_pi().start()
    first = pi.call("web_fetch", url=url, max_chars=0)[1]
    assert len(first.encode()) <= 50 * 1024
    assert first.count("\n") < 2000
    second = pi.call("web_fetch", url=url, start=int(re.search(r"start=(\d+)", first)[1]))[1]
    last, following = (re.findall(r"(\d+)\n", text) for text in (first, second))
    assert int(following[0]) == int(last[-1]) + 1


def test_the_settings_of_other_extensions_are_translated(tmp_path):
    files = {
        tmp_path: {
            "unslothWebTools": {"maxResults": 50, "maxChars": 9000, "timeoutMs": 15000},
            "webFetch": {"transport": "off", "allowLocalFiles": True},
            "webRender": {"lightpandaCommand": ["wsl.exe", "-e", "light panda"]},
        },
        tmp_path / ".pi": {
            "webFetch": {"maxChars": 4000, "timeoutMs": 2500, "allowLocalFiles": False, "allowPrivateAddresses": True},
            "webRender": {"lightpandaPath": "./theirs"},
        },
    }
    for folder, settings in files.items():
        folder.mkdir(exist_ok=True)
        (folder / "settings.json").write_text(json.dumps(settings), "utf-8-sig")
    variables = {"PI_AGENT_DIR": str(tmp_path), "PI_WEBSEARCH_PROXY": "socks5h://p", "PI_UNSLOTH_WEBTOOLS_STATS": "1"}
    script = f"""import {{ environmentFor }} from "./pi/settings.ts";
        console.log(JSON.stringify(environmentFor({json.dumps(str(tmp_path))}, false, {json.dumps(variables)})))"""
    assert json.loads(subprocess.check_output([node(), "--input-type=module", "-e", script], cwd=ROOT)) == variables | {
        "QUOTH_MAX_RESULTS": "20",
        "QUOTH_MAX_CHARS": "4000",
        "QUOTH_TIMEOUT": "2.5",
        "QUOTH_SEARCH_TIMEOUT": "15",
        "QUOTH_IDENTITY": "plain-only",
        "QUOTH_ALLOW_FILES": "false",
        "QUOTH_RENDERER": '["wsl.exe","-e","light panda"]',
        "QUOTH_PROXY": "socks5h://p",
        "QUOTH_SEARCH_LOG": str(tmp_path / "quoth-searches.jsonl"),
    }
