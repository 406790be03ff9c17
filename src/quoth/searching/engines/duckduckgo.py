"""DuckDuckGo's page without scripts. It takes a later page asked for without its token as a sign of a bot."""

from quoth.net.messages import Request
from quoth.net.url import parse
from quoth.searching.engine import PageEngine, form
from quoth.searching.query import Query

_HEADERS = {"Content-Type": "application/x-www-form-urlencoded", "Referer": "https://html.duckduckgo.com/"}
# It knows a region only together with a language, and has codes of its own for some.
_REGIONS = {
    "gb": "uk-en",
    "br": "br-pt",
    "cn": "cn-zh",
    "cz": "cz-cs",
    "dk": "dk-da",
    "gr": "gr-el",
    "il": "il-he",
    "se": "se-sv",
    "ua": "ua-uk",
    **{code: f"{code}-en" for code in ("us", "uk", "au", "ca", "ie", "in", "nz", "ph", "sg", "za")},
    **{code: f"{code}-es" for code in ("ar", "cl", "co", "mx", "pe")},
    **{code: f"{code}-de" for code in ("at", "ch")},
    **{code: f"{code}-tzh" for code in ("hk", "tw")},
    "be": "be-nl",
}


class DuckDuckGo(PageEngine):
    name = "duckduckgo"
    index = "bing"
    headline = "a.result__a, [data-testid=result-title-a]"
    block = ".result, article"
    snippet = ".result__snippet, [data-result=snippet]"
    ads = ".result--ad, [data-testid=ad]"
    nothing = ".no-results, .result--no-result"

    def request(self, query: Query) -> Request:
        fields = {
            "q": query.scoped,
            "df": query.recency and query.recency[0],
            "kp": {"strict": "1", "off": "-2"}.get(query.safe_search),
            "kl": query.region and _REGIONS.get(query.region, f"{query.region}-{query.region}"),
        }
        return Request(parse("https://html.duckduckgo.com/html/"), _HEADERS, form(fields).encode())
