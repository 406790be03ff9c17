"""Baidu, for Chinese."""

import time
from typing import TYPE_CHECKING

from quoth.net.messages import Request
from quoth.searching.engine import PageEngine, address
from quoth.searching.query import RECENCY_DAYS, Query

if TYPE_CHECKING:
    from turbohtml import Element


class Baidu(PageEngine):
    name = index = "baidu"
    language = "zh"
    pages = 3
    headline = "#content_left .result h3"
    block = ".result"
    snippet = "[data-module=abstract], .c-abstract, [class*=summary-gap], [class*=content-right]"
    ads = "[data-tuiguang], .ec_wise_ad"
    nothing = ".content_none .nors"

    def request(self, query: Query) -> Request:
        now = int(time.time())
        fields = {
            "wd": query.scoped,
            "ie": "utf-8",
            "gpc": query.recency and f"stf={now - RECENCY_DAYS[query.recency] * 86_400},{now}|stftype=1",
            "pn": query.page * 10,
        }
        return Request(address("https://www.baidu.com/s", fields))

    def link(self, anchor: "Element") -> str:
        """Its links are opaque redirects, but a result names its target."""
        result = anchor.closest("[mu^=http]")
        return (result and result.attr("mu")) or super().link(anchor)
