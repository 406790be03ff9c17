"""The services that need no key, and the default line-up."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest
from rig.command import run
from rig.site import PROSE, Reply, page
from searching.pages import CHALLENGE, HOSTS, QUERY, after, hang, items, serve, serve_wikipedia, urls
from searching.services import (
    DATE,
    EXA_LIMIT,
    HOSTED,
    SERVICES,
    YOU_LIMIT,
    arguments_of,
    events,
    serve_service,
    service_reply,
    tool_result,
)

from quoth import errors


def asked(sites):
    return [name for name, site in sites.items() if site.requests]


@pytest.mark.parametrize("name", SERVICES)
def test_the_command_searches_and_reads_with_all_others_blocked(internet, name):
    for engine in HOSTS:
        serve(internet, engine, CHALLENGE)
    for other in SERVICES:
        serve_service(internet, other, items() if other == name else Reply("", 403))
    facts = ["A wooden beehive lasts twenty years.", "Paint a wooden beehive white.", "Mice enter a wooden beehive."]
    for number, fact in enumerate(facts):
        internet.site("a.example").serve(f"/{number}", page(f"{fact}</p><p>{PROSE}"))
    title, url, snippet = items()[0]
    assert run("search", QUERY).stdout.startswith(f"Title: {title}\nURL: {url}\nDate: {DATE}\nSnippet: {snippet}\n---")
    read = run("search", QUERY, "--read", 3).stdout
    assert [fact for fact in facts if fact not in read] == []


@pytest.mark.parametrize("name", ["exa", "parallel", "you"])
async def test_an_mcp_tool_is_called_in_one_request_under_quoths_own_name(new_web, internet, name):
    site = serve_service(internet, name, items())
    await new_web(engines=name).search(QUERY)
    (request,) = site.requests
    assert json.loads(request.body).items() >= {"jsonrpc": "2.0", "method": "tools/call"}.items()
    assert request.headers["Accept"] == "application/json, text/event-stream"
    assert request.headers["User-Agent"].startswith("quoth/")


async def test_recency_and_site_are_sent_or_the_service_sits_out(new_web, internet):
    sites = {name: serve_service(internet, name, items()) for name in HOSTED}
    for name in ("keenable", "exa", "you"):
        await new_web(engines=f"parallel,{name}").search(QUERY, recency="week", site="www.a.example")
    since = (datetime.now(UTC) - timedelta(7)).date().isoformat()
    expected = {
        "keenable": {"query": QUERY, "site": "a.example", "published_after": since},
        "exa": {"query": QUERY, "includeDomains": ["a.example"], "startPublishedDate": since},
        "you": {"query": f"{QUERY} site:a.example", "freshness": "week"},
    }
    assert asked(sites) == list(expected)
    for name, fields in expected.items():
        assert arguments_of(sites[name].requests[0]).items() >= fields.items()
    assert sites["keenable"].requests[0].headers["X-Keenable-Title"] == "quoth"
    for name, filters in (
        ("parallel", {"recency": "day"}),
        ("parallel", {"site": "a.example"}),
        ("exa", {"site": ".edu"}),
    ):
        with pytest.raises(errors.UsageError, match="cannot search within"):
            await new_web(engines=name).search(QUERY, **filters)
    with pytest.raises(errors.UsageError, match="cannot search within"):
        await new_web(engines="keenable").search(f"{QUERY} site:a.example OR site:b.example")


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        *((name, []) for name in SERVICES),
        ("exa", events(tool_result("No search results found. Please try a different query."))),
        ("exa", events(tool_result({"requestId": "1"}))),
    ],
)
async def test_an_empty_reply_is_no_results(new_web, internet, name, reply):
    serve_service(internet, name, reply)
    assert str(await new_web(engines=name).search(QUERY)).startswith("No results")


@pytest.mark.parametrize(
    ("name", "reply", "error", "words"),
    [
        ("exa", EXA_LIMIT, errors.RateLimited, "Wait 2 minutes"),
        ("you", YOU_LIMIT, errors.RateLimited, "rate-limited"),
        ("you", events(tool_result("Too many requests.")), errors.RateLimited, "rate-limited"),
        ("parallel", Reply({"error": {"code": -32000, "message": "Rate limit hit"}}), errors.RateLimited, "Wait"),
        ("keenable", Reply({"error": "Rate limit exceeded"}), errors.RateLimited, "Wait"),
        ("tavily-keyless", Reply({}, 429, {"Retry-After": "1500"}), errors.RateLimited, "Wait 25 minutes"),
        ("parallel", Reply({"error": {"code": -32602, "message": "No"}}), errors.SearchFailed, "error -32602"),
        ("exa", events(tool_result("Search error (500)", isError=True)), errors.SearchFailed, "reported an error"),
        ("exa", events(tool_result({"detail": "Moved"})), errors.SearchFailed, "not understood"),
        ("you", events({"method": "notifications/progress"}), errors.SearchFailed, "not understood"),
        ("parallel", Reply(CHALLENGE), errors.SearchFailed, "bot challenge"),
    ],
)
async def test_limits_and_errors_are_told_apart_whatever_the_status(new_web, internet, name, reply, error, words):
    serve_service(internet, name, reply)
    with pytest.raises(error, match=words):
        await new_web(engines=name).search(QUERY)


async def test_exas_text_blocks_are_read_too(new_web, internet):
    blocks = (
        f"Title: {t}\nURL: {u}\nPublished: N/A\nAuthor: N/A\nHighlights:\n{text}" for t, u, text in items(count=3)
    )
    serve_service(internet, "exa", events(tool_result("\n\n---\n\n".join(blocks))))
    hits = (await new_web(engines="exa").search(QUERY)).hits
    assert [(hit.title, hit.url, hit.snippet) for hit in hits] == items(count=3)


@pytest.mark.parametrize("name", ["keenable", "parallel"])
async def test_a_reply_that_breaks_its_reader_fails_that_engine_alone(new_web, internet, name):
    serve_service(internet, name, Reply('{"x":' + "[" * 200_000 + "]" * 200_000 + "}", content_type="application/json"))
    serve_service(internet, "you", items())
    assert (await new_web(engines=f"{name},you").search(QUERY)).hits


async def test_each_search_asks_one_service_and_one_page_in_rotation(new_web, internet):
    # Neither fills the list alone, so neither is cancelled before it is seen.
    sites = {name: serve_service(internet, name, items(count=3)) for name in SERVICES}
    sites |= {name: serve(internet, name, items(count=3, first=3)) for name in HOSTS}
    pairs = []
    for number in range(4):
        web = new_web()  # as each command has its own
        await web.search(f"{QUERY} {number}")
        await web.aclose()
        pairs.append(asked(sites))
        for site in sites.values():
            site.requests.clear()
    assert pairs == [["keenable", "duckduckgo"], ["exa", "yahoo"], ["parallel", "brave"], ["you", "duckduckgo"]]


async def test_a_burst_is_spread_over_the_services(web, internet):
    sites = [serve_service(internet, name, items()) for name in HOSTED]
    await asyncio.gather(*(web.search(f"{QUERY} {number}") for number in range(4)))
    assert [len(site.requests) for site in sites] == [1, 1, 1, 1]


async def test_a_service_gets_its_time_before_another_is_asked(web, internet):
    sites = {name: serve_service(internet, name, after(1.7, service_reply(name, items()))) for name in SERVICES}
    sites["bing"] = serve(internet, "bing", items())
    assert (await web.search(QUERY)).hits
    assert asked(sites) == ["keenable"]


async def test_the_reserve_is_the_other_services_and_then_bing(new_web, internet, tmp_path):
    sites = {name: serve_service(internet, name, Reply("", 403)) for name in SERVICES}
    sites |= {name: serve(internet, name, items() if name == "bing" else CHALLENGE) for name in HOSTS}
    await new_web(search_log=tmp_path / "log").search(QUERY)
    order = [entry["engine"] for entry in json.loads((tmp_path / "log").read_text())["engines"]]
    assert order[-2:] == ["tavily-keyless", "bing"]
    assert set(sites) - set(asked(sites)) == {"google", "yandex", "mojeek", "baidu"}


async def test_search_works_where_all_but_bing_hang(new_web, internet):
    for name in SERVICES:
        serve_service(internet, name, hang)
    for name in HOSTS:
        serve(internet, name, items() if name == "bing" else hang)
    assert [hit.url for hit in (await new_web(search_timeout=2).search(QUERY)).hits] == urls(items(count=5))


async def test_a_server_for_others_asks_parallel_only_if_it_is_listed(new_web, internet):
    serve_service(internet, "parallel", items())
    by_default, listing = new_web(), new_web(engines="parallel")
    by_default.serves_others = listing.serves_others = True
    with pytest.raises(errors.NetworkError):
        await by_default.search(QUERY)
    assert (await listing.search(QUERY)).hits


@pytest.mark.parametrize("identity", ["browser-first", "plain-only"])
async def test_the_contact_goes_to_wikipedia_alone_and_raises_its_budget(new_web, internet, identity):
    wikipedia, keenable = serve_wikipedia(internet, "Beehive"), serve_service(internet, "keenable", [])
    web = new_web(engines="wikipedia,keenable", contact="ann@a.example", identity=identity)
    await web.search(QUERY)
    assert wikipedia.requests[0].headers["User-Agent"].endswith("(ann@a.example)")
    assert "ann@" not in str(keenable.requests[0].headers)
    assert web.searcher.balances["wikipedia"].left == 199
