"""A post on X, from the oEmbed service that sites use to quote one."""

import msgspec

from quoth.conversion.html import fragment
from quoth.conversion.html.page import parse_tree
from quoth.dates import first_day
from quoth.document import Document, one_line
from quoth.errors import Unreadable
from quoth.fetching.context import with_note
from quoth.fetching.sites.api import SiteApi
from quoth.fetching.sites.posts import Thread, body


class Embed(msgspec.Struct):
    html: str
    author_name: str = ""
    author_url: str = ""


async def fetch(api: SiteApi, user: str, number: str) -> Document:
    post = f"https://twitter.com/{user}/status/{number}"
    embed = await api.get_json(f"https://publish.twitter.com/oembed?url={post}&omit_script=true&lang=en", Embed)
    tree = parse_tree(embed.html)
    if (text := tree.select_one("blockquote p")) is None:
        raise Unreadable("X did not give the post's text", "Use another source.")
    handle = embed.author_url.rpartition("/")[2]
    author = one_line(f"{embed.author_name} (@{handle})" if handle else embed.author_name)
    date = next((first_day(link.text) for link in reversed(tree.select("blockquote > a"))), None)
    thread = Thread()
    with thread.unit(author, date):
        thread.add(*body(fragment(text.inner_html, post)))
    note = "This is the one post, without its replies, its pictures or any post that it quotes."
    document = Document(thread.blocks(), api.url.href, f"Post by {author}", author, date, "X", "thread", (note,))
    return with_note(document, "X may have cut this long post short.") if "…" in text.text[-60:] else document
