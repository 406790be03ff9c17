"""Engines do no I/O, so a page alone tests one."""

from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from searching.pages import CHALLENGE, HOSTS, NOTHING, QUERY, items, results_page, scrambled, urls

from quoth.net.messages import Response
from quoth.net.url import parse
from quoth.searching.engines import ENGINES
from quoth.searching.outcome import State
from quoth.searching.query import Query


def read(engine, page, query=QUERY, status=200, url=None):
    response = Response(parse(url or f"https://{HOSTS[engine]}/search"), status, {}, page.encode(), "browser")
    return ENGINES[engine]().read(response, Query(query))


def triples(reply):
    return [(hit.title, hit.url, hit.snippet) for hit in reply.hits]


@pytest.mark.parametrize("change", [str, scrambled])
@pytest.mark.parametrize("engine", HOSTS)
def test_hits_come_unwrapped_and_unharmed_whatever_the_class_names(engine, change):
    odd = ("Vec<T> and a &amp; b", "https://b.example/C++/a%20b?x=1&y=%2F+z", "A wooden Vec<T>, with a &amp; b in it.")
    found = [*items(count=4), odd]
    assert triples(read(engine, change(results_page(engine, found)))) == found


@pytest.mark.parametrize(
    "row",
    [
        '<tr><td>1.</td><td><a href="{1}">{0}</a></td></tr><tr><td></td><td>{2}</td></tr>',
        '<tr><td><a href="{1}">{0}</a><br><font>{2}</font></td></tr>',
        '<tr><td><article><header><h4><a href="{1}">{0}</a></h4></header><p>{2}</p></article></td></tr>',
    ],
)
def test_markup_never_seen_before_is_read_by_its_structure(row):
    page = f"<table>{''.join(row.format(*item) for item in items())}</table>"
    assert triples(read("duckduckgo", page)) == items()


def test_a_result_of_another_shape_keeps_its_place():
    blocks = [f'<h3><a href="{url}">{title}</a></h3><p>{text}</p>' for title, url, text in items()]
    blocks[1] = f"<img><div>{blocks[1]}</div>"
    assert triples(read("bing", "".join(f"<section>{block}</section>" for block in blocks))) == items()


@pytest.mark.parametrize("change", [str, scrambled])
def test_ads_are_dropped_by_their_link_or_their_label(change):
    ads = [
        ("Buy a beehive", link, "The best wooden beehive that money can buy.")
        for link in ("https://www.bing.com/aclick?ld=1", "https://duckduckgo.com/y.js?u3=1", "https://shop.example/")
    ]
    page = results_page("yahoo", ads + items()).replace(
        'shop.example%2F/RK=2/RS=x">', 'shop.example%2F/RK=2/"><span>Ad</span>'
    )
    assert triples(read("yahoo", change(page))) == items()


@pytest.mark.parametrize(
    ("page", "status", "state"),
    [
        (CHALLENGE, 200, State.BLOCKED),
        (CHALLENGE, 503, State.BLOCKED),
        (CHALLENGE + "<div hidden>No results</div>", 200, State.BLOCKED),
        ("", 202, State.BLOCKED),
        ("Forbidden", 403, State.BLOCKED),
        ("<h1>Before you continue</h1><button>Accept all</button>", 200, State.BLOCKED),
        ("<noscript>Please enable JavaScript.</noscript>", 200, State.BLOCKED),
        ("<h1>Too many requests</h1>", 200, State.RATE_LIMITED),
        (CHALLENGE, 429, State.RATE_LIMITED),
        (NOTHING, 200, State.EMPTY),
        ("<p>There are no results for <b>it</b></p><div id=captcha-slot></div>", 200, State.EMPTY),
        ("<p>About 120 results</p>", 200, State.NOT_UNDERSTOOD),
        ("", 200, State.NOT_UNDERSTOOD),
        ("<title>Bing</title><script>var PoWConfig = {}</script>", 200, State.BLOCKED),
        (NOTHING + "<script>var PoWConfig = {}</script>", 200, State.EMPTY),
        ("<script>window._cf_chl_opt = {}</script>", 200, State.BLOCKED),
        ("Oops", 500, State.SERVER_ERROR),
    ],
)
def test_a_page_without_hits_is_classed(page, status, state):
    assert read("brave", page, status=status).state is state


def test_a_page_is_read_in_the_charset_that_its_header_names():
    found = items(topic="蜂箱")
    body, headers = results_page("baidu", found).encode("gbk"), {"content-type": "text/html;charset=GBK"}
    response = Response(parse("https://www.baidu.com/s"), 200, headers, body, "browser")
    assert triples(ENGINES["baidu"]().read(response, Query("蜂箱"))) == found


def test_a_redirect_to_a_consent_host_is_a_block_in_any_language():
    assert read("yahoo", "<p>Din integritet</p>", url="https://consent.yahoo.com/v2/").state is State.BLOCKED


@pytest.mark.parametrize("query", ["captcha unusual traffic", "no results"])
def test_the_words_of_the_query_do_not_class_the_page(query):
    assert read("bing", scrambled(results_page("bing", items(topic=query))), query).state is State.RESULTS
    assert read("bing", f"<title>{query} - Search</title>", query).state is State.NOT_UNDERSTOOD


def test_yahoos_bot_check_is_a_block_and_no_server_error():
    assert read("yahoo", "", status=500, url="https://search.yahoo.com/_bv/v.gif").state is State.BLOCKED


@pytest.mark.parametrize("log", ['{{"fm":"as","mu":"{}"}}', "{{'fm':'as','mu':'{}'}}"])
def test_baidus_second_layout_is_read(log):
    block = '<div class="c-result" data-log="{}"><article><h3>{}</h3><div><span>{}</span></div></article></div>'
    page = "".join(block.format(escape(log.format(url)), title, text) for title, url, text in items())
    assert triples(read("baidu", page)) == items()


@pytest.mark.parametrize(
    ("start", "date"),
    [
        ("Jul 6, 2025 · ", "2025-07-06"),
        ("December 13, 2024 - ", "2024-12-13"),
        ("6 Sept 2025 — ", "2025-09-06"),
        ("20.08.2025—", "2025-08-20"),
        ("2025年3月1日 ", "2025-03-01"),
        ("01/02/2024 · ", None),
        ("Feb 30, 2025 · ", None),
        ("July 4, 1976 was when ", None),
    ],
)
def test_a_date_before_the_snippet_is_kept(start, date):
    (hit,) = read("bing", results_page("bing", [("Hives", "https://a.example/", f"{start}bees fly.")])).hits
    assert (hit.date, hit.snippet) == (date, "bees fly." if date else f"{start}bees fly.")


_PIECES = ["<div>", "</div>", "<li class=b_algo>", "<h2>", "</h2>", "<table><tr>", "<p>", "</a>", "<cite>", "\n---\n"]
_LINKS = ["https://a.example/1", "https://b.example/", "//c.example", "javascript:x", "http://[", "/ck/a?u=a1_", ""]


@given(
    st.lists(st.sampled_from([*_PIECES, *(f'<a href="{link}">' for link in _LINKS), f"the {QUERY} " * 2]), max_size=60)
)
def test_any_markup_gives_a_reply_whose_hits_are_whole(pieces):
    reply = read("bing", "".join(pieces))
    assert bool(reply.hits) == (reply.state is State.RESULTS)
    assert all(parse(url).host.endswith(".example") for url in urls(triples(reply)))
    assert not any("\n" in hit.title + hit.snippet for hit in reply.hits)
