"""What goes out and what comes back, and the state that one call keeps between its hops."""

import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

import msgspec

from quoth.net.memory import Reservation
from quoth.net.policy import Policy
from quoth.net.router import Route
from quoth.net.url import Url

Identity = Literal["browser", "plain"]


class BodyLimit(Protocol):
    @property
    def size(self) -> int:
        """The most decoded bytes to take."""

    @property
    def partial(self) -> bool:
        """Whether the start of such a body is of use without the rest."""


@dataclass(frozen=True, slots=True)
class Request:
    url: Url
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Sent to the URL's own origin only, never across a redirect to another."""
    body: bytes | None = None
    """Makes it a POST."""
    identity: Identity | None = None
    """None follows the settings, and tries the other identity after a 403."""
    attempts: int = 3
    limit: Callable[[bytes, str | None, str], BodyLimit] | None = None
    """Chooses the cap from the first bytes, the content type and the URL. It may raise to refuse the body."""


@dataclass(frozen=True, slots=True)
class Response:
    url: Url
    status: int
    headers: Mapping[str, str]
    """By lower-case name."""
    body: bytes
    identity: Identity
    cut: Literal["cap", "broken"] | None = None
    """Why the body is not whole."""

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def content_type(self) -> str | None:
        return self.headers.get("content-type")


class Hop(msgspec.Struct, frozen=True):
    url: Url
    route: Route
    cookies: frozenset[bytes]
    headers: Mapping[str, str]


class RequestChain(msgspec.Struct):
    """One chain of requests. Its cookies go when it does."""

    policy: Policy
    deadline: float
    """By `time.monotonic`. Waits are planned to fit it; the caller's `asyncio.timeout` enforces it."""
    hops: list[Hop] = []
    cookies: list[bytes] = []
    """Lines of a Netscape cookie file, as libcurl keeps them."""
    reservation: Reservation | None = None
    """The memory that its bodies count against."""
    sends_site_headers: bool = False
    """Whether the `headers` setting applies. It does to pages, and not to search engines."""
    completes_certificates: bool = True
    """False for the download of a missing certificate, which must not begin another."""
    before_request: "Callable[[Url, RequestChain], Awaitable[None]] | None" = None
    """Runs before each hop. It may wait, or raise to refuse it."""
    authenticated: bool = False
    """Whether such headers were sent, so that what came back is for this user alone."""

    @property
    def remaining(self) -> float:
        return self.deadline - time.monotonic()

    @property
    def private(self) -> bool:
        return any(hop.route.private for hop in self.hops)

    @property
    def onward_policy(self) -> Policy:
        """For wherever the last response leads: a public page never leads to a private one."""
        return self.policy.public_only() if self.hops and not self.hops[-1].route.private else self.policy
