"""The Brave Search API: https://api-dashboard.search.brave.com/api-reference/web/search/get"""

import html
import re
from collections.abc import Iterator

from msgspec import Struct

from quoth.net.messages import Request, Response
from quoth.searching.engine import ApiEngine, address, make_hit
from quoth.searching.query import Query
from quoth.searching.reply import Reply
from quoth.searching.results import Hit

_LANGUAGES = {"zh": "zh-hans", "ja": "jp", "pt": "pt-br", "no": "nb"}


class _Result(Struct):
    url: str
    title: str = ""
    description: str | None = None
    page_age: str | None = None


class _Web(Struct):
    results: list[_Result]


class _Body(Struct):
    web: _Web | None = None  # absent when nothing was found


class BraveApi(ApiEngine[_Body]):
    name = "brave-api"
    index = "brave"
    setting = "brave_api_key"
    body = _Body

    def request(self, query: Query) -> Request:
        fields = {
            "q": query.scoped,
            "count": 20,  # the most, for the same price
            "result_filter": "web",
            "freshness": query.recency and f"p{query.recency[0]}",
            "safesearch": query.safe_search,
            "country": query.region and query.region.upper(),
            "search_lang": query.language and _LANGUAGES.get(query.language, query.language),
        }
        headers = {"Accept": "application/json", "X-Subscription-Token": self.credential}
        return Request(address("https://api.search.brave.com/res/v1/web/search", fields), headers, identity="plain")

    def complaint(self, response: Response) -> Reply | None:
        # 422 also stands for a wrong parameter, and 429 for too many calls in a second.
        if response.status in (401, 403) or (response.status == 422 and b"token" in response.body.lower()):
            return self.bad_key()
        if response.status == 402 or (response.status == 429 and re.search(b"QUOTA_LIM|USAGE_LIM", response.body)):
            return self.spent_quota()
        return None

    def hits(self, body: _Body, query: Query) -> Iterator[Hit | None]:
        for result in body.web.results if body.web else ():
            yield make_hit(_plain(result.title), result.url, _plain(result.description or ""), result.page_age)


def _plain(text: str) -> str:
    return html.unescape(re.sub("</?strong>", "", text))
