"""Which links are pages of a site, and one address for each. Pure."""

import re
from collections.abc import Iterable

from quoth.action_links import is_action
from quoth.errors import InvalidURL
from quoth.links import Link, untracked
from quoth.net.url import Url, parse

MAX_URL_CHARS = 500
_SESSION_ID = re.compile(
    r"(?i);jsessionid=[^?#/]*|(?<=[?&])(?:\w*sess(?:ion)?_?(?:id)?|sid|cfid|cftoken|s(?==[0-9a-f]{32}))=[^&#]*&?"
)
_NO_PAGE = re.compile(
    r"(?i)\.(?:png|jpe?g|gif|svg|webp|avif|ico|css|m?js|map|woff2?|ttf|mp[34]|webm|mov|zip|t?gz|bz2|xz|zst|7z|tar|whl"
    r"|exe|msi|dmg|deb|rpm|iso|jar|epub|inv|rss|atom|rst\.txt|md\.txt)$"
)
# Relative links that lead ever deeper.
_REPEATED_STEPS = re.compile(r"((?:/[^/]+){1,3}?)\1\1(?=/|$)")
_INDEX_FILE = re.compile(r"(?i)(?:/index\.(?:html?|php|md)|/|\.md|\.html?)$")


def page_at(link: Link, home: Url) -> Url | None:
    """Where the link leads, if that is a page on `home`'s host and following it does nothing but read."""
    if len(link.url) > MAX_URL_CHARS:
        return None
    try:
        url = parse(_SESSION_ID.sub("", untracked(link.url.partition("#")[0])).rstrip("?&"), home)
        if (url.scheme, url.host, url.port) == ("http", home.host, 80) and home.port == 443:
            url = parse(home.origin_href + url.href.removeprefix(url.origin_href))
    except InvalidURL:
        return None
    is_page = url.origin == home.origin and not _NO_PAGE.search(url.path) and not _REPEATED_STEPS.search(url.path)
    return url if is_page and not is_action(Link(url.href, link.text)) else None


def key_of(url: Url) -> str:
    """The same for a folder and its index file, and for a page and its Markdown twin."""
    return _INDEX_FILE.sub("", url.path.replace(".html.md", ".html")) + (f"?{url.query}" if url.query else "")


def pattern_of(url: Url) -> str:
    """The same for pages that differ only in numbers or in their query, as those of a calendar do."""
    return re.sub(r"\d+", "0", url.path) + ("?" if url.query else "")


def folder_of(home: Url, linked: Iterable[Url]) -> str:
    """`/docs` is a folder itself if it links to `/docs/…`."""
    if any(url.path.startswith(f"{home.path}/") for url in linked):
        return f"{home.path}/"
    return home.path.rpartition("/")[0] + "/"


def parent_of(folder: str) -> str:
    return folder.rstrip("/").rpartition("/")[0] + "/"
