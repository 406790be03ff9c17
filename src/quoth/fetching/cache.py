"""Snapshots, kept in memory as they are, and in the store for other processes."""

import hashlib
from collections import OrderedDict

import msgspec

from quoth.fetching.snapshot import Purpose, Snapshot
from quoth.net.memory import Reservation
from quoth.net.policy import Policy
from quoth.store import Store

# What one agent has open at a time.
MEMORY_ENTRIES = 48
MEMORY_BYTES = 48_000_000
# A document also keeps its Markdown and its index, several times its own size.
BYTES_PER_CHARACTER, BYTES_PER_BLOCK = 8, 200
# Encoding or decoding more in one go would hold up the event loop.
MAX_STORED_BLOCKS = 100_000
# Long after it is stale, a copy still saves a download (304), or stands in when the network is down.
STORE_SECONDS = 7 * 86_400

_decode = msgspec.msgpack.Decoder(Snapshot).decode


class Cache:
    def __init__(self, store: Store | None, hosts_with_login: frozenset[str] = frozenset()) -> None:
        """What the store has from `hosts_with_login` is what a stranger saw, so it is not used."""
        self._hosts_with_login = hosts_with_login
        self._store = store
        # By policy too: what one call was allowed to see, another may not be.
        self._memory: OrderedDict[tuple[str, Policy | None], tuple[Snapshot, int]] = OrderedDict()
        self._size = 0

    def get_from_memory(self, key: str, policy: Policy | None) -> Snapshot | None:
        if (key, policy) not in self._memory:
            return None
        self._memory.move_to_end((key, policy))
        return self._memory[key, policy][0]

    def put_in_memory(self, key: str, policy: Policy | None, snapshot: Snapshot) -> None:
        document = snapshot.document
        binary = len(snapshot.source) + (len(document.image.data) if document.image else 0)
        size = BYTES_PER_CHARACTER * document.size + BYTES_PER_BLOCK * len(document.blocks) + binary
        self._size += size - self._memory.pop((key, policy), (None, 0))[1]
        self._memory[key, policy] = (snapshot, size)
        while len(self._memory) > 1 and (self._size > MEMORY_BYTES or len(self._memory) > MEMORY_ENTRIES):
            self._size -= self._memory.popitem(last=False)[1][1]

    async def get(self, key: str, policy: Policy, purpose: Purpose, reservation: Reservation) -> Snapshot | None:
        """The latest copy, fresh or not, that came by no host which the domain policy excludes."""
        known = self.get_from_memory(key, policy)
        if not self._store or (known and (known.serves(purpose) or not known.shareable)):
            return known
        while not reservation.try_cover(size := len(value := await self._store.get(_store_key(key)) or b"")):
            del value
            await reservation.cover(size)
        try:
            stored = _decode(value)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return known
        is_usable = _is_allowed(stored, policy) and self._hosts_with_login.isdisjoint(stored.hosts)
        if (known and known.taken >= stored.taken) or not is_usable:
            return known
        self.put_in_memory(key, policy, stored)
        return stored

    async def put(self, key: str, policy: Policy, snapshot: Snapshot, *, replaces: Snapshot | None = None) -> None:
        self.put_in_memory(key, policy, snapshot)
        if self._store and snapshot.shareable and len(snapshot.document.blocks) <= MAX_STORED_BLOCKS:
            await self._store.set(_store_key(key), msgspec.msgpack.encode(snapshot), STORE_SECONDS)
        elif self._store and replaces and replaces.shareable:
            await self._store.set(_store_key(key), b"", 0)


def _is_allowed(stored: Snapshot, policy: Policy) -> bool:
    # Store version 1 has rendered pages, without the hosts that their scripts used.
    is_rendered = any(note.startswith("Rendered with") for note in stored.document.notes)
    if is_rendered and (policy.blocked_domains or policy.allowed_domains):
        return False
    return all(map(policy.allows_domain, stored.hosts))


def _store_key(key: str) -> str:
    return f"page:{hashlib.sha256(key.encode()).hexdigest()}"
