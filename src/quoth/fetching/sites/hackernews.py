"""Hacker News threads, nested and in the site's order.

Algolia's API gives a whole thread in one reply, but unranked. The site's own API ranks one item's replies at a time.
"""

import asyncio

import msgspec

from quoth.conversion.html import fragment
from quoth.document import Document, one_line
from quoth.errors import QuothError
from quoth.fetching.sites.api import SiteApi
from quoth.fetching.sites.posts import Thread, body, day, heading, line

# About a second's worth at the default `host_rate`.
MAX_RANKINGS = 20


class Item(msgspec.Struct):
    id: int
    author: str | None = None
    created_at: str | None = None
    title: str | None = None
    url: str | None = None
    text: str | None = None
    points: int | None = None
    children: "list[Item]" = []


class Ranking(msgspec.Struct):
    kids: list[int] = []
    descendants: int = 0


async def fetch(api: SiteApi, number: str) -> Document:
    url = api.url.href
    story = await api.get_json(f"https://hn.algolia.com/api/v1/items/{number}", Item)
    notes = await _rank(api, story)
    title = one_line(story.title or f"Comment by {story.author}")
    author, date = one_line(story.author or ""), day(story.created_at)
    thread = Thread(heading(title, level=1))
    with thread.unit(author, date):
        if story.url or story.points is not None:
            thread.add(line(story.url, story.points is not None and f"{story.points} points"))
        thread.add(*body(fragment(story.text or "", url), under=1))
    for comment, depth in _comments(story):
        if comment.text or comment.children:
            text = fragment(comment.text or "(deleted)", url)
            thread.add_comment(comment.author or "", day(comment.created_at), text, depth=depth, anchor=str(comment.id))
    return Document(thread.blocks(), url, title, author or None, date, "Hacker News", "thread", notes)


def _comments(story: Item) -> list[tuple[Item, int]]:
    """Each with its depth, in the order of reading."""
    found = []
    pending = [(child, 0) for child in reversed(story.children)]
    while pending:
        found.append(pending.pop())
        pending += [(child, found[-1][1] + 1) for child in reversed(found[-1][0].children)]
    return found


async def _rank(api: SiteApi, story: Item) -> tuple[str, ...]:
    """Sorts the top comments, then the replies that are read first. Returns notes on what it could not do."""
    ranking = await _sort_replies(api, story)
    comments = [comment for comment, _ in _comments(story)]
    if ranking is None:
        return ("The comments are not in the site's order, which could not be read.",) if len(comments) > 1 else ()
    forks = [comment for comment in comments if len(comment.children) > 1]
    rankings = await asyncio.gather(*(_sort_replies(api, fork) for fork in forks[: MAX_RANKINGS - 1]))
    notes = []
    if sum(each is not None for each in rankings) < len(forks):
        notes.append("The top-level comments are in the site's order, but not all the replies to them are.")
    if ranking.descendants > len(comments):
        notes.append(f"Only {len(comments)} of the {ranking.descendants} comments could be read; the newest come late.")
    return tuple(notes)


async def _sort_replies(api: SiteApi, item: Item) -> Ranking | None:
    try:
        ranking = await api.get_json(f"https://hacker-news.firebaseio.com/v0/item/{item.id}.json", Ranking)
    except QuothError:
        return None
    places = {kid: place for place, kid in enumerate(ranking.kids)}
    item.children.sort(key=lambda child: places.get(child.id, len(places)))
    return ranking
