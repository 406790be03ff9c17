"""The opt-in log of searches, as JSON Lines."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from quoth.errors import SettingsError
from quoth.searching.attempts import Attempt
from quoth.searching.query import Query
from quoth.settings import where_to_set


def log_search(path: str, query: Query, ending: str, seconds: float, attempts: Sequence[Attempt]) -> None:
    entry = {
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "query": query.text,
        "recency": query.recency,
        "sites": list(map(str, query.sites)),
        "outcome": ending,
        "ms": round(seconds * 1000),
        "engines": [
            {
                "engine": attempt.engine.name,
                "page": attempt.query.page + 1,
                "state": attempt.outcome.state,
                "detail": attempt.outcome.detail,
                "possible_decoys": bool(attempt.suspects),
                "ms": round(attempt.seconds * 1000),
                "urls": [hit.url for hit in attempt.hits],
            }
            for attempt in attempts
        ],
    }
    append(path, msgspec.json.encode(entry) + b"\n")


def append(path: str, line: bytes) -> None:
    """In one write, so that processes can share the file. Only its owner may read it."""
    path = os.path.abspath(os.path.expanduser(path))
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "ab", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(line)
    except OSError as error:
        raise SettingsError(
            f"Cannot write the file named by {where_to_set('search_log')}: {error.strerror}", "Name another file."
        ) from None
