import asyncio
import os
import subprocess
import sysconfig
from contextlib import suppress

import psutil
import pytest
from rig.command import QUOTH, eventually
from rig.programs import node_file, require
from rig.site import PROSE, Reply, page

from quoth.errors import Blocked, LoginRequired, NeedsJavaScript, NotFound, QuothError

LOAD = "fetch('/data').then(reply => reply.json())"
APPS = {
    "react": (
        ["react/umd/react.production.min.js", "react-dom/umd/react-dom.production.min.js"],
        f"""function App() {{
              const [text, setText] = React.useState('');
              React.useEffect(() => {{ {LOAD}.then(data => setText(data.text)) }}, []);
              return React.createElement('p', null, text);
            }}
            ReactDOM.createRoot(document.getElementById('app')).render(React.createElement(App));""",
    ),
    "vue": (
        ["vue/dist/vue.global.prod.js"],
        f"""Vue.createApp({{
              data: () => ({{text: ''}}), template: '<p>{{{{ text }}}}</p>',
              mounted() {{ {LOAD}.then(data => this.text = data.text) }},
            }}).mount('#app')""",
    ),
}
FILL = f"document.getElementById('app').textContent = '{PROSE}';"


def shell(script, libraries=()):
    tags = "".join(f'<script src="/{library}"></script>' for library in libraries)
    return f'<!doctype html><title>Hives</title><div id="app"></div>{tags}<script>{script}</script>'


def browsers_of(marker):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if marker in process.environ().get("BROWSER_MARKER", "") and "quoth-browser-" in str(process.environ()):
                found.append(process)
    return found


@pytest.fixture(params=["lightpanda", "chromium"], autouse=True)
def browser(request, monkeypatch, tmp_path):
    names = {
        "lightpanda": [os.path.join(sysconfig.get_path("scripts"), "lightpanda")],
        "chromium": ["chromium", "chrome"],
    }
    monkeypatch.setenv("QUOTH_RENDERER", require(*names[request.param]))
    monkeypatch.setenv("BROWSER_MARKER", str(tmp_path))
    return request.param


@pytest.mark.parametrize("app", APPS)
async def test_a_client_rendered_page_is_read_through_the_proxy(web, internet, browser, app):
    site, (libraries, script) = internet.site("a.example"), APPS[app]
    for library in libraries:
        site.serve(f"/{library}", node_file(library).read_bytes(), content_type="text/javascript")
    site.serve("/data", {"text": PROSE})
    result = await web.fetch(site.serve("/", shell(script, libraries)))
    assert result.text == PROSE
    assert f"Note: Rendered with {browser.title()}" in str(result)
    assert {asked.host for asked in internet.proxy.asked} == {"a.example"}


async def test_a_script_cannot_reach_a_server_that_was_not_allowed(new_web, new_site, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "*")
    allowed, other = new_site(), new_site()
    allowed.redirect("/bounce", to=other.serve("/"))
    tries = f"""
        for (const url of ['{other.url}/', 'http://localhost:{other.port}/', '/bounce']) fetch(url).catch(() => 0);
        try {{ new WebSocket('ws://127.0.0.1:{other.port}/') }} catch {{}}
        for (const tag of ['script', 'iframe', 'img'])
            document.head.appendChild(Object.assign(document.createElement(tag), {{src: '{other.url}/'}}));"""
    url = allowed.serve("/", shell(tries + FILL))
    assert (await new_web(allow_private=f"127.0.0.1:{allowed.port}").fetch(url)).text.endswith(PROSE)
    assert "/bounce" in [request.path for request in allowed.requests]
    assert other.connections == 0


@pytest.mark.parametrize("scheme", ["http", "https", "socks4a"])
async def test_a_public_page_reaches_no_private_or_blocked_host(new_web, internet, site, scheme):
    blocked = internet.site("ads.example")
    tries = f"for (const url of ['{site.url}', 'http://ads.example']) fetch(url, {{mode: 'no-cors'}}).catch(() => 0);"
    url = internet.site("a.example").serve("/", shell(tries + FILL)).replace("https", "http")
    web = new_web(allow_private=True, blocked_domains="ads.example", proxy=internet.proxy.url(scheme))
    assert (await web.fetch(url)).text == PROSE
    assert (site.connections, blocked.connections) == (0, 0)


async def test_a_script_cannot_open_a_local_file(new_web, site, tmp_path):
    (tmp_path / "secret.html").write_text(page("The secret. " + PROSE))
    secret = (tmp_path / "secret.html").as_uri()
    script = (
        f"fetch('{secret}').then(r => r.text()).then(t => document.body.innerHTML = t, () => location = '{secret}')"
    )
    with pytest.raises(QuothError):
        await new_web(allow_private=True, allow_files=True).fetch(site.serve("/", shell(script)))


async def test_a_script_that_moves_on_gives_the_final_url(local_web, site):
    final = site.serve("/new/place")
    site.redirect("/moved", to=final)
    assert (await local_web.fetch(site.serve("/", shell("location = '/moved'")))).document.url == final


async def test_a_route_in_the_fragment_reaches_the_script(local_web, site):
    url = site.serve("/", shell(f"document.getElementById('app').textContent = location.hash + ' {PROSE}'"))
    assert "/winter" in (await local_web.fetch(f"{url}#/winter")).text


@pytest.mark.parametrize(
    ("script", "error"),
    [("", NeedsJavaScript), ("document.body.innerHTML = '<h1>Sign in</h1><input type=password>'", LoginRequired)],
)
async def test_a_render_without_content_is_an_error(local_web, site, script, error):
    with pytest.raises(error):
        await local_web.fetch(site.serve("/", shell(script)))


async def test_a_refusal_that_outlasts_the_render_is_the_first_error(local_web, site):
    with pytest.raises(Blocked, match="403"):
        await local_web.fetch(site.serve("/", page(title="Forbidden"), status=403))


async def test_the_browser_dies_with_a_cancellation(local_web, site, tmp_path):
    site.on("/started", Reply())
    call = asyncio.create_task(local_web.fetch(site.serve("/", shell("fetch('/started').then(() => { for (;;); })"))))
    await asyncio.to_thread(eventually, lambda: any(request.path == "/started" for request in site.requests))
    assert browsers_of(str(tmp_path))
    call.cancel()
    await asyncio.gather(call, return_exceptions=True)
    eventually(lambda: not browsers_of(str(tmp_path)), 3)


def test_the_browser_dies_with_quoth_and_leaves_no_files(internet, site, tmp_path, temporary_folder):
    url = site.serve("/", shell("fetch('/started').then(() => { for (;;); })"))
    with subprocess.Popen([*QUOTH, "fetch", url]) as quoth:
        eventually(lambda: any(request.path == "/started" for request in site.requests))
        assert browsers_of(str(tmp_path))
        quoth.kill()
    eventually(lambda: not browsers_of(str(tmp_path)), 3)
    eventually(lambda: all(name.endswith(".pem") for name in os.listdir(temporary_folder)), 3)


async def test_an_app_that_is_served_with_404_is_rendered_unless_it_says_so_too(local_web, site):
    result = await local_web.fetch(site.serve("/hives/1", shell(FILL), status=404))
    assert result.text == PROSE
    assert "HTTP 404" in str(result)
    missing = shell(FILL.replace(PROSE, "Sorry, that page was not found."))
    with pytest.raises(NotFound):
        await local_web.fetch(site.serve("/hives/2", missing, status=404))


@pytest.mark.parametrize("with_quoth", [False, True])
def test_the_browser_dies_with_its_keeper(internet, site, tmp_path, with_quoth):
    url = site.serve("/", shell("fetch('/started').then(() => { for (;;); })"))
    with subprocess.Popen([*QUOTH, "fetch", url]) as quoth:
        eventually(lambda: any(request.path == "/started" for request in site.requests))
        (keeper,) = psutil.Process(quoth.pid).children()
        if with_quoth:
            keeper.suspend()
            quoth.kill()
        keeper.kill()
        eventually(lambda: not browsers_of(str(tmp_path)), 5)


async def test_what_scripts_loaded_is_neither_stored_nor_passed_off_later(new_web, internet):
    site = internet.site("a.example")
    site.on("/data", *(Reply({"text": f"{day} {PROSE}"}, headers={"Cache-Control": "no-store"}) for day in "ABC"))
    url = site.serve("/", shell(f"{LOAD}.then(data => document.getElementById('app').textContent = data.text)"))
    async with new_web() as web:
        assert [(await web.fetch(url, query="hive")).text[0] for _ in range(2)] == ["A", "B"]
        assert (await web.store.info()).entries == 0
