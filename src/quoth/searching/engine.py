"""What an engine is: query → request, and response → outcome. It does no I/O of its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import ClassVar, Self
from urllib.parse import urlencode

from quoth.net.messages import Request, Response
from quoth.net.policy import Policy
from quoth.net.url import Url, parse
from quoth.searching.outcome import Outcome
from quoth.searching.query import MAX_QUERY_CHARACTERS, RECENCY_DAYS, Query
from quoth.searching.sites import Site
from quoth.settings import Settings
from quoth.store import Budget

MINUTE, HOUR, DAY = 60, 3600, 86_400
# More `site:` terms than these crowd the words out of what an engine reads.
MAX_SITE_TERMS = 8


class Role(Enum):
    """An engine's place in the default line-up."""

    CONFIGURED = auto()
    """Has the user's key or address, and is asked first and alone."""
    HOSTED = auto()
    """A service that is offered to programs with no key. One is asked in each search, in rotation."""
    SCRAPED = auto()
    """A page of results that is meant for browsers. One is asked beside the hosted service, in rotation."""
    RESERVE = auto()
    """Asked when the others have brought nothing."""
    OPT_IN = auto()
    """Asked only if the user lists it."""


class Engine(ABC):
    name: ClassVar[str]
    index: ClassVar[str]
    """Engines that draw on one index share one vote."""
    role: ClassVar[Role]
    is_hosted: ClassVar[bool] = False
    """A service with no key. These are slower than result pages, and a search waits for one at a time."""
    budget: Budget | None = None
    """None where the user's own plan or server sets the limit."""
    blocks_browser: ClassVar[bool] = False
    """Whether its block also hits the user's browser. It is then never asked unless the request can be counted."""
    recencies: ClassVar[Iterable[str]] = tuple(RECENCY_DAYS)
    pages: ClassVar[int] = 1
    """How many pages of results may be asked for."""
    max_characters: ClassVar[int] = 2 * MAX_QUERY_CHARACTERS
    max_words: ClassVar[int] = MAX_QUERY_CHARACTERS
    site_syntax: ClassVar[str | None] = "path"
    """What it takes after `site:` in a query: a "path", a "domain" alone, or None if it has no such operator."""
    general: ClassVar[bool] = True
    """Whether it covers the whole web."""
    language: ClassVar[str | None] = None
    """For queries in any other language it is a reserve."""
    setting: ClassVar[str | None] = None
    """The setting that holds its key or address."""
    private: ClassVar[bool] = False
    """The user's own, so that its queries go nowhere else."""
    personal_use_only: ClassVar[bool] = False
    """By its terms. A server for others asks it only if it is listed."""
    kept_cookies: ClassVar[tuple[str, ...]] = ()
    """The names of the cookies that it sets and wants back in the next search."""

    def __init__(self, credential: str = "") -> None:
        self.credential = credential
        self.policy = Policy()
        """Where its requests may go."""

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        # An env file may leave its quotes on a key.
        return cls((getattr(settings, cls.setting) or "").strip("\"'") if cls.setting else "")

    @property
    def paid(self) -> bool:
        return bool(self.setting) and not self.private

    def supports(self, query: Query) -> bool:
        """An engine that cannot honour a filter sits the search out."""
        return query.recency is None or query.recency in self.recencies

    @abstractmethod
    def request(self, query: Query) -> Request: ...

    @abstractmethod
    def read(self, response: Response, query: Query) -> Outcome: ...

    def cookies(self, query: Query) -> Mapping[str, str]:
        """The options that travel as cookies."""
        return {}

    def text(self, query: Query) -> str:
        """What to search for: as many of the words as the engine takes, and its `site:` terms."""
        words, terms = self.words(query), self._site_terms(query)
        text = " ".join(filter(None, (words, terms)))
        if sorted(text.split()) == sorted(query.text.split()):
            return query.text
        return text or " ".join(map(str, query.scope))[: self.max_characters]

    def words(self, query: Query) -> str:
        """The query's words, cut to the engine's limits."""
        terms = self._site_terms(query)
        room = self.max_characters - len(terms) - bool(terms)
        words = " ".join(query.words.split()[: self.max_words - len(terms.split())])
        if len(words) <= room:
            return words
        whole_words = words[: room + 1].rpartition(" ")[0]
        return whole_words if len(whole_words) > room // 2 else words[:room]

    def _site_terms(self, query: Query) -> str:
        """Hits are filtered in any case, so terms that do not fit may be left out."""
        if self.site_syntax is None:
            return ""
        included, excluded = query.scope, query.excluded_sites
        if self.site_syntax == "domain":
            included, excluded = tuple(map(Site, query.domains)), ()
        either = " OR ".join(f"site:{site}" for site in included) if len(included) <= MAX_SITE_TERMS else ""
        terms = [f"({either})" if " " in either else either, *(f"-site:{site}" for site in excluded[:MAX_SITE_TERMS])]
        text = " ".join(filter(None, terms))
        return text if len(text) <= self.max_characters // 2 else ""


def url_with(base: str, fields: Mapping[str, object]) -> Url:
    """Without the fields that are None, empty or zero."""
    return parse(f"{base}?{urlencode(present(fields))}")


def present(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}
