"""One `Page` from several documents, each under its own title and URL."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import add

from quoth.document import Document, one_line
from quoth.links import LINK
from quoth.reading import MIN_CHARS
from quoth.reading.excerpts import Excerpts
from quoth.reading.filling import fill
from quoth.reading.matches import Lookup
from quoth.reading.named import named_units
from quoth.reading.own_lines import inside_brackets
from quoth.reading.page import Page, header_of, notice_of
from quoth.reading.passages import Passages, passages_of
from quoth.reading.ranking import Ranked, rank
from quoth.reading.related import shares_of

MAX_SOURCES = 5
# A source needs room for a marker and a sentence.
LEAST_SOURCE_CHARS = 250
# What a page's further passages count, each against the one before, so that length alone does not win.
FURTHER_PASSAGE = 0.7
# A line of a table of contents has the query's words, but only points to the answer.
LINK_PASSAGE = 0.05
# How many times likelier a page is if its title has all of the query, and again if its text is full of it.
SUBJECT_FACTOR = 50
_GAP = "\n\n"


@dataclass(frozen=True, slots=True)
class Source:
    document: Document
    notes: tuple[str, ...] = ()
    """About this copy of it."""

    @property
    def header(self) -> str:
        notes = tuple(one_line(note, 300) for note in (*self.notes, *self.document.notes))
        return header_of(replace(self.document, author=None, site=None), notes)


def _names_of(document: Document) -> str:
    """Its title, and the anchors that its author gave its first heading."""
    anchors = next((block.anchors for block in document.blocks if block.level and not block.dropped), ())
    return " ".join((document.title or "", *anchors))


class Comparison:
    """How well each of some documents answers a query."""

    def __init__(self, sources: Sequence[Source], query: str, earlier: "Comparison | None" = None) -> None:
        self.sources = sources
        self._passages = [passages_of(source.document) for source in sources]
        searched = [(passages, range(len(passages))) for passages in self._passages]
        self._lookup: Lookup = Lookup(query, searched, earlier._lookup if earlier else None)
        self._ranked = sorted(map(self._discounted, rank(self._lookup)), key=lambda entry: -entry.value)
        self._own: list[list[Ranked]] = [[] for _ in sources]
        for entry in self._ranked:
            self._own[entry.source].append(entry)
        titles = shares_of([_names_of(source.document) for source in sources], query)
        subjects = map(add, titles, _bm25(self._lookup))
        scores = [_score(own) * SUBJECT_FACTOR**subject for own, subject in zip(self._own, subjects, strict=True)]
        total = sum(scores) or 1
        self.chances = [score / total for score in scores]
        """That the answer is in each, if it is in any."""
        self.best = sorted((at for at, score in enumerate(scores) if score), key=lambda at: -scores[at])
        """The indexes of those with a match, best first."""

    @property
    def confidence(self) -> float:
        """From 0 to 1, how much of the query the best document's best passages have."""
        own = self._own[self.best[0]][:3] if self.best else []
        return max((one.completeness for one in own if not _is_links(self._passages[one.source], one)), default=0)

    @property
    def missing(self) -> str:
        """A sentence that names the query's words which none of the documents has, if there are any."""
        found = {word for matches in self._lookup.matches for word in (*matches.present, *matches.respelled)}
        pairs = zip(self._lookup.terms, self._lookup.weights, strict=True)
        absent = [term.text for term, weight in pairs if term.weight == 1 and not weight and term.text not in found]
        return inside_brackets(f"On none of them: {one_line(', '.join(absent), 120)}.") if absent else ""

    def page(self, document: Document, budget: int, sentences: Sequence[str]) -> Page:
        """The best passages of the best few. The last of `sentences` give way on a small budget."""
        notice = notice_within(sentences, budget // 2)
        room = budget - len(notice)
        headers: dict[int, str] = {}
        for at in self.best[:MAX_SOURCES]:
            header = Page(document, header=self.sources[at].header).with_header_within(budget // 3).header
            has_room = room - len(header) >= LEAST_SOURCE_CHARS * (len(headers) + 1)
            if not headers or has_room:
                headers[at] = header
                room -= len(header) + 2 * len(_GAP)
        excerpts = self._excerpts(list(headers), room)
        shown = [at for at in headers if excerpts[at].text]
        text = _GAP.join(f"{headers[at]}{_GAP}{excerpts[at].text.strip()}" for at in shown)
        return Page(document, text, notice=notice, sources=tuple(self.sources[at].document.url or "" for at in shown))

    def _excerpts(self, chosen: Sequence[int], room: int) -> list[Excerpts]:
        """Each chosen document gets its best passage, and the rest of the room goes to the best of all."""
        lookup = self._lookup
        excerpts = [Excerpts(passages, lookup.query) for passages in self._passages]
        if not chosen:
            return excerpts
        share = room // len(chosen)
        if (named := named_units(lookup, chosen[0])).is_all_asked:
            excerpts[chosen[0]].add((span for _, span in named.units), room // 2)
            share = (room - len(excerpts[chosen[0]].text)) // len(chosen)
        blank = Excerpts(self._passages[0], lookup.query)
        for at in chosen:
            if not excerpts[at].text:
                alone = [one if one is excerpts[at] else blank for one in excerpts]
                fill(alone, lookup, self._own[at][:2], share)
        fill(excerpts, lookup, [entry for entry in self._ranked if entry.source in chosen], room, is_granted=True)
        return excerpts

    def _discounted(self, entry: Ranked) -> Ranked:
        if _is_links(self._passages[entry.source], entry):
            return replace(entry, chance=entry.chance * LINK_PASSAGE, value=entry.value * LINK_PASSAGE)
        return entry


def _score(own: Sequence[Ranked]) -> float:
    chances = sorted((entry.chance for entry in own), reverse=True)
    return sum(chance * FURTHER_PASSAGE**place for place, chance in enumerate(chances[:10]))


def _bm25(lookup: Lookup) -> list[float]:
    """For each document as a whole, from 0 to 1, with the usual constants."""
    mean = sum(len(matches.passages) for matches in lookup.matches) / len(lookup.matches) or 1
    total, scores = sum(lookup.weights) or 1, []
    for matches in lookup.matches:
        damping = 1.2 * (0.25 + 0.75 * len(matches.passages) / mean)
        counted = zip(lookup.weights, matches.spread, strict=True)
        scores.append(sum(weight * count / (count + damping) for weight, count in counted) / total)
    return scores


def _is_links(passages: Passages, entry: Ranked) -> bool:
    start, end = passages.span(entry.passage)
    text = passages.view.text[start:end]
    return "](" in text and sum(map(str.isalpha, LINK.sub("", text))) < 12


def notice_within(sentences: Sequence[str], limit: int) -> str:
    """With each of the sentences that still fits, in their order. The first is cut short if it must be."""
    first, *others = [sentence for sentence in sentences if sentence] or [""]
    kept = [one_line(first, limit - 2)]
    for sentence in others:
        if len(notice_of(*kept, sentence)) <= limit:
            kept.append(sentence)
    return notice_of(*kept)


def side_by_side(readers: Sequence[Callable[[int], Page]], budget: int, notice: str, shares: Sequence[float]) -> Page:
    """A page from each reader, which takes its budget. What short ones leave goes to those that were cut.

    Half of the room is parted equally, and the rest by `shares`, which add up to 1.
    """
    room = budget - len(notice) - len(_GAP) * len(readers)
    least = max(MIN_CHARS, room // len(readers) // 2)
    budgets = [least + int((room - least * len(readers)) * share) for share in shares]
    pages = [read(budget and own) for read, own in zip(readers, budgets, strict=True)]
    if budget and (cut := [at for at, page in enumerate(pages) if page.next_start is not None]):
        spare = room - sum(budgets[at] if at in cut else len(str(page)) for at, page in enumerate(pages))
        pages = [readers[at](budgets[at] + spare // len(cut)) if at in cut else page for at, page in enumerate(pages)]
    sources = tuple(url for page in pages for url in page.sources)
    return Page(pages[0].document, _GAP.join(map(str, pages)), notice=notice, sources=sources)
