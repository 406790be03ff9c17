"""Engines with a key or an address, against replies shaped as their makers document them."""

import json

import pytest
from rig.site import Reply
from searching.pages import CHALLENGE, QUERY, items, serve

import quoth
from quoth import errors

KEY = "k3y-0f-the-user"
TITLE, URL, TEXT = "Vec<T> & bees", "https://paid.example/", "A hive of Vec<T>."
HOSTS = {"brave": "api.search.brave.com", "tavily": "api.tavily.com", "serpapi": "serpapi.com"}
BRAVE_HIT = {"title": "Vec&lt;T&gt; &amp; bees", "url": URL, "description": "A <strong>hive</strong> of Vec&lt;T&gt;."}
FOUND = {
    "brave": {"web": {"results": [BRAVE_HIT | {"page_age": "2025-07-06T10:00:00"}]}},
    "tavily": {
        "results": [{"title": TITLE, "url": URL, "content": TEXT, "published_date": "Sun, 06 Jul 2025 10:00:00 GMT"}]
    },
    "serpapi": {"organic_results": [{"title": TITLE, "link": URL, "snippet": TEXT, "date": "Jul 6, 2025"}]},
}
EMPTY = {
    "brave": {"type": "search"},
    "tavily": {"results": []},
    "serpapi": {"error": "Google hasn't returned any results for this query."},
}
SEARXNG_FOUND = {"results": [{"title": TITLE, "url": URL, "content": TEXT, "publishedDate": None}]}


def contents(folder):
    return [path.read_bytes() for path in folder.rglob("*") if path.is_file()]


def api(internet, name, reply):
    site = internet.site(HOSTS[name])
    site.on("*", reply)
    return site


@pytest.mark.parametrize("name", HOSTS)
async def test_a_key_makes_its_engine_the_only_one_asked(new_web, internet, monkeypatch, name):
    monkeypatch.setenv(f"{name.upper()}_API_KEY", KEY)
    site = api(internet, name, Reply(FOUND[name]))
    (hit,) = (await new_web().search(QUERY, recency="week", site="paid.example")).hits
    assert (hit.title, hit.url, hit.snippet, hit.date) == (TITLE, URL, TEXT, "2025-07-06")
    assert [asked.host for asked in internet.proxy.asked] == [HOSTS[name]]
    (request,) = site.requests
    if name == "brave":
        assert (request.headers["X-Subscription-Token"], request.params["freshness"]) == (KEY, "pw")
    elif name == "tavily":
        assert request.headers["Authorization"] == f"Bearer {KEY}"
        assert json.loads(request.body).items() >= {"time_range": "week", "include_domains": ["paid.example"]}.items()
    else:
        assert (request.params["api_key"], request.params["tbs"]) == (KEY, "qdr:w")


@pytest.mark.parametrize("name", HOSTS)
async def test_an_empty_reply_is_empty(new_web, internet, name):
    api(internet, name, Reply(EMPTY[name]))
    assert str(await new_web(**{f"{name}_api_key": KEY}).search(QUERY)).startswith("No results")


@pytest.mark.parametrize(
    ("name", "reply", "words"),
    [
        (
            "brave",
            Reply({"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}, 422),
            "correct brave_api_key in",
        ),
        ("brave", Reply({"error": {"code": "QUOTA_LIMITED"}}, 429), "quota"),
        ("brave", Reply({"error": {"code": "RATE_LIMITED"}}, 429), "rate"),
        ("brave", Reply({"error": {"code": "VALIDATION", "input": "jwt token"}}, 422), "did not accept the query"),
        ("brave", Reply({"error": {"code": "OPTION_NOT_IN_PLAN"}}, 400), "plan does not include"),
        ("serpapi", Reply({"organic_results": [{"title": TITLE, "link": "/goto?url=CAES"}]}), "no usable links"),
        ("tavily", Reply({"detail": {"error": f"Invalid key {KEY}"}}, 401), "correct tavily_api_key in"),
        ("tavily", Reply({}, 432), "quota"),
        ("serpapi", Reply({"error": "Invalid API key."}, 401), "correct serpapi_api_key in"),
        ("serpapi", Reply({"error": "Your account has run out of searches."}, 429), "quota"),
        ("serpapi", Reply({"error": "Something broke."}), "reported an error"),
        ("serpapi", Reply(status=302, headers={"Location": f"ftp://a.example/?api_key={KEY}"}), "no usable reply"),
    ],
)
async def test_a_failure_is_named_and_keyless_engines_stand_in(internet, tmp_path, name, reply, words):
    api(internet, name, reply)
    serve(internet, "bing", items())
    async with quoth.Web(
        quoth.Settings(**{f"{name}_api_key": KEY}, search_log=tmp_path / "log", cache_dir=tmp_path)
    ) as web:
        for query in (QUERY, "beehive"):  # it is still named while the engine cools
            results = await web.search(query)
            assert results.hits[0].engines == ("bing",)
            assert words in results.notes[0]
            assert KEY not in str(results)
    kept = contents(tmp_path)
    assert len(kept) > 1
    assert not any(KEY.encode() in data for data in kept)


async def test_a_bad_key_with_no_stand_in_is_the_error(new_web, internet):
    api(internet, "tavily", Reply({}, 401))
    with pytest.raises(errors.SearchFailed, match="TAVILY_API_KEY"):
        await new_web(engines="tavily", tavily_api_key=KEY).search(QUERY)


async def test_two_keys_still_make_one_paid_call(new_web, internet):
    api(internet, "brave", Reply(FOUND["brave"]))
    tavily = api(internet, "tavily", Reply(FOUND["tavily"]))
    results = await new_web(brave_api_key=KEY, tavily_api_key=KEY, blocked_domains="paid.example").search(QUERY)
    assert not results.hits
    assert not any(request.headers["Authorization"] for request in tavily.requests)


@pytest.mark.parametrize(("word", "count"), [("ox", 300), ("beekeepers", 90)])
async def test_a_long_query_is_cut_to_what_the_api_takes_and_a_note_says_so(new_web, internet, word, count):
    brave, tavily = (api(internet, name, Reply(FOUND[name])) for name in ("brave", "tavily"))
    for name in ("brave", "tavily"):
        results = await new_web(**{f"{name}_api_key": KEY}).search(f"{word} " * count, site="paid.example")
        assert "only the first" in results.notes[0]
    text = brave.requests[0].params["q"]
    assert (len(text) <= 600, len(text.split()) <= 75, text.endswith(f"{word} site:paid.example")) == (True,) * 3
    assert 380 < len(json.loads(tavily.requests[0].body)["query"]) <= 400


async def test_tavily_gets_neither_a_bare_top_level_domain_nor_a_query_without_words(new_web, internet):
    tavily = api(internet, "tavily", Reply(FOUND["tavily"]))
    await new_web(tavily_api_key=KEY).search("site:example")
    assert json.loads(tavily.requests[0].body).items() >= {"query": "example", "include_domains": ["*.example"]}.items()


async def test_an_empty_searxng_reply_is_empty_though_one_of_its_engines_is_down(new_web, site):
    site.serve("/search", {"results": [], "unresponsive_engines": [["google", "CAPTCHA"]]})
    results = await new_web(searxng_url=site.url).search(QUERY)
    assert "its own engines" in results.notes[0]
    assert "No results" in str(results)


async def test_keyless_tavily_sends_no_key(new_web, internet):
    tavily = api(internet, "tavily", Reply(FOUND["tavily"]))
    assert (await new_web(engines="bing,tavily-keyless").search(QUERY)).hits
    (request,) = tavily.requests
    assert (request.headers["X-Tavily-Access-Mode"], request.headers["Authorization"]) == ("keyless", None)


@pytest.mark.parametrize("form", ["http://{}", "{}/", "http://{}/search?q=%s", "http://ann:p%40ss@{}/search"])
async def test_a_private_searxng_is_allowed_for_search_alone(new_web, internet, site, form):
    site.serve("/search", SEARXNG_FOUND)
    web = new_web(searxng_url=form.format(f"127.0.0.1:{site.port}"))
    assert (await web.search(QUERY)).hits[0].title == TITLE
    assert site.requests[0].params.items() >= {"q": QUERY, "format": "json"}.items()
    assert site.requests[0].headers["Authorization"] == ("Basic YW5uOnBAc3M=" if "@" in form else None)
    with pytest.raises(errors.PrivateAddress):
        await web.fetch(site.url)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Reply("Forbidden", 403), "search.formats"),
        (Reply(CHALLENGE), "bot challenge"),
    ],
)
async def test_a_query_for_searxng_goes_nowhere_else_unless_others_are_listed(new_web, internet, site, reply, words):
    site.on("/search", reply)
    serve(internet, "bing", items())
    with pytest.raises(errors.SearchFailed, match=words):
        await new_web(searxng_url=site.url, brave_api_key=KEY).search(QUERY)
    assert {asked.host for asked in internet.proxy.asked} == {"127.0.0.1"}
    assert words in str(await new_web(searxng_url=site.url, engines="searxng,bing").search(QUERY))


async def test_no_other_configuration_reads_what_a_searxng_found(internet, new_site):
    own, other = new_site(), new_site()
    own.serve("/search", SEARXNG_FOUND)
    other.serve("/search", {"results": []})
    for site, count in ((own, 1), (own, 1), (other, 0)):
        async with quoth.Web(quoth.Settings(searxng_url=site.url)) as web:
            assert len((await web.search(QUERY)).hits) == count
    assert len(own.requests) == 1
