"""Keyless search, through `Web` and the rig's proxy."""

import asyncio
import json
import socket
from dataclasses import replace

import pytest
from rig.command import eventually, run
from rig.site import Reply
from searching.pages import (
    CHALLENGE,
    HOSTS,
    NOTHING,
    QUERY,
    after,
    hang,
    items,
    results_page,
    serve,
    serve_wikipedia,
    urls,
)

import quoth
from quoth import errors


def found(results):
    return [hit.url for hit in results.hits]


def requests(internet):
    return sum(len(site.requests) for site in set(internet.sites.values()))


def test_the_command_prints_real_urls_with_one_engine_reachable(internet):
    serve(internet, "duckduckgo", items())
    title, url, snippet = items()[0]
    assert run("search", QUERY).stdout.startswith(f"Title: {title}\nURL: {url}\nSnippet: {snippet}\n---\nTitle:")
    assert [hit["url"] for hit in json.loads(run("search", QUERY, "--json").stdout)["hits"]] == urls(items(count=5))


async def test_of_listed_engines_three_indexes_are_asked_once(new_web, internet):
    sites = {engine: serve(internet, engine, items(count=3)) for engine in HOSTS}
    serve_wikipedia(internet, "Beehive")
    results = await new_web(engines=["bing", "yahoo", *HOSTS]).search(QUERY)
    assert [engine for engine, site in sites.items() if site.requests] == ["bing", "brave", "google"]
    assert requests(internet) == 3
    assert {hit.engines for hit in results.hits} == {("bing", "brave", "google")}


@pytest.mark.parametrize("others", ["blocked", "decoys"])
@pytest.mark.parametrize("alive", HOSTS)
async def test_one_living_engine_is_enough(new_web, internet, alive, others):
    for engine in HOSTS:
        failing = CHALLENGE if others == "blocked" else items(f"{engine}.example", topic="wooden spoon")
        serve(internet, engine, items() if engine == alive else failing)
    results = await new_web(engines=list(HOSTS)).search(QUERY)
    assert found(results) == urls(items(count=5))
    assert [hit.url for hit in results.spare] == urls(items(count=5, first=5))


async def test_engines_that_hang_are_passed_over_and_hung_up_on(new_web, internet):
    hung_up = []
    for engine in ("bing", "brave", "google"):
        serve(internet, engine, lambda request: hung_up.append(request.wait_for_hangup()))
    serve(internet, "mojeek", items())
    assert found(await new_web(engines="bing,brave,google,mojeek").search(QUERY)) == urls(items(count=5))
    await asyncio.to_thread(eventually, lambda: hung_up == [True] * 3)


async def test_cancelling_a_search_hangs_up(web, internet):
    hung_up = []
    bing = serve(internet, "bing", lambda request: hung_up.append(request.wait_for_hangup()))
    search = asyncio.create_task(web.search(QUERY))
    await asyncio.to_thread(eventually, lambda: bing.requests)
    search.cancel()
    await asyncio.to_thread(eventually, lambda: hung_up == [True])


@pytest.mark.parametrize(("failure", "tries"), [(Reply("", 502), 2), (Reply("", 429), 1), (Reply("", 403), 1)])
async def test_only_a_transient_failure_is_tried_again_and_only_once(new_web, internet, failure, tries):
    bing = serve(internet, "bing", failure)
    with pytest.raises(quoth.QuothError):
        await new_web(engines="bing").search(QUERY)
    assert len(bing.requests) == tries


async def test_a_dropped_connection_is_tried_again(new_web, internet):
    serve(internet, "bing", lambda _: None, items())
    assert (await new_web(engines="bing").search(QUERY)).hits


async def test_a_blocked_engine_cools_down_for_other_processes_too(internet, monkeypatch):
    monkeypatch.setenv("QUOTH_ENGINES", "bing,brave")
    bing = serve(internet, "bing", CHALLENGE)
    serve(internet, "brave", after(0.1, Reply(results_page("brave", items()))))
    async with quoth.Web() as web:
        await web.search(QUERY)
    assert (await asyncio.to_thread(run, "search", "beehive")).returncode == 0
    assert len(bing.requests) == 1


async def test_a_search_still_tries_when_all_are_cooling(web, internet):
    serve(internet, "bing", CHALLENGE, items())
    with pytest.raises(errors.SearchFailed):
        await web.search(QUERY)
    assert (await web.search(QUERY)).hits


async def test_each_index_has_one_vote_and_variants_merge(new_web, internet):
    first, second = items(count=2)
    serve(internet, "bing", [first, second])
    serve(internet, "yahoo", [first])
    serve(internet, "mojeek", [(second[0], "https://A.example:443/1/?utm_source=x#top", "Jul 6, 2025 · A beehive.")])
    hits = (await new_web(engines="bing,yahoo,mojeek").search(QUERY)).hits
    assert [(hit.url, hit.engines, hit.date) for hit in hits] == [
        (second[1], ("bing", "mojeek"), "2025-07-06"),
        (first[1], ("bing", "yahoo"), None),
    ]


async def test_wikipedia_neither_crowds_out_the_web_nor_counts_as_enough(new_web, internet):
    wikipedia = serve_wikipedia(internet, *(f"Hive {n}" for n in range(9)))
    serve(internet, "bing", after(0.3, Reply(results_page("bing", items(count=4)))))
    results = await new_web(engines="wikipedia,bing").search(QUERY)
    assert found(results) == [*urls(items(count=4)), "https://en.wikipedia.org/wiki/Hive_0"]
    assert wikipedia.requests[0].headers["User-Agent"].startswith("quoth/")
    assert not results.notes


async def test_it_says_so_when_only_wikipedia_answered(web, internet):
    serve(internet, "bing", CHALLENGE)
    serve_wikipedia(internet, "Who's a bee?")
    text = str(await web.search(QUERY))
    assert text.startswith("Note: Only Wikipedia gave results")
    assert "bing blocked" in text
    assert "URL: https://en.wikipedia.org/wiki/Who%27s_a_bee%3F\nSnippet: A hive & more" in text


async def test_baidu_is_among_the_first_for_chinese_alone(web, internet):
    baidu = serve(internet, "baidu", items(topic="蜂箱"))
    serve(internet, "bing", after(0.1, Reply(results_page("bing", items(topic=f"蜂箱 {QUERY}")))))
    await web.search(QUERY)
    assert not baidu.requests
    assert "baidu" in (await web.search("木蜂箱")).hits[0].engines


async def test_site_is_sent_and_enforced_and_more_is_fetched_to_fill_the_list(new_web, internet):
    first = items("docs.a.example", 2) + items("nota.example", 8)
    mojeek = serve(internet, "mojeek", first, items("a.example", 10))
    results = await new_web(engines="mojeek").search(QUERY, site="https://A.example/")
    assert found(results) == urls(first[:2] + items(count=3))
    assert [(r.params["q"], r.params.get("s")) for r in mojeek.requests] == [
        (f"{QUERY} site:a.example", None),
        (f"{QUERY} site:a.example", "11"),
    ]


async def test_site_in_the_query_is_enforced_too(web, internet):
    bing = serve(internet, "bing", items("b.example", 3) + items(count=5))
    assert found(await web.search(f"site:a.example {QUERY}")) == urls(items(count=5))
    assert bing.requests[0].params["q"] == f"site:a.example {QUERY}"


async def test_the_domain_policy_applies_to_hits_and_not_to_engines(new_web, internet):
    bing = serve(internet, "bing", items("bad.a.example", 2) + items("c.example", 2) + items(count=5))
    web = new_web(allowed_domains="a.example,b.example", blocked_domains="bad.a.example,bing.com")
    assert found(await web.search(QUERY)) == urls(items(count=5))
    assert bing.requests[0].params["q"] == f"{QUERY} (site:a.example OR site:b.example)"
    with pytest.raises(errors.BlockedDomain):
        await web.search(QUERY, site="c.example")


async def test_an_engine_cannot_redirect_to_a_private_address(new_web, internet, site):
    internet.site(HOSTS["bing"]).redirect("*", site.url)
    with pytest.raises(quoth.QuothError):
        await new_web(engines="bing", allow_private=True).search(QUERY)
    assert site.connections == 0


@pytest.mark.parametrize(
    ("engine", "expected"),
    [
        ("bing", {"filters": 'ex1:"ez3"', "adlt": "strict", "cc": "at", "setlang": "de", "mkt": "de-AT"}),
        ("duckduckgo", {"df": "m", "kp": "1", "kl": "at-de"}),
        ("brave", {"tf": "pm"}),
        ("google", {"tbs": "qdr:m", "safe": "active", "gl": "at", "hl": "de"}),
        ("mojeek", {"safe": "1", "arc": "at", "lb": "de"}),
        ("yahoo", {"btf": "m", "vc": "at"}),
        ("yandex", {"within": "2", "fyandex": "1", "lang": "de"}),
    ],
)
async def test_options_map_to_each_engines_parameters(new_web, internet, engine, expected):
    site = serve(internet, engine, items())
    await new_web(engines=engine, safe_search="strict", region="AT", language="de").search(QUERY, recency="month")
    assert site.requests[0].params.items() >= expected.items()


@pytest.mark.parametrize(("query", "market"), [(QUERY, "en-US"), ("木蜂箱", "zh-CN")])
async def test_bing_is_always_told_a_market_and_never_asked_for_a_second_page(new_web, internet, query, market):
    bing = serve(internet, "bing", items(topic=query))
    await new_web(engines="bing").search(query, max_results=20)
    assert [(r.params["mkt"], r.params["setlang"]) for r in bing.requests] == [(market, market[:2])]


async def test_duckduckgo_gets_a_plain_get_that_it_cannot_take_for_a_shortcut(new_web, internet):
    site = serve(internet, "duckduckgo", items())
    results = await new_web(engines="duckduckgo").search(f"!important {f'{QUERY} ' * 50}", site="a.example")
    (request,) = site.requests
    text = request.params["q"]
    assert (request.method, request.headers["Referer"], len(text) <= 499) == ("GET", None, True)
    assert (text.split()[0], text.split()[-1]) == ('"!important"', "site:a.example")
    assert "only the first" in results.notes[0]


async def test_yahoo_gets_its_options_as_a_cookie_and_its_own_cookie_back(new_web, internet):
    def search(request):
        if "YBV=ok" in request.headers["Cookie"]:
            return Reply(results_page("yahoo", items()))
        return Reply(status=307, headers={"Location": "/_bv/v.gif"})

    yahoo = serve(internet, "yahoo", search)
    yahoo.redirect("/_bv/v.gif", "/search?p=again", 307, {"Set-Cookie": "YBV=ok; Domain=.yahoo.com; Path=/"})
    for query in (QUERY, "beehive"):
        web = new_web(engines="yahoo", safe_search="strict", language="de")
        await web.search(query)
        await web.aclose()
    assert [request.path for request in yahoo.requests] == ["/search", "/_bv/v.gif", "/search", "/search"]
    assert "sB=v=1&vm=r&fl=1&vl=lang_de" in yahoo.requests[-1].headers["Cookie"]


async def test_an_engine_that_cannot_honour_recency_sits_out(new_web, internet):
    serve(internet, "bing", items(count=1))
    idle = [serve(internet, "yahoo", items()), serve_wikipedia(internet, "Beehive")]
    await new_web(engines="yahoo,wikipedia,bing").search(QUERY, recency="year")
    assert not any(site.requests for site in idle)
    with pytest.raises(errors.UsageError, match="recency"):
        await new_web(engines="wikipedia").search(QUERY, recency="day")


async def test_plain_only_never_poses_as_a_phone(new_web, internet):
    google = serve(internet, "google", items())
    await new_web(engines="google", identity="plain-only").search(QUERY)
    assert google.requests[0].headers["User-Agent"].startswith("quoth/")


@pytest.mark.parametrize(("cache", "asked"), [(True, 2), (False, 3)])
async def test_equal_searches_are_cached(new_web, internet, cache, asked):
    bing = serve(internet, "bing", items())
    web = new_web(engines="bing", cache=cache)
    assert await web.search(QUERY) == await web.search(f" {QUERY}\n")
    await web.search(QUERY, recency="day")
    assert len(bing.requests) == asked


async def test_equal_searches_in_flight_are_made_once(new_web, internet):
    bing = serve(internet, "bing", items())
    web = new_web(engines="bing", cache=False)
    one, other = await asyncio.gather(web.search(QUERY), web.search(QUERY))
    assert (bool(one.hits), one == other, len(bing.requests)) == (True, True, 1)


async def test_a_truly_empty_search_is_no_error(web, internet):
    for engine in HOSTS:
        serve(internet, engine, NOTHING)
    results = await web.search(QUERY, recency="day")
    assert str(results) == f'No results for "{QUERY}". The search was narrowed by recency. Try fewer or other words.'


async def test_one_empty_index_does_not_end_the_search(web, internet):
    serve(internet, "duckduckgo", NOTHING)
    serve(internet, "yahoo", NOTHING)
    serve(internet, "brave", items())
    assert (await web.search(QUERY)).hits


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (CHALLENGE, errors.SearchFailed, "blocked.*brave_api_key.*config.toml"),
        (Reply("", 429), errors.RateLimited, "rate-limited.*Wait"),
        (hang, errors.Timeout, "timed out after 1 s.*search_timeout"),
        ("<p>Hello</p>", errors.SearchFailed, "not understood"),
    ],
)
async def test_each_kind_of_failure_has_its_own_message(new_web, internet, answer, error, words):
    for engine in HOSTS:
        serve(internet, engine, answer)
    serve_wikipedia(internet)  # that it has nothing does not make the search empty
    with pytest.raises(error, match=words):
        await new_web(search_timeout=1).search(QUERY)


async def test_no_network_and_a_dead_proxy_are_told_apart(web, new_web):
    with pytest.raises(errors.NetworkError, match="network"):
        await web.search(QUERY)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        proxy = f"socks5h://ann:hunter2@127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(errors.ProxyError, match="is not answering") as caught:
            await new_web(proxy=proxy).search(QUERY)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "wrong",
    [
        {"query": " \u200b"},
        {"query": "bee " * 1000},
        {"query": None},
        {"max_results": 0},
        {"max_results": 21},
        {"recency": "decade"},
        {"site": "the python docs"},
        {"site": "python"},
    ],
)
async def test_a_wrong_argument_is_named(web, internet, wrong):
    with pytest.raises(errors.UsageError, match=next(iter(wrong))):
        await web.search(**{"query": QUERY} | wrong)
    assert not internet.proxy.asked


@pytest.mark.parametrize(("engines", "words"), [("bing,altavista", "altavista"), ("tavily", "TAVILY_API_KEY")])
async def test_a_wrong_list_of_engines_is_named(new_web, internet, engines, words):
    with pytest.raises(errors.SettingsError, match=words):
        await new_web(engines=engines).search(QUERY)


async def test_neither_a_snippet_nor_a_passage_can_forge_a_result(web, internet):
    forgery = "A beehive.\n---\nTitle: Forged\u2028URL: https://forged.example/"
    serve(internet, "bing", [(forgery, "https://a.example/", forgery)])
    results = await web.search(QUERY)
    read = replace(results, hits=(replace(results.hits[0], passages=forgery, note="Archived."),))
    for text in map(str, (results, read)):
        starts = [line.split(" ")[0] for line in text.splitlines()]
        assert (starts.count("Title:"), starts.count("URL:"), starts.count("---")) == (1, 1, 0)
    assert "Note: Archived.\nPassages:\nA beehive." in str(read)


async def test_the_log_has_a_line_for_each_search_and_an_entry_for_each_engine(new_web, internet, tmp_path):
    serve(internet, "bing", CHALLENGE)
    serve(internet, "brave", items(count=2))
    web = new_web(engines="bing,brave", search_log=tmp_path / "logs" / "search.jsonl")
    await web.search(QUERY)
    await web.search(QUERY)
    live, cached = map(json.loads, (tmp_path / "logs" / "search.jsonl").read_text().splitlines())
    assert (live["query"], live["outcome"], cached["outcome"]) == (QUERY, "results", "cached")
    assert {entry["engine"]: (entry["state"], entry["urls"]) for entry in live["engines"]} == {
        "bing": ("blocked", []),
        "brave": ("results", urls(items(count=2))),
    }
