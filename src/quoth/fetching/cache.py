"""Snapshots, kept in memory as they are, and in the store for other processes."""

import hashlib
from collections import OrderedDict

import msgspec

from quoth.fetching.snapshot import Purpose, Snapshot
from quoth.net.policy import Policy
from quoth.store import Store

# What one agent has open at a time. A document also keeps its Markdown and its index, several times its own size.
MEMORY_ENTRIES = 48
MEMORY_WEIGHT = 6_000_000
# Long after it is stale, a copy still saves a download (304), or stands in when the network is down.
STORE_SECONDS = 7 * 86_400

_decode = msgspec.msgpack.Decoder(Snapshot).decode


class Cache:
    def __init__(self, store: Store | None) -> None:
        self._store = store
        # By policy too: what one call was allowed to see, another may not be.
        self._memory: OrderedDict[tuple[str, Policy | None], tuple[Snapshot, int]] = OrderedDict()
        self._weight = 0

    def recall(self, key: str, policy: Policy | None) -> Snapshot | None:
        if (key, policy) not in self._memory:
            return None
        self._memory.move_to_end((key, policy))
        return self._memory[key, policy][0]

    def remember(self, key: str, policy: Policy | None, snapshot: Snapshot) -> None:
        document = snapshot.document
        binary = len(snapshot.source) + (len(document.image.data) if document.image else 0)
        weight = document.size + binary // 8
        self._weight += weight - self._memory.pop((key, policy), (None, 0))[1]
        self._memory[key, policy] = (snapshot, weight)
        while len(self._memory) > 1 and (self._weight > MEMORY_WEIGHT or len(self._memory) > MEMORY_ENTRIES):
            self._weight -= self._memory.popitem(last=False)[1][1]

    async def get(self, key: str, policy: Policy, purpose: Purpose) -> Snapshot | None:
        """The latest copy, fresh or not, that came by no host which the domain policy excludes."""
        known = self.recall(key, policy)
        if not self._store or (known and (known.serves(purpose) or not known.shareable)):
            return known
        try:
            stored = _decode(await self._store.get(_store_key(key)) or b"")
        except (msgspec.DecodeError, UnicodeDecodeError):
            return known
        if (known and known.taken >= stored.taken) or not all(map(policy.allows_domain, stored.hosts)):
            return known
        self.remember(key, policy, stored)
        return stored

    async def put(self, key: str, policy: Policy, snapshot: Snapshot, *, replaces: Snapshot | None = None) -> None:
        self.remember(key, policy, snapshot)
        if self._store and snapshot.shareable:
            await self._store.set(_store_key(key), msgspec.msgpack.encode(snapshot), STORE_SECONDS)
        elif self._store and replaces and replaces.shareable:
            await self._store.set(_store_key(key), b"", 0)


def _store_key(key: str) -> str:
    return f"page:{hashlib.sha256(key.encode()).hexdigest()}"
