"""Bing. From mainland China it answers through a redirect to cn.bing.com."""

import time

from quoth.net.messages import Request
from quoth.searching.engine import PageEngine, address
from quoth.searching.query import RECENCY_DAYS, Query


class Bing(PageEngine):
    name = index = "bing"
    pages = 3
    headline = "li.b_algo h2:has(a), li.b_algo a > h2"
    block = "li.b_algo"
    snippet = "p[class*=b_lineclamp], .b_caption p"
    ads = ".b_ad"
    nothing = "#b_results > .b_no"

    def request(self, query: Query) -> Request:
        fields = {
            "q": query.scoped,
            "filters": query.recency and f'ex1:"{_period(query.recency)}"',
            "adlt": query.safe_search,
            "cc": query.region,
            "setlang": query.language,
            "first": query.page and query.page * 10 + 1,
        }
        return Request(address("https://www.bing.com/search", fields))


def _period(recency: str) -> str:
    today = int(time.time() // 86_400)
    return {"day": "ez1", "week": "ez2", "month": "ez3"}.get(recency, f"ez5_{today - RECENCY_DAYS[recency]}_{today}")
