import pytest
from hypothesis import given
from hypothesis import strategies as st
from searching.pages import QUERY, items, serve
from searching.services import serve_service

from quoth import errors
from quoth.searching.sites import site_terms

URLS = [
    "https://a.example/3",
    "https://www.a.example/3/hive",
    "https://a.example/3.12/hive",
    "https://blog.a.example/Caf%C3%A9/1",
    "https://nota.example/3/",
]


@pytest.mark.parametrize(
    ("query", "site", "kept", "sent"),
    [
        (QUERY, "www.a.example", [0, 1, 2, 3], f"{QUERY} site:a.example"),
        (QUERY, "https://A.example/3/", [0, 1], f"{QUERY} site:a.example/3"),
        (QUERY, "a.example/café/*", [3], f"{QUERY} site:a.example/caf%C3%A9"),
        (f"site:a.example/3 {QUERY}", None, [0, 1], f"site:a.example/3 {QUERY}"),
        (f"{QUERY} site:nota.example", "a.example/3.12", [2], f"{QUERY} site:a.example/3.12"),
        (f"{QUERY} -site:www.a.example", None, [4], f"{QUERY} -site:a.example"),
        (QUERY, "-a.example", [4], f"{QUERY} -site:a.example"),
        (f"{QUERY} -site:a.example/3", "a.example", [2, 3], f"{QUERY} site:a.example -site:a.example/3"),
    ],
)
async def test_a_site_is_sent_and_enforced(new_web, internet, query, site, kept, sent):
    bing = serve(internet, "bing", [(QUERY, url, QUERY) for url in URLS])
    results = await new_web(engines="bing").search(query, site=site)
    assert [hit.url for hit in results.hits] == [URLS[index] for index in kept]
    assert bing.requests[0].params["q"] == sent


async def test_an_engine_that_ignored_the_site_has_not_said_no_results(new_web, internet):
    serve(internet, "bing", items("b.example"))
    serve_service(internet, "keenable", items("b.example"))
    serve_service(internet, "you", items())
    with pytest.raises(errors.SearchFailed, match="ignored the site"):
        await new_web(engines="bing,keenable").search(QUERY, site="a.example")
    assert (await new_web(engines="bing,keenable,you").search(QUERY, site="a.example")).hits


@pytest.mark.parametrize(
    ("text", "words", "included", "excluded"),
    [
        ("bees (site:a.example OR site:b.example) hives", "bees hives", "a.example b.example", ""),
        ('SITE:"a.example" bees NOT site:b.example', "bees", "a.example", "b.example"),
        ("bees OR wasps site:edu", "bees OR wasps", "edu", ""),
        ("off-site:backup site: (x)", "off-site:backup site: (x)", "", ""),
    ],
)
def test_site_terms_are_taken_out_of_the_words(text, words, included, excluded):
    terms = site_terms(text)
    assert (terms.words, *(" ".join(map(str, sites)) for sites in terms[1:])) == (words, included, excluded)


@given(st.lists(st.sampled_from(["bee", "site:a.example", "-site:b.example/x", "(", ")", "OR", "site:", "site:["])))
def test_no_word_is_lost_with_the_terms(pieces):
    words = site_terms(" ".join(pieces)).words
    assert (words.split().count("bee"), "example" in words, "\0" in words) == (pieces.count("bee"), False, False)
