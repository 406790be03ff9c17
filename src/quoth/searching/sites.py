"""The `site` parameter, and `site:` terms in a query. Pure."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

from quoth.errors import InvalidURL, UsageError
from quoth.net.url import Url, parse_typed, shown

_TERM = re.compile(r"""(?<![^\s(])(?P<negation>-|NOT )?(?i:site):["']?(?P<site>[^\s)"']+)["']?""")
# Where terms stood, with the operators and brackets that joined them.
_GAP = r"\0(?:\s*(?:(?:OR|AND|\|)\s*)?\0)*"
_GAPS = re.compile(rf"(?:\b(?:OR|AND)\s+)?(?:\(\s*{_GAP}\s*\)|{_GAP})(?:\s+(?:OR|AND)\b)?")


@dataclass(frozen=True, slots=True)
class Site:
    """A domain with its subdomains, or only what lies under a path there."""

    domain: str
    path: str = ""

    def __str__(self) -> str:
        return self.domain + self.path

    @property
    def is_top_level(self) -> bool:
        return "." not in self.domain

    def covers(self, url: Url) -> bool:
        # Whole segments only: /3 is not /3.12. Case is ignored, as GitHub and many other servers do.
        path, prefix = (f"{unquote(path).lower()}/" for path in (url.path, self.path))
        return within(url.host, self.domain) and path.startswith(prefix)


class SiteTerms(NamedTuple):
    words: str
    """The text without its `site:` terms."""
    included: tuple[Site, ...]
    excluded: tuple[Site, ...]


def within(host: str, domain: str) -> bool:
    return host == domain or host.endswith(f".{domain}")


def parse_site(text: str) -> Site:
    """From a domain or a URL as people type them. A top-level domain is written with its dot: `.edu`."""
    typed = re.sub(r"(?i)^site:\s*", "", text).removeprefix("*")
    with suppress(InvalidURL):
        url = parse_typed(typed.removeprefix("."))
        if "." in url.host or typed.startswith("."):
            bare = url.host.removeprefix("www.")
            return Site(bare if "." in bare else url.host, re.sub(r"[^/]*\*.*", "", url.path).rstrip("/"))
    raise UsageError(f'site "{shown(text)}" is no domain', "Pass one such as docs.python.org, or leave it out.")


def site_terms(text: str) -> SiteTerms:
    """Models often write `site:` into the query, and mean it as much. A term that names no site stays a word."""
    included: list[Site] = []
    excluded: list[Site] = []

    def take(term: re.Match[str]) -> str:
        name = term["site"].rstrip(",;")
        with suppress(UsageError):
            (excluded if term["negation"] else included).append(parse_site(f".{name}" if name.isalpha() else name))
            return "\0"
        return term[0]

    words = " ".join(_GAPS.sub(" ", _TERM.sub(take, text)).split())
    return SiteTerms(words, tuple(dict.fromkeys(included)), tuple(dict.fromkeys(excluded)))
