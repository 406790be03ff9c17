"""An engine's cookies, as lines of a Netscape cookie file: its options, and those kept from the last search."""

from collections.abc import Sequence

from quoth.searching.engine import DAY, Engine
from quoth.searching.query import Query
from quoth.searching.store_keys import engine_key
from quoth.store import Store

_NAME_FIELD = 5


class Cookies:
    def __init__(self, store: Store, proxy: str | None) -> None:
        self._store = store
        self._proxy = proxy

    async def load(self, engine: Engine, query: Query, host: str) -> list[bytes]:
        options = [
            f".{host}\tTRUE\t/\tTRUE\t0\t{name}\t{value}".encode() for name, value in engine.cookies(query).items()
        ]
        kept = await self._store.get(engine_key("cookies", engine, self._proxy)) if engine.kept_cookies else None
        return options + (kept or b"").splitlines()

    async def save(self, engine: Engine, lines: Sequence[bytes]) -> None:
        if names := {name.encode() for name in engine.kept_cookies}:
            kept = (line for line in lines if line.split(b"\t")[_NAME_FIELD] in names)
            await self._store.set(engine_key("cookies", engine, self._proxy), b"\n".join(kept), DAY)
