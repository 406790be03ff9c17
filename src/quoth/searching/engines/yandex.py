"""Yandex, which answers most programs with a captcha."""

from quoth.net.messages import Request
from quoth.searching.engine import MINUTE, Role, url_with
from quoth.searching.pages.selectors import Selectors
from quoth.searching.protocols.page import PageEngine
from quoth.searching.query import Query
from quoth.store import Budget

_WITHIN = {"day": 77, "month": 2}


class Yandex(PageEngine):
    name = index = "yandex"
    role = Role.OPT_IN
    budget = Budget(10, 10 * MINUTE)
    recencies = tuple(_WITHIN)
    pages = 3
    selectors = Selectors(
        headline=".serp-item a.OrganicTitle-Link",
        block=".serp-item",
        snippet=".OrganicTextContentSpan, .OrganicText",
        ads=".serp-item:has(.AdvLabel)",
        no_results=".EmptySearchResults",
    )

    def request(self, query: Query) -> Request:
        fields = {
            "text": self.text(query),
            "within": _WITHIN.get(query.recency or ""),
            "fyandex": int(query.safe_search == "strict"),
            "lang": query.language,
            "p": query.page,
        }
        return Request(url_with("https://yandex.com/search/", fields))
