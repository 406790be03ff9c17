"""Google through SerpAPI: https://serpapi.com/search-api. The key travels in the URL."""

from collections.abc import Iterator

from msgspec import Struct

from quoth.net.messages import Request, Response
from quoth.searching.engine import Role, url_with
from quoth.searching.hits import make_hit
from quoth.searching.outcome import Outcome, State
from quoth.searching.protocols.api import ApiEngine
from quoth.searching.query import Query
from quoth.searching.results import Hit


class _Result(Struct):
    link: str | None = None
    title: str | None = None
    snippet: str | None = None
    date: str | None = None


class _Body(Struct):
    organic_results: list[_Result] = []
    error: str = ""


class SerpApi(ApiEngine[_Body]):
    name = "serpapi"
    index = "google"
    role = Role.CONFIGURED
    setting = "serpapi_api_key"
    body = _Body

    def request(self, query: Query) -> Request:
        fields = {
            "engine": "google",
            "q": self.text(query),
            "tbs": query.recency and f"qdr:{query.recency[0]}",
            "safe": {"strict": "active", "off": "off"}.get(query.safe_search),
            "gl": query.region,
            "hl": "zh-cn" if query.language == "zh" else query.language,
            "api_key": self.credential,
        }
        return Request(url_with("https://serpapi.com/search.json", fields), identity="plain")

    def response_failure(self, response: Response) -> Outcome | None:
        if response.status in (401, 403):
            return self.bad_key()
        return self.spent_quota() if response.status == 429 and b"run out of" in response.body else None

    def outcome(self, body: _Body, query: Query) -> Outcome:
        # It reports an empty result as an error too, with the status 200.
        if body.error and "returned any results" not in body.error:
            return Outcome(State.NOT_UNDERSTOOD, cause="reported an error in place of results", wait=0)
        return super().outcome(body, query)

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        return (make_hit(result.title, result.link, result.snippet, result.date) for result in body.organic_results)
