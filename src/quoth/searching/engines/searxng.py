"""The user's own SearXNG: https://docs.searxng.org/dev/search_api.html"""

import base64
import re
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec import Struct

from quoth.errors import InvalidURL, SettingsError
from quoth.net.address import is_plainly_private
from quoth.net.messages import Request, Response
from quoth.net.url import parse
from quoth.searching.engine import ApiEngine, address, make_hit
from quoth.searching.query import Query
from quoth.searching.reply import Reply, State
from quoth.searching.results import Hit


class _Result(Struct, rename="camel"):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    published_date: str | None = None


class _Body(Struct):
    results: list[_Result]
    unresponsive_engines: list[object] = []


class Searxng(ApiEngine[_Body]):
    name = index = "searxng"
    setting = "searxng_url"
    private = True
    pages = 3
    body = _Body

    def __init__(self, credential: str = "") -> None:
        """The address may lack its scheme, hold a user name and password, or be that of a search."""
        super().__init__(credential)
        scheme, _, rest = credential.rpartition("://")
        login, _, location = rest.partition("?")[0].rpartition("@")
        try:
            url = parse(f"{scheme or 'http'}://{location}")
        except InvalidURL:
            raise SettingsError("SEARXNG_URL is no http or https address", "Write it as http://host:port.") from None
        if not scheme and url.port in (80, 443) and "." in url.host and not is_plainly_private(url.host):
            url = parse(f"https://{location}")
        self._endpoint = re.sub(r"(/search)?/*$", "", url.href, count=1) + "/search"
        self._headers = {"Accept": "application/json"}
        if login:
            self._headers["Authorization"] = f"Basic {base64.b64encode(unquote(login).encode()).decode()}"
        self.policy = self.policy.granting([url.authority])

    def request(self, query: Query) -> Request:
        fields = {
            "q": query.scoped,
            "format": "json",
            "time_range": query.recency,
            "safesearch": {"off": "0", "moderate": "1", "strict": "2"}[query.safe_search],
            "language": query.language and "-".join(filter(None, (query.language, (query.region or "").upper()))),
            "pageno": query.page + 1,
        }
        return Request(address(self._endpoint, fields), self._headers, identity="plain")

    def complaint(self, response: Response) -> Reply | None:
        detail = {
            401: "wants a user name and password; the user must put them in SEARXNG_URL",
            403: "refuses format=json; the user must add json to search.formats in its settings.yml",
            404: "has no search at that address; the user must correct SEARXNG_URL",
        }.get(response.status)
        return Reply(State.REFUSED, detail=detail) if detail else None

    def excuse(self, body: _Body) -> Reply | None:
        if body.results or not body.unresponsive_engines:
            return None
        return Reply(State.BLOCKED, detail="found nothing while some of its own engines are blocked or down", rest=0)

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        return (make_hit(result.title, result.url, result.content, result.published_date) for result in body.results)
