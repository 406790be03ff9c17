"""JSON Feed, versions 1 and 1.1."""

import msgspec

from quoth.conversion import feed_items, json
from quoth.conversion.source import Source
from quoth.document import Document


class _Named(msgspec.Struct):
    name: str | None = None
    url: str | None = None


class _Item(msgspec.Struct):
    title: str | None = None
    url: str | None = None
    external_url: str | None = None
    content_html: str | None = None
    content_text: str | None = None
    summary: str | None = None
    date_published: str | None = None
    date_modified: str | None = None
    author: _Named | str | None = None
    authors: list[_Named] | None = None
    attachments: list[_Named] | None = None


class _Feed(msgspec.Struct):
    items: list[_Item]
    title: str | None = None
    description: str | None = None


def read(source: Source) -> Document:
    try:
        feed = msgspec.json.decode(source.text(), type=_Feed)
    except (msgspec.DecodeError, RecursionError):  # Cut short or out of shape, and still readable as it is.
        return json.read(source)
    return feed_items.document(
        feed.title, feed_items.as_html(feed.description or ""), map(_entry, feed.items), source.url
    )


def _entry(item: _Item) -> feed_items.FeedItem:
    authors = [*(item.authors or ())] or [item.author]
    return feed_items.FeedItem(
        item.title,
        item.url or item.external_url,
        item.date_published or item.date_modified,
        ", ".join(filter(None, (author.name if isinstance(author, _Named) else author for author in authors))),
        item.content_html or feed_items.as_html(item.content_text or item.summary or ""),
        tuple(each.url for each in item.attachments or () if each.url),
    )
