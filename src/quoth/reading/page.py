"""`Page`: exactly what the model sees of a document."""

from dataclasses import dataclass, field, replace
from typing import Self

from quoth.document import Document, one_line

_GAP = "\n\n"
_SHORTEST_LINE = 24


@dataclass(frozen=True)
class Page:
    document: Document
    text: str = field(default="", repr=False)
    next_start: int | None = None
    """Where to go on, or None at the end. Passages for a query each give their own instead."""
    notes: tuple[str, ...] = ()
    header: str = field(default="", repr=False)
    notice: str = ""
    """What was left out, and the call that gets it."""
    shown: str = field(default="", repr=False)
    """`text` as the model sees it, with marks for what extraction dropped and with look-alike lines escaped."""
    sources: tuple[str, ...] = ()
    """The URLs that `text` came from, best first."""

    def __str__(self) -> str:
        return _GAP.join(filter(None, (self.header, (self.shown or self.text).strip("\r\n"), self.notice)))

    def as_dict(self) -> dict[str, object]:
        about = {
            name: getattr(self.document, name)
            for name in ("url", "title", "author", "date", "updated", "site", "format")
        }
        own = {name: getattr(self, name) for name in ("notes", "text", "next_start", "notice", "sources")}
        return about | own

    def length_with(self, characters: int, notice: str) -> int:
        """The most that `str()` would come to with so much text."""
        return characters + sum(len(part) + len(_GAP) for part in (self.header, notice) if part)

    def showing(self, text: str, notice: str = "", next_start: int | None = None, shown: str = "") -> Self:
        return replace(self, text=text, notice=notice, next_start=next_start, shown=shown)

    def with_header_within(self, limit: int) -> Self:
        """On a small budget the longest lines are shortened, and then the least needed go."""
        if len(self.header) <= limit:
            return self
        lines = self.header.split("\n")
        for spare in ("Site", "Author", "Date", "Title"):
            if len(lines) * _SHORTEST_LINE * 2 > limit:
                lines = [line for line in lines if not line.startswith(spare)]
        width = max(map(len, lines), default=0)
        while sum(min(len(line), width) + 1 for line in lines) > limit:
            width = width * 9 // 10
        return replace(self, header="\n".join(one_line(line, width) for line in lines))


def notice_of(*sentences: str) -> str:
    return f"[{said}]" if (said := " ".join(filter(None, sentences))) else ""


def header_of(document: Document, notes: tuple[str, ...], route: str = "") -> str:
    lines = {
        "Title": document.title,
        "URL": f"{document.url.partition('#')[0]}#{route}" if document.url and route else document.url,
        "Author": document.author,
        "Date": f"{document.date}, updated {document.updated}" if document.updated else document.date,
        "Site": document.site,
        "Note": " ".join(notes),
    }
    return "\n".join(f"{name}: {one_line(value, len(value))}" for name, value in lines.items() if value)
