"""A document as it was at one moment, and how long that may stand in for the live one (RFC 9111). Pure."""

import re
import time
from collections.abc import Mapping
from typing import Literal

import msgspec

from quoth import __version__
from quoth.document import Document
from quoth.net.retries import http_date

Purpose = Literal[
    "open",  # the page as it is now
    "select",  # a query or a section
    "continue",  # a later part, whose offsets hold only for the text that gave them
    "fresh",
]

MAX_FRESH_SECONDS = 3600
DEFAULT_FRESH_SECONDS = 900
# A query or a section so soon after the page is part of the same reading.
SELECT_SECONDS = 120
CONTINUE_SECONDS = 6 * 3600
NEVER_STALE = ("no-cache", "must-revalidate", "proxy-revalidate")  # RFC 9111, 4.2.4
RELEASE = __version__


class Snapshot(msgspec.Struct, frozen=True, omit_defaults=True):
    document: Document
    taken: float
    lifetime: float = 0
    hosts: tuple[str, ...] = ()
    """Every host on the way, so that the domain policy holds for a cached copy too."""
    validators: dict[str, str] = {}
    shareable: bool = False
    """Whether it may leave this process's memory."""
    section: str = ""
    """The fragment that a redirect led to."""
    changed: bool = False
    """Whether it replaced a copy with other text, whose offsets a reader may still hold."""
    source: bytes = b""
    """The whole file, if other parts of it can be converted."""
    content_type: str | None = None
    part: str | None = None
    """The part of `source` that `document` holds, or "" for all. Store version 1 does not say."""
    origin: tuple[str, ...] | None = None
    """The notes that hold for every part, such as that the copy is an archived one."""
    release: str = ""
    """The version of quoth that converted it. 0.1.0 does not say."""
    volatile: bool = False
    """Whether it may change at any moment, so that past its lifetime only `start` may read on in it."""
    must_revalidate: bool = False
    """Whether the site forbids a stale copy in place of its own error."""

    @property
    def age(self) -> float:
        return time.time() - self.taken

    @property
    def is_of_this_release(self) -> bool:
        return self.release == RELEASE

    def serves(self, purpose: Purpose) -> bool:
        if purpose == "fresh" or not self.is_of_this_release:
            return False
        grace = {"select": 0 if self.volatile else SELECT_SECONDS, "continue": CONTINUE_SECONDS}.get(purpose, 0)
        return 0 <= self.age < max(self.lifetime, grace)


def purpose_of(*, fresh: bool, start: int, selective: bool) -> Purpose:
    if fresh:
        return "fresh"
    if start:
        return "continue"
    return "select" if selective else "open"


def directives(headers: Mapping[str, str]) -> dict[str, str]:
    return dict(re.findall(r'([\w-]+)(?:\s*=\s*"?([^",]*))?', headers.get("cache-control", "").lower()))


def lifetime(headers: Mapping[str, str], *, private: bool) -> float:
    """How many seconds a response stays fresh."""
    control = directives(headers)
    if "no-store" in control or "no-cache" in control or headers.get("vary") == "*":
        return 0
    if "max-age" in control:
        seconds = _seconds(control["max-age"]) - _seconds(headers.get("age", ""))
    elif "expires" in headers:
        seconds = (http_date(headers["expires"]) or 0) - (http_date(headers.get("date", "")) or time.time())
    else:
        # A development server is fetched again because its code was just changed.
        seconds = 0 if private or "no-cache" in headers.get("pragma", "").lower() else DEFAULT_FRESH_SECONDS
    return max(0, min(seconds, MAX_FRESH_SECONDS))


def validators(headers: Mapping[str, str]) -> dict[str, str]:
    """The headers that ask whether this response has changed."""
    asks = {"If-None-Match": headers.get("etag"), "If-Modified-Since": headers.get("last-modified")}
    return {name: value for name, value in asks.items() if value and value.isascii()}


def describe_age(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size:.0f} {unit}"
    return f"{seconds:.0f} s"


def _seconds(text: str) -> float:
    return float(text) if text.strip().isdecimal() else 0
