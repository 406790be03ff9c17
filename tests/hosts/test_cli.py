import json
import os
import subprocess
import sys

import pytest
from rig.command import QUOTH, run
from rig.site import PROSE, page

LONG = page("</p><p>".join(f"Paragraph {number}. {PROSE}" for number in range(200)))


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_fetch_prints_the_whole_page_under_its_header(internet):
    internet.site("a.example").serve("/", LONG)
    done = run("fetch", "a.example")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Title: Keeping bees\nURL: https://a.example/\n\n")
    assert "Paragraph 199." in done.stdout


def test_a_cached_page_loads_neither_libcurl_nor_the_reader_of_html(internet):
    internet.site("a.example").serve("/", LONG)
    first, again = (run("fetch", "a.example", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}) for _ in range(2))
    assert "Cached copy" in again.stdout
    assert [("curl_cffi" in done.stderr, "turbohtml" in done.stderr) for done in (first, again)] == [
        (True, True),
        (False, False),
    ]


def test_json_has_the_way_on(site):
    url = site.serve("/", LONG)
    (first,) = lines(run("fetch", url, "--json", "--max-chars", 2000))
    (rest,) = lines(run("fetch", url, "--json", "--start", first["next_start"]))
    assert (first["title"], first["url"], rest["next_start"]) == ("Keeping bees", url, None)
    assert (first["text"] + rest["text"]).count("Paragraph ") == 200


def test_a_path_and_standard_input_are_targets(tmp_path):
    (tmp_path / "bees.html").write_text(page("Les abeilles bourdonnent — 蜜蜂. " + PROSE), "utf-8")
    narrow_terminal = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "— 蜜蜂" in run("fetch", "bees.html", cwd=tmp_path, env=narrow_terminal).stdout
    assert PROSE in run("fetch", "-", stdin=page().encode()).stdout


def test_a_typed_target_is_allowed_and_no_other(new_site):
    typed, other = new_site(), new_site()
    done = run("fetch", typed.redirect("/", to=other.serve("/")))
    assert (done.returncode, other.connections) == (1, 0)
    assert "private address" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "variables", "status", "words"),
    [
        (["search", " "], {}, 2, "query"),
        (["search", "bees", "--recency", "decade"], {}, 2, "decade"),
        (["search", "bees"], {}, 1, "network"),
        (["fetch", "ftp://a.example/x"], {}, 2, "http or https"),
        (["fetch", "http://["], {}, 2, "not a valid URL"),
        (["fetch"], {}, 2, "nothing to fetch"),
        (["fetch", "a.example", "--start", "-1"], {}, 2, "start"),
        (["fetch", "a.example"], {"QUOTH_TIMEOUT": "soon"}, 2, "QUOTH_TIMEOUT"),
        (["fetch", "a.example"], {"QUOTH_BLOCKED_DOMAIN": "x.example"}, 2, "blocked_domains"),
        (["fetch", "a.example/none"], {}, 1, "404"),
        (["fetch", "a.example/film"], {}, 1, "video"),
        (["fetch", "gone.example"], {}, 1, "could not reach"),
        (["fetch", "missing.pdf"], {}, 1, "no file"),
        (["serve", "--http", "0.0.0.0:0"], {}, 2, "QUOTH_TOKEN"),
        ([], {}, 2, "--help"),
    ],
)
def test_bad_input_gives_one_line_and_its_status(internet, arguments, variables, status, words):
    internet.site("a.example").serve("/film", b"\0\0\0\x18ftypmp42" + bytes(5000), content_type="video/mp4")
    done = run(*arguments, env=os.environ | variables)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert words in done.stderr


def test_many_targets_give_json_lines_in_order_and_go_past_failures(site):
    targets = [site.serve("/long", LONG), f"{site.url}/none", "ftp://me:hunter2@a.example", site.serve("/short")]
    done = run("fetch", *targets)
    assert [line.get("kind") for line in lines(done)] == [None, "NotFound", "InvalidURL", None]
    assert lines(done)[3]["target"] == targets[3]
    assert (done.returncode, "2 of 4" in done.stderr, "hunter2" in done.stdout) == (1, True, False)


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("plain.txt", "https://a.example/1,2\n\n# a remark\n  a.example/é  \n", "utf-8"),
        ("titled.txt", "My URLs\nhttps://a.example/1,2\na.example/é#3,4\n", "utf-8"),
        ("notepad.txt", "https://a.example/1,2\r\na.example/é\r\n", "utf-16"),
        ("ansi.txt", "My reading list\r\nhttps://a.example/1,2\r\na.example/é\r\n", "cp1252"),
        ("excel.csv", 'Name,URL\r\nOne,"https://a.example/1,2"\r\n,\r\nTwo,a.example/é\r\n', "utf-8-sig"),
        ("european.csv", "Reading;;\r\nURL;Name;Note\r\nhttps://a.example/1,2;One;\r\na.example/é;Two;\r\n", "utf-8"),
        ("tabs.txt", "URL\tName\r\nhttps://a.example/1,2\tOne\r\na.example/é\tTwo\r\n", "utf-16"),
    ],
)
def test_a_list_is_read_as_people_save_it(internet, tmp_path, name, text, encoding):
    internet.site("a.example").serve("*")
    (tmp_path / name).write_bytes(text.encode(encoding))
    done = run("fetch", "--list", tmp_path / name)
    assert [line.get("url") for line in lines(done)] == ["https://a.example/1,2", "https://a.example/%C3%A9"]


def test_a_listed_target_does_not_count_as_typed(site):
    assert lines(run("fetch", "--list", "-", stdin=site.serve("/").encode()))[0]["kind"] == "PrivateAddress"


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(site):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    subprocess.run(
        [*QUOTH, "fetch", site.serve("/a"), site.serve("/b")], stdout=subprocess.DEVNULL, stderr=theirs, check=True
    )
    assert b"2/2" in os.read(ours, 10_000)
    for descriptor in (ours, theirs):
        os.close(descriptor)


def test_the_cache_is_shared_between_runs_and_can_be_cleared(internet):
    site = internet.site("a.example")
    url = site.serve("/")
    assert ["Cached copy" in run("fetch", url, *more).stdout for more in ((), (), ("--fresh",))] == [False, True, False]
    assert lines(run("cache", "info", "--json"))[0]["entries"] == 1
    assert "0 entries" in run("cache", "clear").stdout


def test_a_cache_that_cannot_grow_does_not_fail_a_fetch(internet):
    resource = pytest.importorskip("resource")
    url = internet.site("a.example").serve("/", LONG * 40, content_type="text/plain")
    assert run("cache", "info").returncode == 0
    limit = (1_000_000, 1_000_000)  # room for the bundle of certificates, but not for the page
    full = run("fetch", url, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    assert (full.returncode, full.stderr, "Paragraph 199." in full.stdout) == (0, "", True)
    assert "Cached copy" not in run("fetch", url).stdout


def test_reading_a_web_page_loads_no_pdf_mcp_or_browser_code(site):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *QUOTH[1:], "fetch", site.serve("/")], capture_output=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "turbohtml" in loaded
    assert not loaded & {"liteparse", "anydoc", "mcp", "redis", "quoth.fetching.render", "quoth.searching"}
