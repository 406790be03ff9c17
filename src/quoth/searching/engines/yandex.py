"""Yandex."""

from quoth.net.messages import Request
from quoth.searching.engine import PageEngine, address
from quoth.searching.query import Query

_WITHIN = {"day": 77, "month": 2}


class Yandex(PageEngine):
    name = index = "yandex"
    recencies = tuple(_WITHIN)
    pages = 3
    headline = ".serp-item a.OrganicTitle-Link"
    block = ".serp-item"
    snippet = ".OrganicTextContentSpan, .OrganicText"
    ads = ".serp-item:has(.AdvLabel)"
    nothing = ".EmptySearchResults"

    def request(self, query: Query) -> Request:
        fields = {
            "text": query.scoped,
            "within": _WITHIN.get(query.recency or ""),
            "fyandex": int(query.safe_search == "strict"),
            "lang": query.language,
            "p": query.page,
        }
        return Request(address("https://yandex.com/search/", fields))
