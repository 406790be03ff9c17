"""Baidu, for Chinese. It has two layouts: `#content_left .result` and `.c-result`."""

import re
import time
from typing import TYPE_CHECKING

from quoth.net.messages import Request
from quoth.searching.engine import DAY, MINUTE, Role, url_with
from quoth.searching.pages.selectors import Selectors, href
from quoth.searching.protocols.page import PageEngine
from quoth.searching.query import RECENCY_DAYS, Query
from quoth.store import Budget

if TYPE_CHECKING:
    from turbohtml import Element

# `data-log` is JSON, but at times in single quotes.
_LOGGED_TARGET = re.compile(r"""(["'])mu\1\s*:\s*\1(http.*?)\1""")


def _target(element: "Element") -> str:
    """Its links are opaque redirects, but a result names its target."""
    if result := element.closest("[mu^=http]"):
        return result.attr("mu") or ""
    result = element.closest(".c-result[data-log], [data-log*=mu]")
    logged = _LOGGED_TARGET.search(result.attr("data-log") or "") if result else None
    return logged[2].replace("\\/", "/") if logged else href(element)


class Baidu(PageEngine):
    name = index = "baidu"
    role = Role.SCRAPED
    budget = Budget(40, 10 * MINUTE)
    language = "zh"
    pages = 3
    site_syntax = "domain"
    selectors = Selectors(
        headline="#content_left .result h3, .c-result h3",
        block=".result, .c-result",
        snippet="[data-module=abstract], .c-abstract, [class*=summary-gap], [class*=content-right]",
        ads="[data-tuiguang], .ec_wise_ad",
        no_results=".content_none .nors",
        link=_target,
    )

    def request(self, query: Query) -> Request:
        now = int(time.time())
        fields = {
            "wd": self.text(query),
            "ie": "utf-8",
            "gpc": query.recency and f"stf={now - RECENCY_DAYS[query.recency] * DAY},{now}|stftype=1",
            "pn": query.page * 10,
        }
        return Request(url_with("https://www.baidu.com/s", fields))
