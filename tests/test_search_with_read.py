import pytest
from rig.site import PROSE, Reply, page

from quoth.errors import UsageError

ANSWER = "Oxalic acid is dribbled over the cluster in late December, when the colony has no brood."
FILLER = "</p><p>".join(
    f"Remark {number}: clover, lime and heather yield in different weather." for number in range(300)
)


@pytest.fixture
def pages(internet):
    site = internet.site("a.example")
    site.serve("*", page(FILLER))
    return site


@pytest.fixture
def search(new_web, internet):
    def search(urls, **options):
        hits = [{"title": f"Hit {n}", "url": url, "content": f"Oxalic acid {n}. {PROSE}"} for n, url in enumerate(urls)]
        internet.site("searx.example").serve("/search", {"results": hits})
        web = new_web(searxng_url="https://searx.example", allow_private=True)
        return web.search("oxalic acid clover", **options)

    return search


async def test_the_best_passages_of_all_pages_share_one_budget_without_repeats(search, pages):
    for path in ("/1", "/2"):
        pages.serve(path, page(f"{FILLER}</p><p>{ANSWER}"))
    results = await search([f"https://a.example/{n}" for n in range(20)], read=3, max_results=20)
    assert str(results).count(ANSWER) == 1
    assert ANSWER in results.hits[1].passages
    assert len(str(results)) <= 8000
    assert len(pages.requests) == 3


async def test_a_failing_slow_or_private_page_is_named_keeps_its_snippet_and_is_replaced(search, pages, site):
    urls = [
        pages.serve("/gone", status=404),
        pages.on("/slow", lambda request: request.wait_for_hangup() and None),
        site.serve("/"),
        *(
            pages.on(f"/{n}", Reply(page(f"{PROSE} Oxalic acid {n} works in {month}.")))
            for n, month in enumerate("ABC")
        ),
    ]
    results = await search(urls, read=3, max_results=3)
    assert [hit.url for hit in results.hits] == urls
    for hit, cause in zip(results.hits, ("404", "too slow", "private address"), strict=False):
        assert cause in hit.note
        assert hit.snippet in str(results)
    assert results.hits[3].passages
    assert site.connections == 0


async def test_long_urls_do_not_break_the_budget(search, pages):
    results = await search([f"https://a.example/{number}/{'long' * 470}" for number in range(5)], read=5)
    assert (len(str(results)) <= 8000, "did not fit" in str(results), bool(results.hits[0].passages)) == (True,) * 3


@pytest.mark.parametrize("read", [-1, 6, "two"])
async def test_a_wrong_count_is_refused(web, read):
    with pytest.raises(UsageError, match="read must be"):
        await web.search("bees", read=read)


async def test_no_results_are_refused_with_read_too(search, pages):
    with pytest.raises(UsageError, match="max_results"):
        await search([pages.url], read=1, max_results=0)
