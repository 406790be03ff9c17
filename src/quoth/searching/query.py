"""A search as the engines get it: the checked arguments, with the user's settings. Pure."""

import re
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

from quoth.document import one_line
from quoth.errors import UsageError
from quoth.net.policy import Policy
from quoth.net.url import Url
from quoth.searching.sites import Site, parse_site, site_terms, within
from quoth.settings import Settings

RECENCY_DAYS = {"day": 1, "week": 7, "month": 31, "year": 365}
MAX_RESULTS = 20
# Room for a pasted error message. Engines read only the first few dozen words.
MAX_QUERY_CHARACTERS = 1000

# Japanese has Han characters too, so its own scripts come first.
_SCRIPTS = {"ja": "[\u3040-\u30ff]", "ko": "[\uac00-\ud7a3]", "zh": "[\u4e00-\u9fff]", "ru": "[\u0410-\u044f]"}


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    """As it was given, with any `site:` terms."""
    count: int = 5
    recency: str | None = None
    sites: tuple[Site, ...] = ()
    """Hits must be in one of these, if there are any."""
    excluded_sites: tuple[Site, ...] = ()
    policy: Policy = field(default_factory=Policy)
    safe_search: str = "moderate"
    region: str | None = None
    language: str | None = None
    page: int = 0

    @property
    def words(self) -> str:
        """The text without its `site:` terms."""
        return site_terms(self.text).words

    @property
    def wanted(self) -> int:
        """How many hits to ask a service for: some to spare, and more where a path will rule many out."""
        return MAX_RESULTS if any(site.path for site in self.sites) else min(MAX_RESULTS, max(10, 2 * self.count))

    @property
    def scope(self) -> tuple[Site, ...]:
        """Where engines are told to look."""
        return self.sites or tuple(
            Site(pattern.name) for pattern in self.policy.allowed_domains.patterns if pattern.name
        )

    @property
    def domains(self) -> list[str]:
        """The scope, for an engine that knows no paths."""
        return list(dict.fromkeys(site.domain for site in self.scope))

    @property
    def excluded_domains(self) -> list[str]:
        """Those that are ruled out as a whole."""
        whole = [site.domain for site in self.excluded_sites if not site.path and not site.is_top_level]
        return whole + [pattern.name for pattern in self.policy.blocked_domains.patterns if pattern.name]

    @property
    def since(self) -> date | None:
        """The first day that `recency` takes in."""
        return datetime.now(UTC).date() - timedelta(RECENCY_DAYS[self.recency]) if self.recency else None

    @property
    def script_language(self) -> str | None:
        """The language that the text's script shows."""
        if self.text.isascii():
            return None
        return next((language for language, letters in _SCRIPTS.items() if re.search(letters, self.text)), None)

    @property
    def filters(self) -> tuple[str, ...]:
        applied = {
            "site": self.sites or self.excluded_sites,
            "recency": self.recency,
            "the user's allowed_domains": self.policy.allowed_domains,
            "the user's blocked_domains": self.policy.blocked_domains,
        }
        return tuple(name for name, value in applied.items() if value)

    def is_in_scope(self, url: Url) -> bool:
        is_included = not self.scope or any(site.covers(url) for site in self.scope)
        return is_included and not any(site.covers(url) for site in self.excluded_sites)

    def admits(self, url: Url) -> bool:
        return self.policy.allows_domain(url.host) and self.is_in_scope(url)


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
    words, sites, excluded = site_terms(text)
    if (site := str(site or "").strip()).startswith("-"):
        excluded += (parse_site(site[1:]),)
    elif site:
        sites = (parse_site(site),)
    if not words and not sites:
        raise UsageError("query only excludes sites", "Add the words to search for.")
    if len(sites) == 1 and not any(
        within(pattern.name, sites[0].domain) for pattern in policy.allowed_domains.patterns
    ):
        policy.check_domain(sites[0].domain)
    region, language = (code and code.lower() for code in (settings.region, settings.language))
    return Query(text, count, recency, sites, excluded, policy, settings.safe_search, region, language)


def _checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise UsageError("query must be text", "Pass the words to search for.")
    if len(text) > MAX_QUERY_CHARACTERS:
        raise UsageError(f"query is longer than {MAX_QUERY_CHARACTERS:,} characters", "Pass its few telling words.")
    if not (line := one_line(text, MAX_QUERY_CHARACTERS)):
        raise UsageError("query is empty", "Pass the words to search for.")
    return line
