"""Budgets and cool-downs."""

import asyncio

import pytest
from rig.command import run
from rig.site import Reply
from searching.pages import CHALLENGE, QUERY, items, serve
from searching.services import serve_service

from quoth import errors


async def test_duckduckgo_gets_ten_requests_in_ten_minutes_from_all_processes(new_web, internet, clock):
    duckduckgo = serve(internet, "duckduckgo", items())
    webs = [new_web(engines="duckduckgo") for _ in range(2)]
    await webs[0].store.info()
    searches = (webs[number % 2].search(f"{QUERY} {number}") for number in range(14))
    outcomes = await asyncio.gather(*searches, return_exceptions=True)
    assert sum(isinstance(outcome, errors.RateLimited) for outcome in outcomes) == 4
    await webs[0].store.clear()
    assert "Wait 10 minutes" in (await asyncio.to_thread(run, "search", QUERY, "--engines", "duckduckgo")).stderr
    clock.advance(400)
    with pytest.raises(errors.RateLimited, match="Wait 4 minutes"):
        await webs[0].search(QUERY)
    assert len(duckduckgo.requests) == 10
    clock.advance(201)
    assert (await webs[0].search(QUERY)).hits


async def test_a_spent_engine_is_skipped_for_the_next(new_web, internet):
    brave = serve(internet, "brave", items())
    for number in range(5):
        await new_web(engines="brave").search(f"{QUERY} {number}")
    serve(internet, "yahoo", items())
    assert (await new_web(engines="brave,yahoo").search(QUERY)).hits[0].engines == ("yahoo",)
    assert len(brave.requests) == 5


async def test_duckduckgo_is_not_asked_when_its_requests_cannot_be_counted(new_web, internet, tmp_path):
    (tmp_path / "file").touch()
    duckduckgo = serve(internet, "duckduckgo", items())
    serve(internet, "yahoo", items())
    assert (await new_web(cache_dir=tmp_path / "file" / "cache").search(QUERY)).hits
    assert not duckduckgo.requests


@pytest.mark.parametrize(
    ("answer", "left"),
    [(None, 5), (lambda _: None, 3), (Reply(status=302, headers={"Location": "https://gone.example/"}), 3)],
    ids=["unreachable", "dropped", "redirected"],
)
async def test_only_a_request_that_was_never_sent_costs_nothing(new_web, internet, answer, left):
    if answer:
        serve(internet, "brave", answer)
    web = new_web(engines="brave")
    with pytest.raises(errors.NetworkError):
        await web.search(QUERY)
    assert web.searcher.balances["brave"].left == left


async def test_a_cool_down_doubles_with_each_failure_in_a_row_and_a_success_ends_that(new_web, internet, clock):
    limit = Reply("", 429)
    keenable = serve_service(internet, "keenable", limit, limit, limit, items(), limit)
    web = new_web(engines="keenable", cache=False)
    for requests, minutes in enumerate((2, 4, 8), 1):
        with pytest.raises(errors.RateLimited, match=f"Wait {minutes} minutes"):
            await web.search(QUERY)
        clock.advance(minutes * 60 - 30)
        with pytest.raises(errors.RateLimited, match=r"Wait \d\d seconds"):
            await web.search(QUERY)
        assert len(keenable.requests) == requests
        clock.advance(31)
    assert (await web.search(QUERY)).hits
    with pytest.raises(errors.RateLimited, match="Wait 2 minutes"):
        await web.search(QUERY)


async def test_a_wait_that_the_engine_names_is_kept_though_it_is_long(new_web, internet, clock):
    tavily = serve_service(internet, "tavily-keyless", Reply({}, 429, {"Retry-After": "14400"}))
    web = new_web(engines="tavily-keyless")
    for hours in (4, 3):
        with pytest.raises(errors.RateLimited, match=f"Wait {hours} hours"):
            await web.search(QUERY)
        clock.advance(3700)
    assert len(tavily.requests) == 1


async def test_duckduckgo_is_left_alone_after_a_challenge_though_nothing_else_answers(web, internet):
    duckduckgo = serve(internet, "duckduckgo", CHALLENGE)
    for _ in range(2):
        with pytest.raises(errors.SearchFailed, match="duckduckgo blocked"):
            await web.search(QUERY)
    assert len(duckduckgo.requests) == 1
