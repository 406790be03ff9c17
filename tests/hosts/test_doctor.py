import json
import os
import socket
import sys
import sysconfig

import pytest
from rig.command import run
from rig.programs import require
from rig.site import Reply
from searching.pages import CHALLENGE, hang, items, serve, serve_wikipedia

from quoth.fetching.sites.routes import ROUTES
from quoth.hosts import doctor

ECLIPSES = items(topic="solar eclipse")


@pytest.fixture
def examine(new_web, internet, capsys):
    async def examine(**settings):
        status = await doctor.run(new_web(**{"render": False} | settings), as_json=True)
        return status, {check["name"]: check for check in map(json.loads, capsys.readouterr().out.splitlines())}

    return examine


async def test_it_shows_each_engines_state_and_time(examine, internet):
    serve(internet, "bing", ECLIPSES)
    serve(internet, "brave", CHALLENGE)
    serve(internet, "yahoo", hang)
    status, checks = await examine(search_timeout=1)
    expected = {
        "bing": "ok",
        "brave": "blocked",
        "yahoo": "timed out",
        "exa": "unreachable",
        "mojeek": "off",
        "tavily": "off",
    }
    expected |= {"proxy": "ok", "renderer": "off", "store": "ok"}
    assert (status, {name: checks[name]["state"] for name in expected}) == (0, expected)
    assert checks["yahoo"]["ms"] == 1000
    assert checks["settings"]["detail"] == os.environ["QUOTH_CONFIG"]
    assert checks["brave"]["fix"]


async def test_it_shows_what_is_left_of_each_budget_and_keeps_within_it(examine, internet):
    brave = serve(internet, "brave", ECLIPSES)
    for left in (4, 3, 2, 1, 0, 0):
        _, checks = await examine(engines="brave")
        assert checks["brave"]["budget"] == {"left": left, "limit": 5, "seconds": 300}
    assert (checks["brave"]["state"], checks["brave"]["fix"], len(brave.requests)) == ("spent", "Wait 5 minutes.", 5)


async def test_decoys_are_no_working_search(examine, internet):
    serve(internet, "bing", items(topic="solar panel"))
    status, checks = await examine(engines="bing")
    assert (status, checks["bing"]["state"]) == (1, "decoys")


def test_the_table_has_a_row_for_each_part_and_wikipedia_alone_is_a_failure(internet, monkeypatch):
    monkeypatch.setenv("QUOTH_RENDER", "false")
    serve_wikipedia(internet, "Solar eclipse")
    done = run("doctor")
    rows = {line.split()[0]: line.split()[1] for line in done.stdout.splitlines()}
    assert (done.returncode, rows["wikipedia"], rows["bing"], rows["store"]) == (1, "ok", "unreachable", "ok")
    assert "9 of 10 in 60 seconds" in done.stdout


async def test_a_bad_key_fails_though_other_engines_work(examine, internet):
    serve(internet, "bing", ECLIPSES)
    internet.site("serpapi.com").on("*", Reply({}, 401))
    status, checks = await examine(serpapi_api_key="s3cret")
    assert status == 1
    assert checks["serpapi"]["fix"].endswith("config.toml (or SERPAPI_API_KEY).")
    assert "s3cret" not in str(checks)


async def test_a_dead_proxy_and_a_broken_store_are_named(examine, tmp_path):
    (tmp_path / "file").touch()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        proxy = f"socks5h://ann:s3cret@127.0.0.1:{unused.getsockname()[1]}"
        status, checks = await examine(proxy=proxy, cache_dir=tmp_path / "file" / "cache")
    assert (status, checks["proxy"]["state"], checks["store"]["state"]) == (1, "failed", "failed")
    assert "s3cret" not in str(checks)


@pytest.mark.parametrize("names", [[os.path.join(sysconfig.get_path("scripts"), "lightpanda")], ["chromium", "chrome"]])
async def test_the_renderer_is_really_started(examine, internet, names):
    serve(internet, "bing", ECLIPSES)
    status, checks = await examine(render=True, renderer=[sys.executable, "-c", "pass"])
    assert (status, checks["renderer"]["state"]) == (1, "failed")
    status, checks = await examine(render=True, renderer=[require(*names)])
    assert (status, checks["renderer"]["state"]) == (0, "ok")


def test_sites_tries_each_route_without_its_fallback(internet):
    internet.site("docs.google.com").serve("*", "A document.", content_type="text/plain")
    internet.site("x.com").serve("*")
    done = run("doctor", "--sites", "--json")
    states = {check["name"]: check["state"] for check in map(json.loads, done.stdout.splitlines())}
    assert list(states) == [route.name for route in ROUTES]
    assert (done.returncode, states["Google Docs"], states["X"]) == (1, "ok", "failed")
