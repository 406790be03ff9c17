"""Google through SerpAPI: https://serpapi.com/search-api. The key travels in the URL."""

from collections.abc import Iterator

from msgspec import Struct

from quoth.net.messages import Request, Response
from quoth.searching.engine import ApiEngine, address, make_hit
from quoth.searching.query import Query
from quoth.searching.reply import Reply, State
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
    setting = "serpapi_api_key"
    body = _Body

    def request(self, query: Query) -> Request:
        fields = {
            "engine": "google",
            "q": query.scoped,
            "tbs": query.recency and f"qdr:{query.recency[0]}",
            "safe": {"strict": "active", "off": "off"}.get(query.safe_search),
            "gl": query.region,
            "hl": "zh-cn" if query.language == "zh" else query.language,
            "api_key": self.credential,
        }
        return Request(address("https://serpapi.com/search.json", fields), identity="plain")

    def complaint(self, response: Response) -> Reply | None:
        if response.status in (401, 403):
            return self.bad_key()
        return self.spent_quota() if response.status == 429 and b"run out of" in response.body else None

    def excuse(self, body: _Body) -> Reply | None:
        # An empty result is an error too, with the status 200.
        failed = body.error and "returned any results" not in body.error
        return Reply(State.NOT_UNDERSTOOD, detail="reported an error in place of results", rest=0) if failed else None

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        return (make_hit(result.title, result.link, result.snippet, result.date) for result in body.organic_results)
