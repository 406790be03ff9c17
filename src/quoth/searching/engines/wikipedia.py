"""Wikipedia, by the MediaWiki search API: https://www.mediawiki.org/wiki/API:Search"""

import html
import re
from collections.abc import Iterator
from typing import Self
from urllib.parse import quote

from msgspec import Struct

from quoth import __version__
from quoth.net.messages import Request
from quoth.net.url import parse
from quoth.searching.engine import MINUTE, Role, url_with
from quoth.searching.hits import make_hit
from quoth.searching.protocols.api import ApiEngine
from quoth.searching.query import Query
from quoth.searching.results import Hit
from quoth.settings import Settings
from quoth.store import Budget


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
    role = Role.RESERVE
    budget = Budget(10, MINUTE)
    general = False
    recencies = ()
    max_characters = 300
    site_syntax = None
    body = _Body
    contact: str | None = None

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        engine = cls()
        if settings.contact:  # Wikimedia allows more to a program that says who runs it
            engine.contact, engine.budget = settings.contact, Budget(200, MINUTE)
        return engine

    def supports(self, query: Query) -> bool:
        return super().supports(query) and query.admits(parse(f"https://{_host(query)}/wiki/"))

    def request(self, query: Query) -> Request:
        fields = {
            "action": "query",
            "list": "search",
            "srsearch": self.text(query),
            "srlimit": query.count,
            "srprop": "snippet|timestamp",
            "format": "json",
        }
        headers = {"User-Agent": f"quoth/{__version__} ({self.contact})"} if self.contact else {}
        return Request(url_with(f"https://{_host(query)}/w/api.php", fields), headers, identity="plain")

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        for article in body.query.search:
            path = quote(article.title.replace(" ", "_"), safe="/:(),!*;@$")
            snippet = html.unescape(re.sub(r"</?span\b[^<>]*>", "", article.snippet))
            yield make_hit(article.title, f"https://{_host(query)}/wiki/{path}", snippet, article.timestamp)


def _host(query: Query) -> str:
    named = (site.domain for site in query.sites if re.fullmatch(r"[a-z]{2,3}\.wikipedia\.org", site.domain))
    return next(named, f"{query.language or query.script_language or 'en'}.wikipedia.org")
