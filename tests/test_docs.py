"""The examples in the README and the docs run, on the rig's internet."""

import json
import os
import re
import shlex
import subprocess
import sys
import sysconfig
from dataclasses import fields
from importlib.util import find_spec

import pytest
from rig.command import run
from rig.programs import IS_WINE, ROOT
from rig.site import PROSE, page

import quoth

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "https://docs.python.org/3/library/asyncio-task.html"


def examples(language):
    return [
        pytest.param(code, id=f"{file.stem}-{number}")
        for file in PAGES
        for number, code in enumerate(re.findall(rf"(?ms)^```{language}\n(.*?)^```", file.read_text("utf-8")))
    ]


@pytest.fixture(autouse=True)
def world(internet, site, monkeypatch):
    """An engine, a page, and a model that calls web_fetch on it."""
    hit = f'<li class="b_algo"><h2><a href="{MANUAL}">Cancel an asyncio task group</a></h2><p>{PROSE}</p></li>'
    internet.site("www.bing.com").serve("*", f'<ol id="b_results">{hit}</ol>')
    internet.site("docs.python.org").serve("*", page(f"To terminate a group, raise in one of its tasks. {PROSE}"))
    function = {"name": "web_fetch", "arguments": json.dumps({"url": MANUAL})}
    site.serve(
        "/chat/completions", {"choices": [{"message": {"tool_calls": [{"type": "function", "function": function}]}}]}
    )
    site.serve(
        "/v1/messages", {"content": [{"type": "tool_use", "id": "1", "name": "web_fetch", "input": {"url": MANUAL}}]}
    )
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "ANTHROPIC_"))]:
        monkeypatch.delenv(name)
    for maker in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{maker}_BASE_URL", site.url)
        monkeypatch.setenv(f"{maker}_API_KEY", "none")
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("code", examples("python"))
def test_python(code, site):
    if "tantra" in code and not find_spec("tantra"):
        pytest.skip("tantra needs Python 3.13, where CI runs this example")
    if "anthropic" in code and IS_WINE:
        pytest.skip("Wine lacks a socket option that this SDK sets")
    output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], text=True)
    assert bool(output) == ("print(" in code)
    for request in site.requests:
        assert "never invent one" in request.body.decode()
        assert MANUAL in output


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("code", examples("sh"))
def test_commands(code):
    lines = [line for line in code.splitlines() if re.search(r"\bquoth |scripts/run", line) and "LIVE" not in line]
    for line in lines:
        done = subprocess.run(line.replace("scripts/run", "quoth"), shell=True, capture_output=True)
        assert done.stdout, done.stderr
        assert done.returncode == 0 or "doctor" in line  # most engines are unreachable here


@pytest.mark.parametrize("code", examples("console"))
def test_shown_output_is_the_real_one(code):
    command, _, shown = code.partition("\n")
    assert re.sub(r"file://\S*/examples", "file:///…/examples", run(*shlex.split(command)[2:]).stdout) == shown


@pytest.mark.parametrize("code", examples("toml"))
def test_settings_files(code, tmp_path, monkeypatch):
    usual = quoth.Settings()
    (tmp_path / "config.toml").write_text(code)
    monkeypatch.setenv("QUOTH_CONFIG", str(tmp_path / "config.toml"))
    assert quoth.Web().settings != usual


def test_every_setting_is_described():
    described = (ROOT / "docs" / "settings.md").read_text("utf-8")
    assert [setting.name for setting in fields(quoth.Settings) if f"`{setting.name}`" not in described] == []


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    prose = re.sub(r"(?ms)^```.*?^```", "", file.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = file.parent / path if path else file
        assert target.exists()
        if anchor:
            assert anchor in [heading.anchor for heading in quoth.convert(target.read_bytes(), "text/markdown").outline]
