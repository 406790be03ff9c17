"""The user's own SearXNG: https://docs.searxng.org/dev/search_api.html"""

import base64
import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from msgspec import Struct

from quoth.errors import InvalidURL, SettingsError
from quoth.net.address import is_plainly_private
from quoth.net.messages import Request, Response
from quoth.net.url import parse
from quoth.searching.engine import Role, url_with
from quoth.searching.hits import make_hit
from quoth.searching.outcome import Outcome, State
from quoth.searching.protocols.api import ApiEngine
from quoth.searching.query import Query
from quoth.searching.results import Hit
from quoth.settings import where_to_set

# By status: the cause, and what the user must do.
_REFUSALS = {
    401: ("wants a user name and password", "put them in {setting}"),
    403: ("refuses format=json", "add json to search.formats in its settings.yml"),
    404: ("has no search at that address", "correct {setting}"),
}


class _Result(Struct, rename="camel"):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    published_date: str | None = None
    engines: list[str] | None = None
    engine: str | None = None


class _Body(Struct):
    results: list[_Result]
    unresponsive_engines: list[object] = []


class Searxng(ApiEngine[_Body]):
    name = index = "searxng"
    role = Role.CONFIGURED
    setting = "searxng_url"
    private = True
    pages = 3
    body = _Body

    def __init__(self, credential: str = "") -> None:
        """The address may lack its scheme, hold a user name and password, or be that of a search."""
        super().__init__(credential)
        scheme, _, address = credential.rpartition("://")
        login, _, location = address.partition("?")[0].rpartition("@")
        try:
            url = parse(f"{scheme or 'http'}://{location}")
        except InvalidURL:
            raise SettingsError(
                f"{where_to_set('searxng_url')} is no http or https address", "Write it as http://host:port."
            ) from None
        if not scheme and url.port in (80, 443) and "." in url.host and not is_plainly_private(url.host):
            url = parse(f"https://{location}")
        self._endpoint = re.sub(r"(/search)?/*$", "", url.href, count=1) + "/search"
        self._headers = {"Accept": "application/json"}
        if login:
            self._headers["Authorization"] = f"Basic {base64.b64encode(unquote(login).encode()).decode()}"
        self.policy = self.policy.granting([url.authority])

    def request(self, query: Query) -> Request:
        fields = {
            "q": self.text(query),
            "format": "json",
            "time_range": query.recency,
            "safesearch": {"off": "0", "moderate": "1", "strict": "2"}[query.safe_search],
            "language": query.language and "-".join(filter(None, (query.language, (query.region or "").upper()))),
            "pageno": query.page + 1,
        }
        return Request(url_with(self._endpoint, fields), self._headers, identity="plain")

    def response_failure(self, response: Response) -> Outcome | None:
        if known := _REFUSALS.get(response.status):
            return Outcome(State.REFUSED, cause=known[0], fix=known[1].format(setting=where_to_set("searxng_url")))
        return None

    def outcome(self, body: _Body, query: Query) -> Outcome:
        # Nearly every instance has some engine down, so that does not make an empty reply a failure.
        if body.unresponsive_engines and not body.results:
            return Outcome(State.EMPTY, cause="found nothing while some of its own engines were blocked or down")
        return super().outcome(body, query)

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        """Each names the engines that gave it, so that the decoys of one are told from the hits of the others."""
        for result in body.results:
            hit = make_hit(result.title, result.url, result.content, result.published_date)
            yield hit and replace(hit, engines=tuple(result.engines or filter(None, [result.engine])))
