import os
import socket
import tempfile
from contextlib import AsyncExitStack, ExitStack, closing

import pytest
from hypothesis import settings
from rig.internet import Internet
from rig.site import Site

import quoth

settings.register_profile("quoth", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("quoth")


def pytest_addoption(parser):
    parser.addoption("--regenerate", action="store_true", help="rewrite generated files instead of checking them")


@pytest.fixture
def expect(request):
    """`expect(path, text)` checks a generated file, or with --regenerate writes it."""

    def expect(path, text):
        if request.config.getoption("--regenerate"):
            path.write_text(text, encoding="utf-8", newline="\n")
        assert text == path.read_text(encoding="utf-8"), "If the change is right, run scripts/regenerate."

    return expect


@pytest.fixture
def temporary_folder(monkeypatch):
    """Where child processes keep their files, which a killed one leaves. It is short, for Chromium's socket."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("TMPDIR", folder)
        yield folder


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path_factory, temporary_folder):
    """None of the user's settings, keys, proxies or cache."""
    for name in list(os.environ):
        if name.startswith("QUOTH_") or name.upper().endswith(("_PROXY", "_API_KEY", "SEARXNG_URL", "_CA_CERTS")):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("quoth")
    (folder / "config.toml").touch()
    monkeypatch.setenv("QUOTH_CONFIG", str(folder / "config.toml"))
    monkeypatch.setenv("QUOTH_CACHE_DIR", str(folder / "cache"))


class Dns(dict):
    """Name → addresses, or a function that gives them."""

    def __init__(self):
        super().__init__(localhost=["127.0.0.1"])
        self.asked = []


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """Stands in for the system's resolver, so that no query leaves the machine."""
    table, system = Dns(), socket.getaddrinfo

    def getaddrinfo(host, port, family=0, type=0, proto=0, flags=0):  # noqa: A002
        table.asked.append(host)
        answer = table.get(host, [host])
        return [
            entry
            for address in (answer() if callable(answer) else answer)
            for entry in system(address, port, family, type, proto, flags | socket.AI_NUMERICHOST)
        ]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return table


@pytest.fixture
def new_site():
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(closing(Site(*arguments, **options)))


@pytest.fixture
def site(new_site):
    """A server on loopback, which is private."""
    return new_site()


@pytest.fixture
def internet(monkeypatch, tmp_path_factory):
    """Public sites by name; quoth reaches them through QUOTH_PROXY and QUOTH_CA_FILE."""
    with closing(Internet(tmp_path_factory.mktemp("internet"))) as internet:
        for name, value in internet.environment.items():
            monkeypatch.setenv(name, value)
        yield internet


@pytest.fixture
async def new_web():
    """`new_web(**settings)` gives a Web that is closed after the test."""
    async with AsyncExitStack() as stack:

        def new_web(**settings):
            web = quoth.Web(quoth.Settings(**settings))
            stack.push_async_callback(web.aclose)
            return web

        yield new_web


@pytest.fixture
def web(internet, new_web):
    """Default settings, on the rig's internet."""
    return new_web()


@pytest.fixture
def local_web(new_web):
    """Direct, and allowed to reach loopback."""
    return new_web(allow_private=True, proxy="")
