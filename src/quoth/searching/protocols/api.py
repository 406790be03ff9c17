"""An engine that answers with JSON."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

import msgspec

from quoth import wall_signs
from quoth.net.messages import Request, Response
from quoth.net.retries import retry_after
from quoth.net.url import parse
from quoth.searching.engine import Engine
from quoth.searching.outcome import NOT_UNDERSTOOD, Outcome, State, rate_limited, status_failure
from quoth.searching.query import Query
from quoth.searching.results import Hit
from quoth.settings import where_to_set

Body = TypeVar("Body")

# In characters. A longer text is more likely results about rate limits than a notice of one.
MAX_NOTICE = 1000


class ApiEngine(Engine, Generic[Body]):
    body: type[Body]

    @abstractmethod
    def hits(self, body: Body, query: Query) -> Iterable[Hit | None]:
        """One for each result: None if it has no usable link."""

    def response_failure(self, response: Response) -> Outcome | None:
        """What a response means, where that is more than its status says."""
        return None

    def read(self, response: Response, query: Query) -> Outcome:
        return self.response_failure(response) or status_failure(response) or self.read_body(response, query)

    def read_body(self, response: Response, query: Query) -> Outcome:
        try:
            body = msgspec.json.decode(response.body, type=self.body)
        except ValueError:
            return read_unexpected(response, query)
        return self.outcome(body, query)

    def outcome(self, body: Body, query: Query) -> Outcome:
        return outcome_of(self.hits(body, query))

    def bad_key(self, cause: str = "rejected the API key") -> Outcome:
        return Outcome(State.REFUSED, cause=cause, fix=f"correct {where_to_set(str(self.setting))}")

    def spent_quota(self) -> Outcome:
        return Outcome(State.REFUSED, cause="says that the key's quota is spent", fix="raise it")


def post_json(url: str, body: object, headers: Mapping[str, str]) -> Request:
    usual = {"Content-Type": "application/json", "Accept": "application/json"}
    return Request(parse(url), {**usual, **headers}, msgspec.json.encode(body), identity="plain")


def outcome_of(results: Iterable[Hit | None]) -> Outcome:
    if not (results := list(results)):
        return Outcome(State.EMPTY)
    if hits := tuple(filter(None, results)):
        return Outcome(State.RESULTS, hits)
    return Outcome(State.NOT_UNDERSTOOD, cause="gave results with no usable links", wait=0)


def is_limit_notice(text: str) -> bool:
    return len(text) <= MAX_NOTICE and re.search(wall_signs.RATE_LIMIT_TEXT, text) is not None


def read_unexpected(response: Response, query: Query) -> Outcome:
    """For whatever an API sent in place of its results."""
    if response.body.lstrip().startswith(b"<"):
        from quoth.searching.pages.reader import read_wall  # loads the HTML parser

        return read_wall(response, query)
    is_limit = is_limit_notice(response.body.decode(errors="replace"))
    return rate_limited(retry_after(response)) if is_limit else NOT_UNDERSTOOD
