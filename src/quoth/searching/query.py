"""A search as the engines get it: the checked arguments, with the user's settings. Pure."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from quoth.document import one_line
from quoth.errors import InvalidURL, UsageError
from quoth.net.policy import Policy
from quoth.net.url import parse_typed, shown
from quoth.settings import Settings

RECENCY_DAYS = {"day": 1, "week": 7, "month": 31, "year": 365}
MAX_RESULTS = 20
# Room for a pasted error message. Engines read only the first few dozen words.
MAX_QUERY_CHARACTERS = 1000
# More `site:` terms than these crowd the words out of what an engine reads.
MAX_SITE_TERMS = 8

_SITE_TERM = re.compile(r"(?<![^\s(])site:([^\s)]+)", re.IGNORECASE)
# Japanese has Han characters too, so its own scripts come first.
_SCRIPTS = {"ja": "[\u3040-\u30ff]", "ko": "[\uac00-\ud7a3]", "zh": "[\u4e00-\u9fff]", "ru": "[\u0410-\u044f]"}


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    count: int = 5
    recency: str | None = None
    sites: tuple[str, ...] = ()
    """Hits must be in one of these domains, if there are any."""
    policy: Policy = field(default_factory=Policy)
    safe_search: str = "moderate"
    region: str | None = None
    language: str | None = None
    page: int = 0

    @property
    def domains(self) -> tuple[str, ...]:
        """Where engines are told to look."""
        return self.sites or tuple(entry.name for entry in self.policy.allowed_domains.entries if entry.name)

    @property
    def scoped(self) -> str:
        """The text, with `site:` terms for the domains."""
        if not 0 < len(self.domains) <= MAX_SITE_TERMS or self.sites == _sites_in(self.text) != ():
            return self.text
        terms = " OR ".join(f"site:{domain}" for domain in self.domains)
        return f"{self.text} ({terms})" if len(self.domains) > 1 else f"{self.text} {terms}"

    @property
    def script_language(self) -> str | None:
        """The language that the text's script gives away."""
        if self.text.isascii():
            return None
        return next((language for language, letters in _SCRIPTS.items() if re.search(letters, self.text)), None)

    @property
    def filters(self) -> tuple[str, ...]:
        applied = {
            "site": self.sites,
            "recency": self.recency,
            "the user's allowed_domains": self.policy.allowed_domains,
            "the user's blocked_domains": self.policy.blocked_domains,
        }
        return tuple(name for name, value in applied.items() if value)

    def admits(self, host: str) -> bool:
        return self.policy.allows_domain(host) and (not self.sites or any(within(host, site) for site in self.sites))


def within(host: str, domain: str) -> bool:
    return host == domain or host.endswith(f".{domain}")


def make_query(
    text: str, max_results: int | None, recency: str | None, site: str | None, settings: Settings, policy: Policy
) -> Query:
    text = _checked_text(text)
    count = settings.max_results if max_results is None else max_results
    if type(count) is not int or not 1 <= count <= MAX_RESULTS:
        raise UsageError(f"max_results must be a whole number from 1 to {MAX_RESULTS}", "Correct it, or leave it out.")
    recency = str(recency or "").strip().lower() or None
    if recency and recency not in RECENCY_DAYS:
        raise UsageError(f'recency cannot be "{one_line(recency, 40)}"', f"Use one of {', '.join(RECENCY_DAYS)}.")
    site = str(site or "").strip()
    sites = (_domain(site),) if site else _sites_in(text)
    if len(sites) == 1 and not any(within(entry.name, sites[0]) for entry in policy.allowed_domains.entries):
        policy.check_domain(sites[0])
    region, language = (code and code.lower() for code in (settings.region, settings.language))
    return Query(text, count, recency, sites, policy, settings.safe_search, region, language)


def _checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise UsageError("query must be text", "Pass the words to search for.")
    if len(text) > MAX_QUERY_CHARACTERS:
        raise UsageError(f"query is longer than {MAX_QUERY_CHARACTERS:,} characters", "Pass its few telling words.")
    if not (line := one_line(text, MAX_QUERY_CHARACTERS)):
        raise UsageError("query is empty", "Pass the words to search for.")
    return line


def _domain(site: str) -> str:
    """From a domain or a URL as people type them. A top-level domain is written with its dot: `.edu`."""
    typed = re.sub(r"(?i)^site:\s*", "", site).removeprefix("*")
    with suppress(InvalidURL):
        host = parse_typed(typed.removeprefix(".")).host
        if "." in host or typed.startswith("."):
            return host
    raise UsageError(f'site "{shown(site)}" is no domain', "Pass one such as docs.python.org, or leave it out.")


def _sites_in(text: str) -> tuple[str, ...]:
    """Models often write `site:` into the query, and mean it as much."""
    try:
        return tuple(_domain(f".{term}" if term.isalpha() else term) for term in _SITE_TERM.findall(text))
    except UsageError:
        return ()
