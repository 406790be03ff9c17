"""The part of a file that a fragment names, converted from the copy at hand, with no second download."""

from dataclasses import replace

from quoth.conversion import Converter
from quoth.document import Document
from quoth.fetching.cache import Cache
from quoth.fetching.snapshot import Snapshot
from quoth.fragments import part_and_section
from quoth.net.policy import Policy


class Parts:
    def __init__(self, converter: Converter, cache: Cache) -> None:
        self._converter = converter
        self._cache = cache

    async def get(self, copy: Snapshot, fragment: str, key: str, policy: Policy | None) -> tuple[Document, str]:
        """The document that holds what `fragment` names, and the fragment that is left for the reader."""
        if not copy.source:
            return copy.document, fragment
        part, section = part_and_section(fragment, copy.document.container)
        if part == copy.part:
            return copy.document, section
        key = f"{key} {copy.taken} {part}"
        if known := self._cache.get_from_memory(key, policy):
            return known.document, section
        document = await self._converter.convert(copy.source, copy.content_type, copy.document.url, part=part)
        document = replace(document, notes=document.notes + _origin(copy))
        self._cache.put_in_memory(key, policy, Snapshot(document, copy.taken))
        return document, section


def _origin(copy: Snapshot) -> tuple[str, ...]:
    if copy.origin is not None:
        return copy.origin
    # Store version 1 has these among the notes on its pages.
    return tuple(note for note in copy.document.notes if "archived copy" in note or note.startswith("Cut short"))
