"""What is known of a paper, laid out alike whichever service told it."""

from dataclasses import dataclass, field

from quoth.conversion.units import with_units
from quoth.document import Block, Document, one_line
from quoth.fetching.sites.posts import heading
from quoth.net.url import Url

RETRACTED = "This paper has been retracted."
# A collaboration lists thousands.
MAX_AUTHORS = 100
_LONGEST_FACT = 10_000


@dataclass(slots=True)
class Record:
    title: str
    authors: list[str]
    date: str
    site: str
    facts: dict[str, str]
    abstract: list[Block]
    notes: list[str] = field(default_factory=list)
    full_text: list[Block] = field(default_factory=list)

    def document(self, url: Url) -> Document:
        others = len(self.authors) - MAX_AUTHORS
        authors = ", ".join(self.authors[:MAX_AUTHORS]) + (f" and {others:,} more" if others > 0 else "")
        # Where the header has no room for all.
        facts = {"Authors": authors if one_line(authors) != authors else "", **self.facts}
        listed = "\n".join(one_line(f"- {name}: {value}", _LONGEST_FACT) for name, value in facts.items() if value)
        blocks = [heading(self.title, level=1), *([Block("text", listed)] if listed else [])]
        blocks += [heading("Abstract"), *self.abstract] if self.abstract else []
        return Document(
            tuple(with_units([*blocks, *self.full_text])),
            url.href,
            one_line(self.title),
            one_line(authors) or None,
            one_line(self.date) or None,
            self.site,
            "paper" if self.full_text else "record",
            tuple(self.notes),
        )


def iso_date(year: object, month: object = None, day: object = None) -> str:
    """As much of a date as is known. PubMed also writes a month by its name."""
    months = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
    if (name := str(month).lower()[:3]) in months:
        month = months.index(name) + 1
    parts = []
    for part in map(str, (year, month, day)):
        if not part.isdecimal():
            break
        parts.append(part.zfill(2))
    return "-".join(parts)
