"""Bing. It often serves decoys, and its later pages need JavaScript. In China it redirects to cn.bing.com."""

import time

from quoth.net.messages import Request
from quoth.searching.engine import DAY, MINUTE, Role, url_with
from quoth.searching.markets import market_of
from quoth.searching.pages.selectors import Selectors
from quoth.searching.protocols.page import PageEngine
from quoth.searching.query import RECENCY_DAYS, Query
from quoth.store import Budget


class Bing(PageEngine):
    name = index = "bing"
    role = Role.RESERVE
    budget = Budget(100, 10 * MINUTE)  # on some networks it is the only engine
    selectors = Selectors(
        headline="li.b_algo h2:has(a), li.b_algo a > h2",
        block="li.b_algo",
        snippet="p[class*=b_lineclamp], .b_caption p",
        ads=".b_ad",
        no_results="#b_results > .b_no",
    )

    def request(self, query: Query) -> Request:
        language, region = market_of(query)
        fields = {
            "q": self.text(query),
            "filters": query.recency and f'ex1:"{_period(query.recency)}"',
            "adlt": query.safe_search,
            "cc": query.region,
            "mkt": f"{language}-{region.upper()}",
            "setlang": language,
        }
        return Request(url_with("https://www.bing.com/search", fields))


def _period(recency: str) -> str:
    today = int(time.time() // DAY)
    return {"day": "ez1", "week": "ez2", "month": "ez3"}.get(recency, f"ez5_{today - RECENCY_DAYS[recency]}_{today}")
