"""What a search returns, and how the model sees it."""

from dataclasses import asdict, dataclass
from typing import Any

from quoth.document import one_line
from quoth.reading.own_lines import escaped_in_hit


@dataclass(frozen=True, slots=True)
class Hit:
    title: str
    url: str
    snippet: str = ""
    date: str | None = None
    """As YYYY-MM-DD, where an engine gave one."""
    engines: tuple[str, ...] = ()
    passages: str = ""
    """What the page itself says about the query, if it was read."""
    note: str = ""

    def __str__(self) -> str:
        fields = {"Title": self.title, "URL": self.url, "Date": self.date, "Note": self.note}
        lines = [f"{name}: {one_line(value, len(value))}" for name, value in fields.items() if value]
        if self.passages:
            lines += ["Passages:", escaped_in_hit("\n".join(self.passages.splitlines()))]
        elif self.snippet:
            lines.append(f"Snippet: {one_line(self.snippet, len(self.snippet))}")
        return "\n".join(lines)


@dataclass(frozen=True, slots=True)
class Results:
    query: str
    hits: tuple[Hit, ...] = ()
    spare: tuple[Hit, ...] = ()
    """The next best hits, which came at no cost. They are never shown."""
    notes: tuple[str, ...] = ()
    """How this search fell short of an ordinary one."""
    filters: tuple[str, ...] = ()
    """The names of whatever narrowed the search."""

    def __str__(self) -> str:
        notes = "\n".join(f"Note: {note}" for note in self.notes)
        listing = "\n---\n".join(map(str, self.hits))
        return "\n\n".join(filter(None, (notes, listing, self._next_step())))

    def as_dict(self) -> dict[str, Any]:
        hits = [asdict(hit) | {"engines": list(hit.engines)} for hit in self.hits]
        return {"query": self.query, "hits": hits, "notes": list(self.notes)}

    def _next_step(self) -> str:
        if not self.hits:
            narrowed = f" The search was narrowed by {' and '.join(self.filters)}." if self.filters else ""
            return f'No results for "{self.query}".{narrowed} Try fewer or other words.'
        if any(hit.passages for hit in self.hits):
            return "[Passages are excerpts. For more of a page, call web_fetch with its URL.]"
        return "[To read a page, call web_fetch with its URL, and a query for just the part that answers.]"
