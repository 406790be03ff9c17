"""What an engine is: query → request, and response → reply. It does no I/O of its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar
from urllib.parse import urlencode

import msgspec

from quoth.document import one_line
from quoth.net.messages import Request, Response
from quoth.net.policy import Policy
from quoth.net.retries import retry_after
from quoth.net.url import Url, parse
from quoth.searching.dates import parse_date, split_date
from quoth.searching.links import destination
from quoth.searching.query import RECENCY_DAYS, Query
from quoth.searching.reply import Reply, State
from quoth.searching.results import Hit

if TYPE_CHECKING:
    from turbohtml import Element

Body = TypeVar("Body")

# Some APIs send a whole page as the snippet.
MAX_TITLE, MAX_SNIPPET = 200, 500


class Engine(ABC):
    name: ClassVar[str]
    index: ClassVar[str]
    """Engines that draw on one index share one vote."""
    recencies: ClassVar[Iterable[str]] = tuple(RECENCY_DAYS)
    pages: ClassVar[int] = 1
    """How many pages of results may be asked for."""
    general: ClassVar[bool] = True
    """Whether it covers the whole web."""
    language: ClassVar[str | None] = None
    """For queries in any other language it is a last resort."""
    opt_in: ClassVar[bool] = False
    """Used only if the user lists it, and then as a last resort."""
    setting: ClassVar[str | None] = None
    """The setting that holds its key or address."""
    private: ClassVar[bool] = False
    """The user's own, so that its queries go nowhere else."""

    def __init__(self, credential: str = "") -> None:
        self.credential = credential
        self.policy = Policy()
        """Where its requests may go."""

    @property
    def paid(self) -> bool:
        return bool(self.setting) and not self.private

    def suits(self, query: Query) -> bool:
        return query.recency is None or query.recency in self.recencies

    @abstractmethod
    def request(self, query: Query) -> Request: ...

    @abstractmethod
    def read(self, response: Response, query: Query) -> Reply: ...


class PageEngine(Engine):
    """Answers with a web page, which these CSS selectors describe."""

    headline: ClassVar[str]
    """The title of each result, in or around its link."""
    block: ClassVar[str]
    """The nearest such ancestor of a headline is the whole result."""
    snippet: ClassVar[str]
    ads: ClassVar[str | None] = None
    nothing: ClassVar[str | None] = None
    """Found only on a page that says there are no results."""

    def link(self, anchor: "Element") -> str:
        return anchor.attr("href") or ""

    def read(self, response: Response, query: Query) -> Reply:
        from quoth.searching.pages.reader import read_page

        return read_page(self, response, query)


class ApiEngine(Engine, Generic[Body]):
    """Answers with JSON."""

    body: type[Body]

    @abstractmethod
    def hits(self, body: Body, query: Query) -> Iterable[Hit | None]: ...

    def complaint(self, response: Response) -> Reply | None:
        """What a response means, where that is more than its status says."""
        return None

    def excuse(self, body: Body) -> Reply | None:
        """The failure that a well-formed body reports."""
        return None

    def read(self, response: Response, query: Query) -> Reply:
        if failure := self.complaint(response) or failure_of(response):
            return failure
        try:
            body = msgspec.json.decode(response.body, type=self.body)
        except ValueError:
            from quoth.searching.pages.reader import read_wall

            return read_wall(response, query)
        hits = tuple(filter(None, self.hits(body, query)))
        return self.excuse(body) or Reply(State.RESULTS if hits else State.EMPTY, hits)

    def bad_key(self) -> Reply:
        return Reply(State.REFUSED, detail=f"rejected the API key; the user must correct {str(self.setting).upper()}")

    def spent_quota(self) -> Reply:
        return Reply(
            State.REFUSED, detail=f"says the quota of {str(self.setting).upper()} is spent; the user can raise it"
        )


def failure_of(response: Response) -> Reply | None:
    status = response.status
    if status == 429:
        return Reply(State.RATE_LIMITED, detail="is limiting the rate of searches", rest=retry_after(response))
    if status in (202, 401, 403, 418, 451) or "cf-mitigated" in response.headers:
        return Reply(State.BLOCKED, detail=f"turned the search away (HTTP {status})")
    if status >= 500:
        return Reply(State.SERVER_ERROR, detail=f"has a fault (HTTP {status})", rest=retry_after(response))
    if status in (400, 413, 414, 422):  # about this query, so the next may do well
        return Reply(State.NOT_UNDERSTOOD, detail=f"did not accept the query or its options (HTTP {status})", rest=0)
    return None if response.ok else Reply(State.NOT_UNDERSTOOD, detail=f"answered with HTTP {status}")


def form(fields: Mapping[str, object]) -> str:
    """Without the fields that are None, empty or zero."""
    return urlencode({name: value for name, value in fields.items() if value})


def address(base: str, fields: Mapping[str, object]) -> Url:
    return parse(f"{base}?{form(fields)}")


def make_hit(title: str | None, link: str | None, snippet: str | None, date: str | None = None) -> Hit | None:
    """From plain text. Each field becomes one line, so that none can forge a result."""
    if not (url := destination(link or "")):
        return None
    leading_date, snippet = split_date(one_line(snippet or "", MAX_SNIPPET))
    return Hit(one_line(title or "", MAX_TITLE) or url, url, snippet, parse_date(date or "") or leading_date)
