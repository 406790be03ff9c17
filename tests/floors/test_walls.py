"""Recorded walls and replies, and the share of real pages that are taken for walls."""

import pytest
from rig.site import Reply

from benchmarks import score, walls
from quoth import errors

pytestmark = pytest.mark.skipif(not (score.DATA / "captures").exists(), reason="needs the data sets")

# Every fifth page, to be quick. `python -m benchmarks walls` judges them all.
STRIDE = 5


@pytest.fixture(scope="module")
def captures():
    return {capture["id"]: capture for capture in score.load("captures")}


@pytest.fixture
def replay(captures, internet):
    def replay(name, url=None):
        capture = captures[name]
        _, _, host, path = (url or capture["url"]).split("/", 3)
        reply = Reply(capture["body"], capture["status"], content_type=capture["content_type"])
        internet.site(host).on(f"/{path}".partition("?")[0], reply)
        return capture["url"]

    return replay


@pytest.fixture
def web(new_web, internet):
    return new_web(render=False)


@pytest.mark.parametrize(
    "name", ["anubis.html", "youtube-consent-1.html", "youtube-consent-2.html", "maps-consent.html"]
)
async def test_a_recorded_wall_is_told_rightly(web, replay, captures, name):
    with pytest.raises(getattr(errors, captures[name]["expected"])):
        await web.fetch(replay(name))


async def test_a_short_link_is_followed(web, replay, internet):
    target = internet.site("buff.ly").serve("/2uSOHDs")
    assert (await web.fetch(replay("short-link.html"))).document.url == target


async def test_a_video_has_its_transcript_or_says_that_it_has_not(web, replay, internet):
    url = replay("youtube-watch.html")
    internet.site("www.youtube.com").serve("/api/timedtext", "")
    result = await web.fetch(url)
    assert "Dave2D review" in result.text
    assert "The transcript is missing" in str(result)
    replay("youtube-captions.xml", "https://www.youtube.com/api/timedtext")
    result = await web.fetch(url, fresh=True)
    assert result.document.title.startswith("Surface Go Review")
    assert "[0:00] Hey, this is just a test this is not the original transcript just something" in result.text
    assert internet.site("www.youtube.com").requests[-1].params["lang"] == "en"


async def test_a_post_on_x_has_its_author(web, replay):
    replay("x-oembed.json", "https://publish.twitter.com/oembed")
    result = await web.fetch("x.com/pepephone/status/436461658601713664")
    assert "Pepephone rompe la baraja" in result.text
    assert (result.document.author, result.document.date) == ("Pepephone (@pepephone)", "2014-02-20")


async def test_reddits_page_gives_the_post_and_says_that_comments_are_missing(web, replay):
    result = await web.fetch(replay("reddit-thread.html"))
    assert "Warren Buffett told CNBC" in result.text
    assert "comments" in " ".join(result.document.notes)


def test_few_real_pages_are_refused_or_sent_to_a_browser():
    counts = walls.count_verdicts(STRIDE)
    assert counts["pages"] > 400
    assert counts["refused"] <= 2  # of the 5 in all the pages
    assert counts["render"] <= 2  # of 4
    assert counts["frames"] == 0
