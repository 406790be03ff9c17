"""DuckDuckGo's page without scripts. It takes a later page asked for without its token as a sign of a bot."""

import re
from dataclasses import replace

from quoth.net.messages import Request
from quoth.searching.engine import MINUTE, Role, url_with
from quoth.searching.markets import language_in
from quoth.searching.pages.selectors import Selectors
from quoth.searching.protocols.page import PageEngine
from quoth.searching.query import Query
from quoth.store import Budget

# Its own codes for some regions.
_REGIONS = {"gb": "uk-en", "hk": "hk-tzh", "tw": "tw-tzh", "jp": "jp-jp", "kr": "kr-kr", "sa": "xa-ar"}
# Unless it is quoted, a word such as !important sends the search to another site.
_BANG = re.compile(r"(?<!\S)![^\s\"]+(?!\S)")


class DuckDuckGo(PageEngine):
    name = "duckduckgo"
    index = "bing"
    role = Role.SCRAPED
    budget = Budget(10, 10 * MINUTE)  # about 22 get the address blocked for half an hour
    blocks_browser = True
    max_characters = 499
    selectors = Selectors(
        headline="a.result__a, [data-testid=result-title-a]",
        block=".result, article",
        snippet=".result__snippet, [data-result=snippet]",
        ads=".result--ad, [data-testid=ad]",
        no_results=".no-results, .result--no-result",
    )

    def request(self, query: Query) -> Request:
        fields = {
            "q": self.text(replace(query, text=_BANG.sub(r'"\g<0>"', query.text))),
            "df": query.recency and query.recency[0],
            "kp": {"strict": "1", "off": "-2"}.get(query.safe_search),
            "kl": query.region and _REGIONS.get(query.region, f"{query.region}-{language_in(query.region)}"),
        }
        return Request(url_with("https://html.duckduckgo.com/html/", fields))
