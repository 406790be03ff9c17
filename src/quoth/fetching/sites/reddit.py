"""A Reddit post and its comments, from the post's feed. Reddit allows about one such request a minute."""

from lxml.etree import _Element as Element

from quoth.conversion.html import fragment
from quoth.conversion.html.page import parse_tree
from quoth.document import Block, Document, one_line
from quoth.errors import NotFound
from quoth.fetching.sites.api import SiteApi
from quoth.fetching.sites.posts import Thread, body, day, heading, line
from quoth.fetching.sites.xml_replies import root_of, text_of

MAX_COMMENTS = 500  # Reddit's own limit


async def fetch(api: SiteApi, post_id: str, comment_id: str) -> Document:
    place = f"{post_id}/_/{comment_id}" if comment_id else post_id
    address = f"https://www.reddit.com/comments/{place}/.rss?limit={MAX_COMMENTS}"
    entries = root_of(await api.get(address, {"Accept": "application/atom+xml"}), "feed").findall("{*}entry")
    if not entries:
        raise NotFound("Reddit's feed for this post is empty", "Use another source.")
    post, *comments = entries
    title = one_line(text_of(post, "{*}title"))
    thread = Thread(heading(title, level=1))
    with thread.unit(_author(post), _date(post)):
        thread.add(*_content(post, api.url.href))
    for comment in comments:
        anchor = one_line(text_of(comment, "{*}id"))
        thread.add_comment(_author(comment), _date(comment), _content(comment, api.url.href), anchor=anchor)
    note = (
        f"Reddit's feed gave {len(comments)} of the comments{' from the linked one on' if comment_id else ''}. "
        "It does not say whether there are more, what their scores are, or which answers which."
    )
    author = _author(post) or None
    return Document(thread.blocks(), api.url.href, title, author, _date(post), "Reddit", "thread", (note,))


def _author(entry: Element) -> str:
    return one_line(text_of(entry, "{*}author/{*}name")).removeprefix("/")


def _date(entry: Element) -> str | None:
    return day(text_of(entry, "{*}published") or text_of(entry, "{*}updated"))


def _content(entry: Element, url: str) -> list[Block]:
    """A post's text is followed by "submitted by", its link and a link to its comments."""
    markup = entry.findtext("{*}content") or ""
    tree = parse_tree(markup)
    links = {link.text: link.attr("href") for link in tree.select("span > a")}
    if "[comments]" not in links:
        return body(fragment(markup, url))
    text, target = tree.select_one("div.md"), links.get("[link]")
    linked = [line(f"Link: {target}")] if target and target != links["[comments]"] else []
    return linked + body(fragment(text.inner_html if text else "", url))
