"""From an engine's link to the page's own URL, and when two URLs are one page. Pure."""

import base64
import re
from collections.abc import Hashable
from urllib.parse import unquote

from quoth.errors import InvalidURL
from quoth.fragments import is_route
from quoth.links import untracked
from quoth.net.url import Url, parse

# One engine may pass on another's links, as Yahoo does Bing's.
MAX_WRAPPINGS = 4

_BING = r"(?:\w+\.)?bing\.com/"
_DUCKDUCKGO = r"(?:\w+\.)?duckduckgo\.com/"
_GOOGLE = r"(?:www\.)?google(?:\.\w{2,3}){1,2}/"
_BAIDU = r"(?:www\.|m\.)?baidu\.com/"
_YANDEX = r"yandex(?:\.\w{2,3}){1,2}/"
_WRAPPERS = (
    re.compile(_BING + r"ck/a\?(?:.*&)?u=a1(?P<base64>[\w-]+)"),
    re.compile(_DUCKDUCKGO + r"l/?\?(?:.*&)?uddg=(?P<quoted>[^&]+)"),
    re.compile(_GOOGLE + r"url\?(?:.*&)?(?:q|url)=(?P<quoted>http[^&]+)"),
    re.compile(r"(?:\w+\.)*search\.yahoo\.com/(?:.*?/)?RU=(?P<quoted>.+?)(?:/R[KS]=|\?$)"),
)
_ADS = (
    _BING + r"(?:aclick|aclk|alink)",
    _DUCKDUCKGO + r"y\.js",
    _GOOGLE + r"(?:aclk|pagead/)",
    _BAIDU + r"(?:baidu|adrc)\.php",
    r"(?:yabs|an)\." + _YANDEX,
    _YANDEX + r"an/count",
    r"search\.brave\.com/a/",
    r"(?:www\.googleadservices\.com|(?:ad|adclick\.g|googleads\.g)\.doubleclick\.net)/",
)
_OPAQUE = (
    _BING + r"ck/",
    _DUCKDUCKGO + r"l/",
    _GOOGLE + r"(?:url|goto)\?",
    _BAIDU + r"link\?",
    _YANDEX + r"clck/",
    r"(?:\w+\.)*search\.yahoo\.com/",
    r"nourl\.ubs\.baidu\.com/",
)
_NO_PAGE = re.compile("|".join(_ADS + _OPAQUE))


def destination(link: str, base: Url | None = None) -> str | None:
    """Where a link leads, spelled as given. None for an ad, an opaque redirect or a page of the engine itself."""
    try:
        for _ in range(MAX_WRAPPINGS):
            link = link.strip()
            url = parse(link, base)
            address = f"{url.host}{url.path}?{url.query}"
            if (inner := _unwrapped(address)) is None:
                break
            link, base = inner, None
    except (InvalidURL, ValueError):
        return None
    absolute = link.lower().startswith(("http://", "https://"))
    if _NO_PAGE.match(address) or not (absolute or link.startswith("//")):
        return None
    if not absolute or not link.isprintable() or " " in link or "\\" in link:
        link = url.href + (f"#{url.fragment}" if url.fragment else "")
    return _cleaned(link)


def page_key(address: str) -> Hashable:
    """Equal for the spellings of one page."""
    url = parse(address)
    port = None if url.port in (80, 443) else url.port
    route = url.fragment if is_route(url.fragment) else ""
    return url.host.removeprefix("www."), port, unquote(url.path).rstrip("/"), url.query, route


def _unwrapped(address: str) -> str | None:
    for wrapper in _WRAPPERS:
        if found := wrapper.match(address):
            if found.lastgroup == "base64":
                return base64.urlsafe_b64decode(found["base64"] + "==").decode()
            return unquote(found["quoted"])
    return None


def _cleaned(link: str) -> str:
    """Without tracking, and without the words that an engine has a browser scroll to."""
    address, _, fragment = untracked(link).partition("#")
    fragment = fragment.partition(":~:")[0]
    return f"{address}#{fragment}" if fragment else address
