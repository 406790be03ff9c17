"""The Brave Search API: https://api-dashboard.search.brave.com/api-reference/web/search/get"""

import html
import re
from collections.abc import Iterator

from msgspec import Struct, json

from quoth.net.messages import Request, Response
from quoth.searching.engine import Role, url_with
from quoth.searching.hits import make_hit
from quoth.searching.outcome import Outcome
from quoth.searching.protocols.api import ApiEngine
from quoth.searching.query import Query
from quoth.searching.results import Hit

_LANGUAGES = {"zh": "zh-hans", "ja": "jp", "pt": "pt-br", "no": "nb"}


class _Result(Struct):
    url: str | None = None
    title: str = ""
    description: str | None = None
    page_age: str | None = None


class _Web(Struct):
    results: list[_Result]


class _Body(Struct):
    web: _Web | None = None  # absent when nothing was found


class _Error(Struct):
    code: str


class _ErrorBody(Struct):
    error: _Error


class BraveApi(ApiEngine[_Body]):
    name = "brave-api"
    index = "brave"
    role = Role.CONFIGURED
    setting = "brave_api_key"
    max_characters, max_words = 600, 75
    body = _Body

    def request(self, query: Query) -> Request:
        fields = {
            "q": self.text(query),
            "count": 20,  # the most, for the same price
            "result_filter": "web",
            "freshness": query.recency and f"p{query.recency[0]}",
            "safesearch": query.safe_search,
            "country": query.region and query.region.upper(),
            "search_lang": query.language and _LANGUAGES.get(query.language, query.language),
        }
        headers = {"Accept": "application/json", "X-Subscription-Token": self.credential}
        return Request(url_with("https://api.search.brave.com/res/v1/web/search", fields), headers, identity="plain")

    def response_failure(self, response: Response) -> Outcome | None:
        # The code decides: 422 also stands for a wrong parameter, and its message repeats the query.
        code = _error_code(response)
        if response.status in (401, 403) or code == "SUBSCRIPTION_TOKEN_INVALID":
            return self.bad_key()
        if code == "OPTION_NOT_IN_PLAN":
            return self.bad_key("says the key's plan does not include web search")
        return self.spent_quota() if response.status == 402 or code.startswith(("QUOTA_LIM", "USAGE_LIM")) else None

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        for result in body.web.results if body.web else ():
            yield make_hit(_plain(result.title), result.url, _plain(result.description or ""), result.page_age)


def _error_code(response: Response) -> str:
    try:
        return "" if response.ok else json.decode(response.body, type=_ErrorBody).error.code
    except ValueError:
        return ""


def _plain(text: str) -> str:
    return html.unescape(re.sub("</?strong>", "", text))
