"""One quick use of each part that depends on the operating system. `.ci/run` also runs this file under Wine."""

import json
import os
import sys

from mcp import Client, StdioServerParameters
from rig.command import run
from rig.office import Office
from rig.pdf import Pdf
from rig.site import PROSE, page

# Stands in for Lightpanda, which has no build for Windows.
BROWSER = "import sys; sys.stdout.write(open(sys.argv[1]).read())"


def test_the_command_fetches_over_tls_and_the_next_run_uses_the_cache(internet):
    site = internet.site("a.example")
    url = site.serve("/", page(f"{PROSE} 蜜蜂"))
    first, second = run("fetch", url), run("fetch", url)
    assert (first.returncode, first.stderr) == (0, "")
    assert f"{PROSE} 蜜蜂\n" in first.stdout
    assert ("Cached copy" in second.stdout, len(site.requests)) == (True, 1)


async def test_workers_read_a_pdf_and_a_word_file(new_web, tmp_path):
    (tmp_path / "a.pdf").write_bytes(Pdf.build(Pdf.text("Hello")))
    (tmp_path / "Dvořák.docx").write_bytes(Office.docx("<w:p><w:r><w:t>Hello</w:t></w:r></w:p>"))
    web = new_web(allow_files=[tmp_path])
    for name in ("a.pdf", "Dvořák.docx"):
        assert (await web.fetch(str(tmp_path / name))).document.markdown == "Hello"


async def test_the_mcp_server_answers_on_stdio(internet):
    server = StdioServerParameters(command=sys.executable, args=["-m", "quoth", "serve"], env=dict(os.environ))
    async with Client(server) as client:
        result = await client.call_tool("web_fetch", {"url": internet.site("a.example").serve("/")})
    assert PROSE in result.content[0].text


async def test_the_browsers_keeper_hands_over_the_page(new_web, site, tmp_path):
    (report := tmp_path / "report.json").write_text(json.dumps({"http_status": 200, "content": page()}))
    url = site.serve("/", '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>')
    web = new_web(allow_private=True, renderer=[sys.executable, "-c", BROWSER, report])
    assert PROSE in (await web.fetch(url)).text
