import pytest
from rig.site import PROSE, Reply, page

import quoth
from quoth.errors import BlockedDomain, InvalidURL, LoginRequired, PrivateAddress, RedirectError, SettingsError

LOOPBACK = "127.0.0.1 0x7f.1 2130706433 0177.0.0.1 127.1 127.0.0.1. localhost LOCALHOST. %6cocalhost ⓛocalhost"


def refresh(url):
    return page(head=f'<meta http-equiv="refresh" content="0; url={url}">')


@pytest.mark.parametrize("host", [*LOOPBACK.split(), "127。0。0。1", "[::ffff:127.0.0.1]", "[::1]", "a.localhost"])
@pytest.mark.parametrize("proxied", [False, True])
async def test_no_spelling_of_loopback_gets_through(new_web, internet, site, host, proxied):
    web = new_web() if proxied else new_web(proxy="")
    with pytest.raises(PrivateAddress, match="QUOTH_ALLOW_PRIVATE"):
        await web.fetch(f"http://{host}:{site.port}/")
    assert site.connections == 0


@pytest.mark.parametrize("scheme", ["", "http", "https", "socks4", "socks5"])
async def test_a_name_with_a_private_answer_is_refused(new_web, internet, site, dns, scheme):
    dns["inside.example"] = ["127.0.0.1"]
    with pytest.raises(PrivateAddress, match="loopback"):
        await new_web(proxy=scheme and internet.proxy.url(scheme)).fetch(f"http://inside.example.:{site.port}/")
    assert (site.connections, internet.proxy.asked) == (0, [])


async def test_the_connection_goes_to_the_address_that_was_checked(new_web, new_site, dns):
    # libcurl by itself would take any name under .localhost to 127.0.0.1.
    unchecked = new_site()
    checked = new_site(address="127.0.0.2", port=unchecked.port)
    checked.serve("/")
    answers = iter(["127.0.0.2", "127.0.0.1"])
    dns["app.localhost"] = lambda: [next(answers)]
    await new_web(allow_private="127.0.0.2").fetch(f"http://app.localhost.:{checked.port}/")
    assert (checked.connections, unchecked.connections) == (1, 0)


@pytest.mark.parametrize("url", ["ftp://localhost/x", "gopher://localhost", "javascript:go()", "http://", "a b c", ""])
async def test_only_web_urls_are_taken(web, url):
    with pytest.raises(InvalidURL, match="http or https"):
        await web.fetch(url)


@pytest.mark.parametrize("url", ["http://me:hunter2@a.example/", "http://me:hunter2@a b/", "me:hunter2@a.example"])
async def test_credentials_are_refused_and_not_repeated(web, url):
    with pytest.raises(InvalidURL) as refusal:
        await web.fetch(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("by", ["redirect", "refresh"])
async def test_a_hop_cannot_reach_a_server_that_was_not_allowed(new_web, new_site, by):
    allowed, other = new_site(), new_site()
    allowed.redirect("/redirect", to=other.serve("/"))
    allowed.serve("/refresh", refresh(other.url))
    with pytest.raises(PrivateAddress):
        await new_web(allow_private=f"127.0.0.1:{allowed.port}").fetch(f"{allowed.url}/{by}")
    assert other.connections == 0


@pytest.mark.parametrize("by", ["redirect", "refresh"])
async def test_a_public_page_never_leads_to_a_private_one(new_web, internet, site, by):
    public = internet.site("a.example")
    public.redirect("/redirect", to=site.serve("/"))
    public.serve("/refresh", refresh(site.url))
    with pytest.raises(PrivateAddress, match="public page") as refusal:
        await new_web(allow_private=True).fetch(f"a.example/{by}")
    assert (site.connections, refusal.value.subject) == (0, None)


async def test_a_page_never_leads_to_a_file(new_web, site, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    with pytest.raises(RedirectError):
        await new_web(allow_private=True, allow_files=True).fetch(
            site.redirect("/", (tmp_path / "secret.txt").as_uri())
        )


async def test_a_grant_lasts_for_its_own_call_and_leaves_nothing_behind(new_web, site):
    web, url = new_web(), site.serve("/", headers={"Cache-Control": "max-age=600"})
    assert "wooden hive" in (await web.fetch(url, grant=quoth.Grant.of(url))).text
    with pytest.raises(PrivateAddress):
        await web.fetch(url)
    assert len(site.requests) == 1


async def test_each_permission_has_its_own_connections(new_web, site):
    web, url = new_web(), site.serve("/")
    for hosts in (("127.0.0.1",), ("127.0.0.1",), ("127.0.0.0/8",)):
        await web.fetch(url, grant=quoth.Grant(hosts=hosts))
    assert (len(site.requests), site.connections) == (3, 2)


async def test_redirects_are_followed_with_cookies_that_last_one_call(web, internet):
    site = internet.site("a.example")
    site.redirect("/", to="/next", headers={"Set-Cookie": "seen=1"})
    site.serve("/next", refresh("/café"))
    site.serve("/caf%C3%A9")
    site.serve("/later")
    assert (await web.fetch("a.example")).document.url == "https://a.example/caf%C3%A9"
    await web.fetch("a.example/later")
    assert [request.headers["Cookie"] for request in site.requests] == [None, "seen=1", "seen=1", None]


async def test_a_refresh_header_is_followed_and_a_redirect_may_name_a_section(local_web, site):
    site.serve("/", "Redirecting…", headers={"Refresh": "0; URL=/old"})
    site.redirect("/old", to="/new#care")
    site.serve("/new", "# Hives\n\nOne.\n\n## Care\n\nTwo.", content_type="text/markdown")
    assert (await local_web.fetch(site.url)).text == "## Care\n\nTwo."


async def test_a_page_with_text_of_its_own_is_not_lost_to_its_refresh(local_web, site):
    url = site.serve("/", page(PROSE * 3, head='<meta http-equiv="refresh" content="3;url=/hive.tar.gz">'))
    result = await local_web.fetch(url)
    assert (PROSE in result.text, result.notes) == (True, (f"In a browser, this page goes on to {url}hive.tar.gz",))


async def test_a_redirect_to_itself_that_sets_a_cookie_is_no_loop(local_web, site):
    url = site.on("/", Reply(status=302, headers={"Location": "/", "Set-Cookie": "a=1"}), Reply(page()))
    assert "wooden hive" in (await local_web.fetch(url)).text


async def test_twenty_redirects_are_followed_and_no_more(local_web, site):
    for step in range(21):
        site.redirect(f"/{step}", to=f"/{step + 1}")
    site.serve("/21")
    assert (await local_web.fetch(f"{site.url}/1")).document.url.endswith("/21")
    with pytest.raises(RedirectError, match="more than 20"):
        await local_web.fetch(f"{site.url}/0")


@pytest.mark.parametrize(
    ("other", "error", "words"), [("/b", RedirectError, "redirect loop"), ("/login", LoginRequired, "login bounce")]
)
async def test_a_loop_is_named(local_web, site, other, error, words):
    site.redirect(other, to="/a")
    with pytest.raises(error, match=words):
        await local_web.fetch(site.redirect("/a", to=other))


async def test_domains_include_subdomains_and_blocked_wins(new_web, internet):
    site = internet.site("a.example", "docs.a.example", "ads.a.example", "nota.example")
    site.serve("/")
    site.redirect("/ad", to="https://ADS.a.example./")
    web = new_web(allowed_domains="https://A.example/", blocked_domains=["*.ads.a.example"])
    await web.fetch("docs.a.example")
    for url, setting in (("nota.example", "allowed_domains"), ("a.example/ad", "blocked_domains")):
        with pytest.raises(BlockedDomain, match=setting):
            await web.fetch(url)
    assert [asked.host for asked in internet.proxy.asked] == ["docs.a.example", "a.example"]


@pytest.mark.parametrize("entry", ["10.0.0.0/33", "two words/", "*"])
def test_a_wrong_entry_fails_at_construction(entry):
    with pytest.raises(SettingsError, match="allow_private"):
        quoth.Web(quoth.Settings(allow_private=[entry]))
