"""The keys under which search keeps things in the store. None holds a query, a key or a password. Pure."""

import hashlib

from quoth.searching.engine import Engine


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def engine_key(kind: str, engine: Engine, proxy: str | None) -> str:
    """Another proxy or another API key starts afresh."""
    return f"{kind}:{engine.name}:{fingerprint((proxy or '').rpartition('@')[2], engine.credential)}"
