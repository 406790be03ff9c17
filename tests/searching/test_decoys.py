import pytest
from hypothesis import given
from hypothesis import strategies as st
from rig.site import Reply
from searching.pages import QUERY, after, items, results_page, serve, urls
from searching.services import serve_service

from quoth.searching.decoys import look_like_decoys, missing_words
from quoth.searching.query import Query
from quoth.searching.results import Hit

DECOYS = items("decoy.example", topic="wooden spoon")


def hits(topic):
    return [Hit(*item) for item in items(topic=topic)]


def found(results):
    return [hit.url for hit in results.hits]


@pytest.mark.parametrize(
    ("query", "topic", "missing"),
    [
        ("how to build a wooden beehive", "cheap flight to Lisbon", ["build", "wooden", "beehive"]),
        ("does caffeine affect sleep", "meaning of does", ["caffeine", "affect", "sleep"]),
        ("rust lifetimes", "game Rust", ["lifetimes"]),
        ("New York pizza -chicago filetype:pdf", "city of New York", ["pizza"]),
        ("climate change effects on coral reefs", "effects of a change of diet", ["climate", "coral", "reefs"]),
        ("python asyncio.TaskGroup", "Python language", ["asyncio.TaskGroup"]),
        ("2026年房价走势如何", "2026年日历", ["房价走势"]),
        ("人工智能就业", "人工智能简介", ["就业"]),
        ("如何养蜜蜂", "北京天气预报", ["养蜜蜂"]),
        ("東京のラーメン", "東京の観光", ["ラーメン"]),
        ("서울 부동산 전망", "서울 관광", ["부동산", "전망"]),
        ("пчёлы зимой", "пчелы", ["зимой"]),
        ("أسعار الذهب", "أسعار", ["الذهب"]),
        ("भारत मौसम", "भारत", ["मौसम"]),
        ("กรุงเทพมหานคร ร้านอาหาร", "กรุงเทพมหานคร", ["ร้านอาหาร"]),
    ],
)
def test_hits_for_a_part_of_the_query_look_like_decoys_in_any_script(query, topic, missing):
    assert look_like_decoys(hits(topic), Query(query))
    assert missing_words(hits(topic), Query(query)) == missing


@pytest.mark.parametrize(
    ("query", "topic"),
    [
        ("如何养蜜蜂", "蜜蜂养殖技术"),
        ("why does my sourdough starter smell of acetone after a week", "sourdough starter smell"),
        ("cancel TaskGroup", "cancelling a task group"),
        ("creme brulee", "Crème Brûlée"),
        ("пчёлы зимой", "зимовка пчёл и уход за ними зимой"),
        ("beehive site:a.example", "beehives"),
        ("yt", "YouTube"),
    ],
)
def test_true_hits_do_not(query, topic):
    assert not look_like_decoys(hits(topic), Query(query))


@pytest.mark.parametrize(("first", "second"), [("rust", "lifetimes"), ("人工智能", "就业")])
@pytest.mark.parametrize(("count", "is_suspect"), [(1, True), (3, True), (4, False)])
def test_a_word_that_a_few_hits_have_by_chance_does_not_clear_the_page(first, second, count, is_suspect):
    page = hits(first)[count:] + hits(f"{second} {first}")[:count]
    assert look_like_decoys(page, Query(f"{first} {second}")) == is_suspect


@given(st.text(st.sampled_from('ab Z1-_.:éİß蜂箱の한กाЖ"('), min_size=1, max_size=20))
def test_hits_that_repeat_the_query_lack_none_of_its_words(query):
    assert missing_words(hits(f" {query} "), Query(query)) == []


async def test_decoys_wait_for_a_second_engine_and_give_way_to_it(new_web, internet):
    bing = serve(internet, "bing", DECOYS)
    serve(internet, "brave", after(0.4, Reply(results_page("brave", items(count=3)))))
    results = await new_web(engines="bing,brave").search(QUERY)
    assert (found(results), results.spare, results.notes) == (urls(items(count=3)), (), ())
    assert len(bing.requests) == 1


async def test_decoys_bring_in_the_reserve(web, internet):
    serve_service(internet, "keenable", DECOYS)
    serve(internet, "duckduckgo", items("other.example", topic="wooden door"))
    serve(internet, "bing", items())
    assert found(await web.search(QUERY)) == urls(items(count=5))


async def test_with_no_second_engine_a_note_names_the_missing_words_and_nothing_is_cached(web, internet):
    serve(internet, "bing", DECOYS, items())
    assert str(await web.search(QUERY)).startswith(
        'Note: These hits may not answer the whole query: no hit has "beehive"'
    )
    assert not (await web.search(QUERY)).notes


async def test_of_two_suspect_pages_the_closer_is_shown(new_web, internet):
    serve(internet, "bing", items("decoy.example", topic="cheap flight"))
    serve(internet, "brave", items(topic="fetch API of JavaScript"))
    results = await new_web(engines="bing,brave").search("fetch in JS")
    assert (found(results), 'no hit has "JS"' in results.notes[0]) == (urls(items(count=5)), True)


async def test_hits_that_two_engines_agree_on_are_no_decoys(new_web, internet):
    serve(internet, "bing", items(topic="Kubernetes", count=4))
    serve(internet, "brave", items(topic="Kubernetes", count=4, first=1))
    results = await new_web(engines="bing,brave").search("k8s")
    assert (sorted(found(results)), results.notes) == (urls(items(count=5)), ())


async def test_one_shared_hit_does_not_clear_the_other_decoys(new_web, internet):
    serve(internet, "bing", DECOYS)
    serve(internet, "brave", [*items(count=3), DECOYS[0]])
    assert found(await new_web(engines="bing,brave").search(QUERY)) == urls([DECOYS[0], *items(count=3)])


async def test_bings_decoys_are_told_from_the_other_hits_of_a_searxng(new_web, internet, site):
    def results(found, engine):
        return [{"title": title, "url": url, "content": text, "engines": [engine]} for title, url, text in found]

    mixed = results(DECOYS, "bing") + results(items(), "google")
    site.on("/search", Reply({"results": mixed}), Reply({"results": results(DECOYS, "bing")}))
    web = new_web(searxng_url=site.url, cache=False)
    first = await web.search(QUERY)
    assert (found(first), first.notes, first.hits[0].engines) == (urls(items(count=5)), (), ("searxng",))
    assert 'no hit has "beehive"' in (await web.search(QUERY)).notes[0]
