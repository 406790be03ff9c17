"""Smoke tests against the real engines. They run only with LIVE_SEARCH=1, and use any keys and proxy that are set."""

import os
import socket

import pytest

from quoth.searching.engines import ENGINES

# Read on import, before the fixtures hide them.
ENVIRONMENT, RESOLVER = dict(os.environ), socket.getaddrinfo

pytestmark = pytest.mark.skipif(ENVIRONMENT.get("LIVE_SEARCH") != "1", reason="set LIVE_SEARCH=1 to ask real engines")


@pytest.mark.parametrize("name", ENGINES)
async def test_the_engine_finds_a_well_known_subject(new_web, monkeypatch, name):
    monkeypatch.setattr(socket, "getaddrinfo", RESOLVER)
    setting = ENGINES[name].setting
    if setting and not ENVIRONMENT.get(setting.upper()):
        pytest.skip(f"{setting.upper()} is not set")
    credential = {setting: ENVIRONMENT[setting.upper()]} if setting else {}
    web = new_web(engines=name, proxy=ENVIRONMENT.get("QUOTH_PROXY"), **credential)
    hits = (await web.search("solar eclipse")).hits
    assert len(hits) >= 3
    assert any("eclipse" in hit.title.lower() and hit.snippet for hit in hits)
