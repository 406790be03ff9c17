import os
from pathlib import Path

import pytest
from rig.site import PROSE, Reply, page

import quoth
from quoth import errors

TOKEN = "s3cret/token+0123456789"
LOGIN = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture
def wiki(internet):
    return internet.site("wiki.example")


@pytest.fixture
def config():
    return Path(os.environ["QUOTH_CONFIG"])


async def test_the_file_gives_headers_and_a_value_may_name_a_variable(new_web, wiki, config, monkeypatch, internet):
    config.write_text('[headers."Wiki.example"]\nAuthorization = "Bearer ${WIKI_LOGIN}"\n')
    with pytest.raises(errors.SettingsError, match="WIKI_LOGIN"):
        await new_web().fetch(wiki.serve("/"))
    await new_web().fetch(internet.site("other.example").serve("/"))
    monkeypatch.setenv("WIKI_LOGIN", TOKEN)
    await new_web().fetch(wiki.url)
    assert [request.headers["Authorization"] for request in wiki.requests] == [LOGIN["Authorization"]]


@pytest.mark.parametrize(
    "onward",
    ["https://other.example/b", "https://sub.wiki.example/b", "http://wiki.example/b", "//wiki.example:8443/b"],
)
async def test_they_go_to_one_origin_alone(new_web, internet, onward):
    site = internet.site("wiki.example", "other.example", "sub.wiki.example")
    site.redirect("/", to="/a")
    site.redirect("/a", to=onward)
    site.serve("/b")
    await new_web(headers={"wiki.example": LOGIN | {"Cookie": "id=1"}}).fetch(site.url)
    sent = [("Authorization" in request.headers, "Cookie" in request.headers) for request in site.requests]
    assert sent == [(True, True), (True, True), (False, False)]


async def test_a_private_host_gets_them_over_http_with_its_own_cookies(new_web, site):
    site.serve("/b")
    url = site.redirect("/", to="/b", headers={"Set-Cookie": "step=2"})
    await new_web(allow_private=True, headers={f"127.0.0.1:{site.port}": {"cookie": "id=1"}}).fetch(url)
    assert site.requests[1].headers.get_all("Cookie") == ["step=2; id=1"]


async def test_the_store_neither_gets_nor_gives_such_a_page(new_web, wiki, internet):
    wiki.on("/", lambda request: Reply(page(f"{PROSE} {'Member' if request.headers['Authorization'] else 'Guest'}.")))
    short = internet.site("short.example").redirect("/", to=wiki.url)
    for url in (wiki.url, short):
        for _ in range(2):
            assert "Member" in (await new_web(headers={"wiki.example": LOGIN}).fetch(url)).text
            assert "Guest" in (await new_web().fetch(url)).text


async def test_the_archive_is_not_told(new_web, wiki, internet, dns):
    dns["wiki.example"] = dns["web.archive.org"] = ["198.18.0.7"]
    archive = internet.site("web.archive.org")
    web = new_web(headers={"wiki.example": LOGIN}, archive=True, proxy=internet.proxy.url("http"))
    with pytest.raises(errors.NotFound) as failure:
        await web.fetch("wiki.example/plans")
    assert (archive.requests, "archive" in str(failure.value)) == ([], False)


async def test_a_site_that_repeats_them_shows_nothing(new_web, wiki):
    web = new_web(headers={"wiki.example": LOGIN})
    shown = str(await web.fetch(wiki.on("/", lambda request: Reply(dict(request.headers)))))
    with pytest.raises(errors.HTTPError) as failure:
        await web.fetch(wiki.serve("/bad", {"error": f"{TOKEN} is wrong"}, status=400))
    assert "REDACTED" in shown
    assert "s3cret" not in f"{shown} {failure.value} {web.settings}"


async def test_a_browser_does_not_pass_off_a_strangers_view(new_web, wiki):
    shell = '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>'
    with pytest.raises(errors.NeedsJavaScript, match="never given the user's headers"):
        await new_web(headers={"wiki.example": LOGIN}).fetch(wiki.serve("/", shell))


async def test_a_login_wall_names_the_setting(web, wiki, config):
    with pytest.raises(errors.LoginRequired) as failure:
        await web.fetch(wiki.serve("/", status=401))
    assert f"headers in {config}" in str(failure.value)


@pytest.mark.parametrize(
    "text",
    [
        '[headers.wiki.example]\nCookie = "s3cret"',
        '[headers."*.example"]\nCookie = "s3cret"',
        '[headers."wiki.example/team"]\nCookie = "s3cret"',
        '[headers."wiki.example"]\n"Cookie: s3cret" = ""',
        'headers = "Cookie: s3cret"',
    ],
)
def test_a_wrong_form_is_explained_without_the_value(config, text):
    config.write_text(text)
    with pytest.raises(errors.SettingsError, match="Write") as failure:
        quoth.Web()
    assert "s3cret" not in str(failure.value)


async def test_follow_sends_them_for_the_sites_index_too(new_web, wiki):
    await new_web(headers={"wiki.example": LOGIN}).fetch(wiki.serve("/"), "wooden hive", follow=True)
    assert len(wiki.requests) > 1
    assert all(request.headers["Authorization"] for request in wiki.requests)
