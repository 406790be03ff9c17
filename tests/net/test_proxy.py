import socket
import ssl
import urllib.request
from pathlib import Path

import pytest
from rig.proxy import Asked

import quoth
from quoth.errors import CertificateError, NetworkError, ProxyError, SettingsError
from quoth.net.proxy import Proxies, Proxy
from quoth.settings import PROXY_SCHEMES

# Public as a DNS answer, yet never routed. The rig's proxy maps it to loopback.
ANSWER = "198.18.0.7"


@pytest.fixture
def public(internet, dns):
    dns["a.example"] = [ANSWER]
    site = internet.site("a.example", ANSWER)
    site.serve("/")
    return site


@pytest.fixture
def dead_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


@pytest.mark.parametrize("scheme", PROXY_SCHEMES)
async def test_each_kind_of_proxy_resolves_names_its_own_way(new_web, internet, public, dns, scheme):
    assert "wooden hive" in (await new_web(proxy=internet.proxy.url(scheme)).fetch("a.example")).text
    assert [asked.host for asked in internet.proxy.asked] == [ANSWER if scheme in ("socks4", "socks5") else "a.example"]
    assert ("a.example" in dns.asked) == (scheme not in ("socks4a", "socks5h"))


async def test_a_name_that_only_the_proxy_knows_is_left_to_an_http_proxy(new_web, internet):
    internet.site("intranet.example").serve("/")
    await new_web(proxy=internet.proxy.url("http")).fetch("http://intranet.example")
    with pytest.raises(NetworkError, match="DNS"):
        await new_web(proxy=internet.proxy.url("socks5")).fetch("intranet.example")
    assert internet.proxy.asked == [Asked("http", "intranet.example", 80)]


@pytest.mark.parametrize(
    ("scheme", "url"), [("http", "http://a.example"), ("https", "a.example"), ("socks5h", "a.example")]
)
async def test_credentials_are_sent_and_never_shown(new_web, internet, public, scheme, url):
    internet.proxy.credentials = "me:p@ss/w#rd"
    for written in ("me:p%40ss%2Fw%23rd", "me:p@ss/w#rd"):
        await new_web(proxy=internet.proxy.url(scheme, written)).fetch(url, fresh=True)
    web = new_web(proxy=internet.proxy.url(scheme, "me:hunter2"))
    with pytest.raises(ProxyError, match="password") as failure:
        await web.fetch(url, fresh=True)
    assert "hunter2" not in f"{failure.value} {web.settings}"


@pytest.mark.parametrize("scheme", PROXY_SCHEMES)
async def test_a_dead_proxy_is_named_and_nothing_goes_direct(new_web, site, dead_port, scheme):
    web = new_web(proxy=f"{scheme}://me:hunter2@127.0.0.1:{dead_port}", allow_private=True)
    with pytest.raises(ProxyError, match=f"proxy {scheme}://127.0.0.1:{dead_port} is not answering"):
        await web.fetch(site.serve("/"))
    assert site.connections == 0


@pytest.mark.parametrize("scheme", ["http", "socks5h"])
async def test_a_dead_target_is_not_blamed_on_the_proxy(new_web, internet, scheme):
    with pytest.raises(NetworkError, match=r"could not reach gone\.example") as failure:
        await new_web(proxy=internet.proxy.url(scheme)).fetch("gone.example")
    assert not isinstance(failure.value, ProxyError)


@pytest.mark.parametrize("variable", ["HTTPS_PROXY", "https_proxy", "ALL_PROXY", "HTTP_PROXY"])
async def test_the_usual_variables_name_the_proxy(new_web, internet, monkeypatch, variable):
    monkeypatch.setenv(variable, internet.environment["QUOTH_PROXY"])
    monkeypatch.delenv("QUOTH_PROXY")
    assert "wooden hive" in (await new_web().fetch(internet.site("a.example").serve("/"))).text


async def test_an_empty_setting_means_no_proxy(new_web, site, monkeypatch, dead_port):
    monkeypatch.setenv("http_proxy", f"127.0.0.1:{dead_port}")
    monkeypatch.setenv("QUOTH_PROXY", "")
    assert "wooden hive" in (await new_web(allow_private=True).fetch(site.serve("/"))).text


@pytest.mark.parametrize("exempt", ["*", "<local>, 127.0.0.0/8,.a.example"])
async def test_no_proxy_frees_only_private_hosts_from_an_explicit_proxy(new_web, internet, site, monkeypatch, exempt):
    monkeypatch.setenv("no_proxy", exempt)
    web = new_web(allow_private=True)
    await web.fetch(site.serve("/"))
    await web.fetch(internet.site("a.example").serve("/"))
    assert [asked.host for asked in internet.proxy.asked] == ["a.example"]


@pytest.mark.parametrize("proxy", ["ftp://me:hunter2@host", "http://me:hunter2@host:port", "http://me:hunter2@"])
def test_a_wrong_proxy_fails_at_construction(proxy):
    with pytest.raises(SettingsError) as failure:
        quoth.Web(quoth.Settings(proxy=proxy))
    assert "hunter2" not in str(failure.value)


async def test_an_unknown_authority_is_refused_with_the_setting_that_helps(new_web, internet, public):
    with pytest.raises(CertificateError, match="QUOTH_CA_FILE"):
        await new_web(ca_file=None).fetch("a.example")
    with pytest.raises(ProxyError, match="QUOTH_CA_FILE"):
        await new_web(ca_file=None, proxy=internet.proxy.url("https")).fetch("a.example")
    assert public.requests == []


async def test_a_certificate_for_another_name_is_refused(web, internet, public):
    internet.sites["b.example"] = public
    with pytest.raises(CertificateError, match="another name"):
        await web.fetch("b.example")


@pytest.mark.parametrize("form", ["der", "crlf", "utf-16"])
async def test_a_ca_file_is_read_as_windows_saves_it(new_web, internet, public, tmp_path, form):
    pem = Path(internet.ca_file).read_text()  # noqa: ASYNC240
    forms = {
        "der": ssl.PEM_cert_to_DER_cert(pem),
        "crlf": pem.replace("\n", "\r\n").encode(),
        "utf-16": pem.encode("utf-16"),
    }
    (tmp_path / "ca.cer").write_bytes(forms[form])
    assert "wooden hive" in (await new_web(ca_file=tmp_path / "ca.cer").fetch("a.example")).text


def chosen(host, scheme="https"):
    proxy = Proxies(None).choose(scheme, host, 443, private=False)
    return proxy and str(proxy)


def test_only_the_variable_that_is_used_is_parsed(monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "socks://proxy.example:1080/")
    monkeypatch.setenv("ALL_PROXY", "quic://proxy.example")
    assert chosen("a.example") == "socks5://proxy.example:1080"
    with pytest.raises(SettingsError, match="ALL_PROXY"):
        chosen("a.example", "http")


@pytest.mark.parametrize(
    ("exempt", "freed", "kept"),
    [
        ("a.example;b.example", "www.b.example", "c.example"),
        ("10.*", "10.1.2.3", "10.example"),
        ("192.168.*.*", "192.168.0.1", "192.169.0.1"),
        ("<local>", "wiki", "wiki.example"),
        ('"*.corp.example, build-*"', "build-7", "example"),
    ],
)
def test_the_common_forms_of_no_proxy(monkeypatch, exempt, freed, kept):
    monkeypatch.setenv("HTTPS_PROXY", "proxy.example:3128")
    monkeypatch.setenv("NO_PROXY", exempt)
    assert (chosen(freed), chosen(kept)) == (None, "http://proxy.example:3128")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "app.example"])
async def test_loopback_never_goes_to_the_environments_proxy(new_web, site, dns, monkeypatch, dead_port, host):
    dns["app.example"] = ["127.0.0.1"]
    monkeypatch.setenv("HTTP_PROXY", f"127.0.0.1:{dead_port}")
    assert "wooden hive" in (await new_web(allow_private=True).fetch(site.serve("/").replace("127.0.0.1", host))).text


@pytest.mark.parametrize("store", ["registry", "macosx_sysconf"])
def test_without_variables_the_systems_proxy_is_used(monkeypatch, store):
    for other in ("registry", "macosx_sysconf"):
        monkeypatch.delattr(urllib.request, f"getproxies_{other}", raising=False)
    monkeypatch.setattr(urllib.request, f"getproxies_{store}", lambda: {"https": "http://p.example:1"}, raising=False)
    monkeypatch.setattr(urllib.request, f"proxy_bypass_{store}", lambda host: host == "b.example", raising=False)
    monkeypatch.setenv("NO_PROXY", "c.example")
    assert [chosen(f"{name}.example") for name in "abc"] == ["http://p.example:1", None, None]
    monkeypatch.setenv("HTTPS_PROXY", "q.example:2")
    assert chosen("b.example") == "http://q.example:2"


def test_no_printed_form_of_a_proxy_has_its_password():
    proxy = Proxy.parse("http://keeper:hunter2@proxy.example:3128", "proxy")
    assert "hunter2" not in f"{proxy} {proxy!r} {list(getattr(proxy, '__rich_repr__', list)())}"
