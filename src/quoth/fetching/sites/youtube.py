"""A YouTube video, from the player's data in its page: title, description, chapters and transcript.

YouTube often keeps captions for its own player, which proves itself with a token. Other clients get round that by
posing as the Android app. quoth borrows nobody's identity, and says instead that the transcript is missing.
"""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec

from quoth.conversion.feed_items import as_html
from quoth.conversion.html import fragment
from quoth.document import Block, Document, one_line, visible
from quoth.errors import Blocked, QuothError
from quoth.fetching.sites.api import FILE_SECONDS, SiteApi, not_understood, successful
from quoth.fetching.sites.posts import Thread, body, day, heading, line
from quoth.fetching.sites.xml_replies import root_of, text_of
from quoth.net.messages import Response

# A paragraph ends with the first sentence after so many seconds. Automatic captions may have no sentences.
PARAGRAPH_SECONDS, LONGEST_PARAGRAPH_SECONDS = 20, 35
MIN_CHAPTERS = 3  # YouTube's own rule, as is that the first begins at 0:00

_TIME = r"(?:\d{1,2}:)?\d{1,3}:\d\d"
_CHAPTER = re.compile(rf"\W*({_TIME})[\s)\]:|–—-]*(\S.*)|(\S.*?)[\s(\[:|–—-]+({_TIME})\W*")
_PLAYER_DATA = re.compile(r"ytInitialPlayerResponse\s*=\s*(?=\{)")
_STYLE_TAG = re.compile(r"</?(?:[biu]|font)\b[^<>]*>")


class Details(msgspec.Struct, rename="camel"):
    title: str
    author: str = ""
    short_description: str = ""
    length_seconds: str = ""


class Track(msgspec.Struct, rename="camel"):
    base_url: str
    language_code: str = ""
    kind: str = ""
    """`asr` if it was made by speech recognition."""


class AudioTrack(msgspec.Struct, rename="camel"):
    default_caption_track_index: int | None = None


class TrackList(msgspec.Struct, rename="camel"):
    caption_tracks: list[Track] = []
    audio_tracks: list[AudioTrack] = []
    default_audio_track_index: int = 0


class Playability(msgspec.Struct):
    status: str = ""
    reason: str = ""


class Microformat(msgspec.Struct, rename="camel"):
    publish_date: str = ""


class Player(msgspec.Struct, rename="camel"):
    playability_status: Playability = msgspec.field(default_factory=Playability)
    video_details: Details | None = None
    captions: dict[str, TrackList] = {}
    microformat: dict[str, Microformat] = {}


class Cue(NamedTuple):
    second: float
    text: str


async def fetch(api: SiteApi, video: str) -> Document:
    address = f"https://www.youtube.com/watch?v={video}"
    player = _player(successful(await api.send(address, seconds=FILE_SECONDS, identity=None)))
    reason = one_line(player.playability_status.reason, 100).rstrip(".")
    if not (details := player.video_details):
        raise Blocked(f"YouTube did not give the video ({reason or 'no reason given'})", "Use another source.")
    cues: list[Cue] = []
    if track := _spoken_track(next(iter(player.captions.values()), TrackList())):
        try:
            cues, notes = await _cues(api, track), []
        except QuothError as error:
            notes = [f"The transcript is missing. {error}"]
    else:
        notes = [f"There is no transcript: {reason or 'the video has no captions'}."]
    title, author = one_line(details.title), one_line(details.author)
    length = details.length_seconds.isdecimal() and f"length {_clock(int(details.length_seconds[:9]))}"
    thread = Thread(heading(title, level=1), line("Video", author, length))
    if description := fragment(as_html(details.short_description), api.url.href):
        thread.add(heading("Description"), *body(description))
    if track and cues:
        made = track.kind == "asr" and "by speech recognition, which mishears some words"
        thread.add(heading("Transcript"), line(f"Language: {track.language_code}", made))
        _add_transcript(thread, cues, _chapters(details.short_description))
    date = next((day(facts.publish_date) for facts in player.microformat.values()), None)
    return Document(thread.blocks(), api.url.href, title, author or None, date, "YouTube", "video", tuple(notes))


def _player(page: Response) -> Player:
    text = page.body.decode(errors="replace")
    if found := _PLAYER_DATA.search(text):
        with suppress(ValueError, RecursionError):
            return msgspec.convert(json.JSONDecoder().raw_decode(text, found.end())[0], Player)
    raise not_understood(page)


def _spoken_track(listed: TrackList) -> Track | None:
    """In the language that is spoken, and written by a person if there is such a one."""
    tracks = listed.caption_tracks
    audio = listed.audio_tracks[listed.default_audio_track_index :][:1]
    default = next(
        (tracks[index:][:1] for each in audio if (index := each.default_caption_track_index) is not None), []
    )
    heard = [track for track in tracks if track.kind == "asr"]
    # A dubbed video has recognised speech in several languages.
    spoken = next(iter((heard if len(heard) == 1 else default) or heard or tracks), None)
    if spoken is None:
        return None
    language = spoken.language_code.partition("-")[0]
    written = (track for track in tracks if not track.kind and track.language_code.partition("-")[0] == language)
    return next(written, spoken)


async def _cues(api: SiteApi, track: Track) -> list[Cue]:
    response = await api.get(track.base_url)
    if not response.body.strip():
        raise Blocked("YouTube gives this video's captions only to its own player", "Ask the user to paste them.")
    root = root_of(response, "transcript", "timedtext")
    try:
        cues = [
            Cue(float(cue.get("start") or int(cue.get("t", "0")) / 1000), text)
            for cue in root.iter("text", "p")
            # The text is HTML, escaped once more as XML.
            if (text := visible(" ".join(html.unescape(_STYLE_TAG.sub("", text_of(cue))).split())))
        ]
    except ValueError:
        cues = []
    if not cues:
        raise not_understood(response)
    return cues


def _chapters(description: str) -> list[Cue]:
    chapters: list[Cue] = []
    for found in filter(None, (_CHAPTER.fullmatch(text.strip()[:200]) for text in description.splitlines())):
        second = sum(int(part) * 60**place for place, part in enumerate(reversed((found[1] or found[4]).split(":"))))
        if second > chapters[-1].second if chapters else second == 0:
            chapters.append(Cue(second, found[2] or found[3]))
    return chapters if len(chapters) >= MIN_CHAPTERS else []


def _add_transcript(thread: Thread, cues: list[Cue], chapters: list[Cue]) -> None:
    if not chapters:
        thread.add(*_paragraphs(cues))
    for chapter, end in zip(chapters, [*(later.second for later in chapters[1:]), float("inf")], strict=False):
        with thread.unit(label=heading(f"{_clock(chapter.second)} {chapter.text}", level=3), kind="entry"):
            thread.add(*_paragraphs([cue for cue in cues if chapter.second <= cue.second < end]))


def _paragraphs(cues: list[Cue]) -> Iterator[Block]:
    start = 0
    for end, cue in enumerate(cues, 1):
        limit = PARAGRAPH_SECONDS if cue.text.endswith(tuple(".!?。！？")) else LONGEST_PARAGRAPH_SECONDS
        if end == len(cues) or cues[end].second - cues[start].second >= limit:
            yield Block("text", f"[{_clock(cues[start].second)}] {' '.join(each.text for each in cues[start:end])}")
            start = end


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"
