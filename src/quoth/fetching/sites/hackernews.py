"""Hacker News threads, nested. The search API that the site itself links to gives a whole thread in one reply."""

import textwrap
from urllib.parse import parse_qs

import msgspec

from quoth.conversion.html import fragment
from quoth.document import Block, Document, join, one_line
from quoth.fetching.context import FetchContext
from quoth.fetching.sites.posts import body, heading, line
from quoth.net.url import Url

# Deeper replies stay at this indentation, which costs characters on every line.
MAX_INDENT = 12


class Item(msgspec.Struct):
    id: int
    author: str | None = None
    created_at: str | None = None
    title: str | None = None
    url: str | None = None
    text: str | None = None
    points: int | None = None
    children: "list[Item]" = []


async def fetch(context: FetchContext, url: Url) -> Document | None:
    number = parse_qs(url.query).get("id", [""])[0]
    if url.path != "/item" or not (number.isascii() and number.isdigit()):
        return None
    item = await context.ask_json(f"https://hn.algolia.com/api/v1/items/{number}", Item)
    title = one_line(item.title or f"Comment by {item.author}")
    blocks = [heading(title, level=1)]
    if item.url or item.points is not None:
        blocks.append(line(item.url, item.points is not None and f"{item.points} points"))
    blocks += body(fragment(item.text or "", url.href), under=1)
    pending = [(child, 0) for child in reversed(item.children)]
    while pending:
        comment, depth = pending.pop()
        if comment.text or comment.children:
            blocks.append(_comment(comment, depth, url))
        pending += [(child, depth + 1) for child in reversed(comment.children)]
    author, date = one_line(item.author or ""), one_line((item.created_at or "")[:10])
    return Document(tuple(blocks), url.href, title, author or None, date or None, "Hacker News", "thread")


def _comment(comment: Item, depth: int, url: Url) -> Block:
    indent = "  " * min(depth, MAX_INDENT)
    blocks = body(fragment(comment.text or "(deleted)", url.href))
    text = textwrap.indent(join(blocks), f"{indent}  ")
    text = f"\n{text}" if blocks and blocks[0].kind != "text" else f" {text.lstrip()}"
    author = one_line(comment.author or "unknown")
    return Block("text", f"{indent}- **{author}**:{text}", "\n" if depth else "\n\n", anchors=(str(comment.id),))
