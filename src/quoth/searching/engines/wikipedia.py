"""Wikipedia, by the MediaWiki search API: https://www.mediawiki.org/wiki/API:Search"""

import html
import re
from collections.abc import Iterator
from urllib.parse import quote

from msgspec import Struct

from quoth.net.messages import Request
from quoth.searching.engine import ApiEngine, address, make_hit
from quoth.searching.query import Query
from quoth.searching.results import Hit


class _Article(Struct):
    title: str
    snippet: str = ""
    timestamp: str | None = None


class _Found(Struct):
    search: list[_Article]


class _Body(Struct):
    query: _Found


class Wikipedia(ApiEngine[_Body]):
    name = index = "wikipedia"
    general = False
    recencies = ()
    body = _Body

    def suits(self, query: Query) -> bool:
        return super().suits(query) and query.admits(_host(query))

    def request(self, query: Query) -> Request:
        fields = {
            "action": "query",
            "list": "search",
            "srsearch": re.sub(r"(?i)\bsite:\S+", "", query.text).strip()[:300],  # its limit
            "srlimit": query.count,
            "srprop": "snippet|timestamp",
            "format": "json",
        }
        # Wikimedia asks that programs name themselves.
        return Request(address(f"https://{_host(query)}/w/api.php", fields), identity="plain")

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        for article in body.query.search:
            path = quote(article.title.replace(" ", "_"), safe="/:(),!*;@$")
            snippet = html.unescape(re.sub(r"</?span\b[^<>]*>", "", article.snippet))
            yield make_hit(article.title, f"https://{_host(query)}/wiki/{path}", snippet, article.timestamp)


def _host(query: Query) -> str:
    named = (site for site in query.sites if re.fullmatch(r"(?!www)[a-z]{2,3}\.wikipedia\.org", site))
    return next(named, f"{query.language or query.script_language or 'en'}.wikipedia.org")
