"""However a command ends, it ends at once and with no traceback."""

import json
import os
import signal
import subprocess
import sys

import pytest
from rig.command import QUOTH, eventually, run

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signals and POSIX descriptors")
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
PING = b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n'


def test_a_fault_of_any_class_costs_a_batch_only_that_target(site):
    script = """if True:
        from quoth.hosts import cli
        from quoth.web import Web
        fetch = Web.fetch
        Web.fetch = lambda web, url, *more, **options: 1 / 0 if "bug" in url else fetch(web, url, *more, **options)
        cli.main()"""
    targets = [f"{site.url}/bug", b"/\xff", "/" + "long" * 2000, site.serve("/")]
    done = subprocess.run([sys.executable, "-c", script, "fetch", *targets], capture_output=True)
    assert [json.loads(line).get("kind") for line in done.stdout.splitlines()] == [
        "Unexpected",
        "NotFound",
        "Unreadable",
        None,
    ]


@pytest.mark.parametrize("arguments", [["fetch", "-"], ["fetch", "--list", "-"], ["serve"], ["fetch", "a.example"]])
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_one_signal_ends_a_command_and_leaves_no_file(internet, tmp_path, arguments, ending, status):
    site = internet.site("a.example")
    site.on("/", lambda request: request.wait_for_hangup() and None)
    with subprocess.Popen([*QUOTH, *arguments], env=os.environ | {"TMPDIR": str(tmp_path)}, **PIPES) as quoth:
        if "a.example" in arguments:
            eventually(lambda: site.requests)
        else:
            quoth.stdin.write(b" " * 200_000)  # more than a pipe holds, so the command is reading by the end
            quoth.stdin.flush()
        quoth.send_signal(ending)
        assert (quoth.wait(5), quoth.stderr.read()) == (status, b"")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("closed", "arguments", "status"),
    [
        (0, ["fetch", "-"], 1),
        (0, ["fetch", "--list", "-"], 2),
        (0, ["serve"], 0),
        (1, ["cache", "info"], 2),
        (2, ["cache", "info"], 0),
    ],
)
def test_a_closed_stream_gives_no_traceback(closed, arguments, status):
    done = run(*arguments, preexec_fn=lambda: os.close(closed))
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)


def test_a_client_that_stops_reading_gives_no_traceback():
    with subprocess.Popen([*QUOTH, "serve"], **PIPES) as quoth:
        quoth.stdout.close()
        quoth.stdin.write(PING * 3)
        quoth.stdin.close()
        assert b"Traceback" not in quoth.stderr.read()


@pytest.mark.parametrize("option", ["colour=red", "protocol=9", "encoding=none", "socket_timeout=soon"])
def test_a_bad_redis_option_is_named(tmp_path, option):
    done = run("cache", "info", env=os.environ | {"QUOTH_STORE": f"unix://{tmp_path}/redis?{option}"})
    assert (done.returncode, done.stderr.count("\n"), "wrong option" in done.stderr) == (2, 1, True)
