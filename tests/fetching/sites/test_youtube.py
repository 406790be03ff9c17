import json

import pytest
from rig.site import PROSE

VIDEO = "abcdefghijk"
CAPTIONS = "https://www.youtube.com/api/timedtext?lang={}"


@pytest.fixture
def youtube(internet):
    site = internet.site("www.youtube.com", "youtu.be")
    site.serve("*")
    said = {250: "The queen&amp;#39;s mark is &lt;i>green&lt;/i>."}
    cues = "".join(f'<text start="{at}">{said.get(at, "We lift a frame.")}</text>' for at in range(0, 4000, 10))
    site.serve("/api/timedtext", f"<transcript>{cues}</transcript>", content_type="text/xml")
    return site


def player(*tracks, description=""):
    listed = [{"baseUrl": CAPTIONS.format(code + kind), "languageCode": code, "kind": kind} for code, kind in tracks]
    details = {"title": "A hive in May", "author": "Hives", "shortDescription": description, "lengthSeconds": "4000"}
    return watch_page(videoDetails=details, captions={"playerCaptionsTracklistRenderer": {"captionTracks": listed}})


def watch_page(**data):
    return f"<title>YouTube</title><p>{PROSE}</p><script>var ytInitialPlayerResponse = {json.dumps(data)};go()</script>"


@pytest.mark.parametrize(
    "url", [f"youtu.be/{VIDEO}?t=3", f"m.youtube.com/watch?a=1&v={VIDEO}", f"youtube.com/shorts/{VIDEO}"]
)
async def test_a_query_finds_the_moment_in_the_spoken_language(web, youtube, url):
    youtube.serve("/watch", player(("de", ""), ("en", "asr"), ("en-GB", "")))
    assert "[4:00] We lift a frame. The queen's mark is green." in (await web.fetch(url, query="queen mark")).text
    assert (youtube.requests[0].params, youtube.requests[0].body) == ({"v": VIDEO}, b"")
    assert youtube.requests[1].params == {"lang": "en-GB"}


async def test_chapters_are_units_of_the_transcript(web, youtube):
    description = "Our bees.\n0:00 Smoke\n(4:10) - The queen\nClosing up 1:01:00"
    youtube.serve("/watch", player(("en", "asr"), description=description))
    document = (await web.fetch(f"youtu.be/{VIDEO}")).document
    labels = [document.blocks[unit.start].text for unit in document.units if unit.kind == "entry"]
    assert labels == ["### 0:00 Smoke", "### 4:10 The queen", "### 1:01:00 Closing up"]
    assert "### 4:10 The queen\n\n[4:10] The queen's" in document.markdown
    assert document.markdown.count("We lift a frame.") == 399
    assert "speech recognition" in document.markdown


async def test_a_missing_transcript_is_said(web, youtube):
    youtube.serve("/watch", player())
    assert "no captions" in str(await web.fetch(f"youtu.be/{VIDEO}"))
    youtube.serve("/watch", player(("en", "")))
    youtube.serve("/api/timedtext", "")
    assert "only to its own player" in str(await web.fetch(f"youtu.be/{VIDEO}", fresh=True))
    youtube.serve("/watch", watch_page(playabilityStatus={"status": "LOGIN_REQUIRED", "reason": "Sign in"}))
    result = await web.fetch(f"youtu.be/{VIDEO}", fresh=True)
    assert PROSE in result.text
    assert "(Sign in), so this is the ordinary page, which may lack the transcript" in str(result)
