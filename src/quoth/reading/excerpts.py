"""Lays out the stretches chosen from one document, in its order, each under a marker."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from quoth.links import LINK, plain_text
from quoth.reading.own_lines import escaped
from quoth.reading.passages import Passages
from quoth.reading.view import Span, numbers_lines, view_of

# A path is there to place a passage, not to repeat the page.
PATH_CHARS = 120
# Text this short between two stretches costs less than a marker.
BRIDGE_CHARS = 30
# A row of an index is short, and has a few links.
ROW_CHARS = 200
ROW_LINKS = 4
# Nobody takes a few rows of a longer list, such as an index, for all of it.
LONGEST_COUNTED_LIST = 200
_ASKS_FOR_LINKS = re.compile(r"(?i)\b(?:links?|urls?|href|download)")
_WORD = re.compile(r"\w{3,}")


class Excerpts:
    def __init__(self, passages: Passages, query: str, *, raw: bool = False) -> None:
        self.passages = passages
        self.spans: list[Span] = []
        self.text = ""
        self.is_cut = False
        """Whether it has only a part of a passage."""
        self._view = passages.view
        self._raw = raw
        self._keeps_links = raw or bool(_ASKS_FOR_LINKS.search(query))
        self._query_words = set(_WORD.findall(query.lower()))
        self._laid_out: dict[Span, tuple[str, str, bool, str]] = {}
        self._items: dict[int, list[int]] = {}

    def has(self, span: Span) -> bool:
        return any(start <= span[0] and span[1] <= end for start, end in self.spans)

    def fits(self, spans: Iterable[Span], room: int) -> bool:
        """Whether the text would grow by no more than `room`."""
        return self._with(spans, room) is not None

    def add(self, spans: Iterable[Span], room: int) -> bool:
        """Take them if they fit."""
        if grown := self._with(spans, room):
            self.spans, self.text = grown
        return grown is not None

    def _with(self, spans: Iterable[Span], room: int) -> tuple[list[Span], str] | None:
        merged = self._merged([*self.spans, *spans])
        # A long unit need not be laid out to be refused, even allowing for links that lose their targets.
        if sum(end - start for start, end in merged) > 8 * (len(self.text) + room) + 2000:
            return None
        text = self._layout(merged)
        return (merged, text) if len(text) <= len(self.text) + room else None

    def add_around(self, offset: int, within: Span, room: int) -> None:
        """For less room than a passage needs: the line at `offset`, or else the words around it."""
        text, self.is_cut = self._view.text, True
        start = max(within[0], text.rfind("\n", within[0], offset) + 1)
        end = found if (found := text.find("\n", offset, within[1])) >= 0 else within[1]
        if self.add([(start, end)], room):
            return
        marker = f"[… {self._call(start)}]\n"
        opening = self._view.opening(start) if self._view.blocks[self._view.index_at(start)].kind != "code" else ""
        marker += escaped(opening) if len(marker + opening) < room * 2 // 3 else ""
        if (width := room - len(marker) - 3) > 0:
            begin = max(start, min(offset - width // 4, end - width))
            words = " ".join(self.passages.folded.original[begin : min(begin + width, end)].replace("```", "").split())
            self.text = marker + escaped(f"{'…' * (begin > start)}{words}{'…' * (begin + width < end)}")

    def _merged(self, spans: list[Span]) -> list[Span]:
        merged: list[Span] = []
        for start, end in sorted(spans):
            if merged and (start < merged[-1][1] or self._adjoin(merged[-1], start)):
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return merged

    def _adjoin(self, stretch: Span, start: int) -> bool:
        """Never across a heading, nor out of a unit that the marker names: a marker holds for all that is under it."""
        end = stretch[1]
        if start - end > BRIDGE_CHARS:
            return False
        view, labels = self._view, self.passages.labels
        first, last = view.index_at(end - 1), view.index_at(start)
        crossed = view.blocks[first + 1 : last + 1]
        if any(block.kind in ("heading", "page") or block.dropped != view.blocks[first].dropped for block in crossed):
            return False
        before, after = labels.placing(stretch[0]), labels.around(last)
        # A key or a function's name is in the text. A post's author may be only in its marker.
        enters_post = any(labels.units[unit].kind == "post" and unit not in before for unit in after)
        return set(before) <= set(after) and not enters_post

    def _layout(self, spans: list[Span]) -> str:
        parts: list[str] = []
        standing: str | None = ""
        counted: set[int] = set()
        for span in spans:
            if span not in self._laid_out:
                self._laid_out[span] = (self._call(span[0]), self._path(span[0]), self._stays(*span), self._body(*span))
            call, path, stays, body = self._laid_out[span]
            # A path stands until the next one, as a heading does.
            said = "" if path == standing else path or "top level"
            marker = " · ".join(filter(None, (call, said, self._share_of_list(span, spans, counted))))
            parts.append(f"[… {marker}]\n{body}")
            standing = path if stays else None
        return "\n\n".join(parts)

    def _stays(self, start: int, end: int) -> bool:
        """Whether a stretch has no heading after its first line."""
        blocks = self._view.blocks[self._view.index_at(start) + 1 : self._view.index_at(end - 1) + 1]
        return not any(block.kind in ("heading", "page") for block in blocks)

    def _is_raw(self, offset: int) -> bool:
        return self._view.raw and (self._raw or self._view.blocks[self._view.index_at(offset)].dropped)

    def _call(self, offset: int) -> str:
        """What reads on from there."""
        if self._is_raw(offset):
            return f"start={offset} raw=true"
        line = f" · line {self._view.line_at(offset)}" if self._numbers_lines else ""
        return f"start={self._view.main_offset(offset)}{line}"

    def _path(self, offset: int) -> str:
        if self._is_raw(offset) and not self._raw:
            return "outside the main content"
        names = self.passages.labels.path(offset)
        kept = next(at for at in range(len(names) + 1) if len(" › ".join(names[at:])) <= PATH_CHARS)
        names = ["…", *names[kept:]] if kept else names
        page = bisect_right(self._pages, (offset, 1 << 62))
        return " › ".join([f"page {self._pages[page - 1][1]}", *names] if page else names)

    def _share_of_list(self, span: Span, spans: list[Span], counted: set[int]) -> str:
        """For the first stretch in a list of which some items are not shown."""
        labels = self.passages.labels
        lists = [n for n in labels.around(self._view.index_at(span[0])) if labels.units[n].kind == "list"]
        if not lists or (number := lists[-1]) in counted:
            return ""
        counted.add(number)
        if number not in self._items:
            unit = labels.units[number]
            blocks = [at for at in range(unit.body, unit.end) if not self._view.blocks[at].dropped]
            depth = self._view.blocks[unit.start].depth if unit.body > unit.start else self._outer_depth(unit.start) + 1
            self._items[number] = [self._view.starts[at] for at in blocks if self._outer_depth(at) <= depth]
        items = self._items[number]
        shown = {
            item
            for start, end in spans
            if start < labels.span(number)[1]
            for item in range(max(bisect_right(items, start), 1), bisect_right(items, end - 1) + 1)
        }
        return f"{len(shown)} of {len(items)} items" if 0 < len(shown) < len(items) <= LONGEST_COUNTED_LIST else ""

    def _outer_depth(self, block: int) -> int:
        return self._view.blocks[block].depth - len(self._view.blocks[block].opens)

    def _body(self, start: int, end: int) -> str:
        view = self._view
        if not self._is_raw(start):
            view, start, end = (
                view_of(self.passages.document, False),
                view.main_offset(start),
                view.main_offset(end - 1) + 1,
            )
            end = min(end, len(view.text))
        shown = view.shown(start, end, str if self._keeps_links else self._without_targets)
        body = (escaped(view.opening(start)) + shown + view.closing(end)).strip("\r\n").rstrip()
        last = view.index_at(end - 1)
        rows = view.text.count("\n", end - 1, view.end_of(last)) if view.blocks[last].kind == "table" else 0
        return f"{body}\n[… {rows:,} more row{'s' * (rows > 1)}]" if rows else body

    def _without_targets(self, text: str) -> str:
        """A link keeps its target only if it may be what was asked for: targets are a third of some pages."""
        return "\n".join(map(self._line_without_targets, text.split("\n"))) if "](" in text else text

    def _line_without_targets(self, line: str) -> str:
        if not (starts := [link.start() for link in LINK.finditer(line)]):
            return line
        plain = plain_text(line)
        is_asked = not self._query_words.isdisjoint(_WORD.findall(plain.lower()))
        is_row = len(plain) <= ROW_CHARS and not plain.endswith((".", ":", "。"))
        is_only_links = not any(map(str.isalpha, LINK.sub("", line)))
        is_row = (
            is_row and (is_asked or is_only_links) and not re.search(r"\w\([^)]", plain)
        )  # A signature's links are to its types.

        def shown(link: re.Match[str]) -> str:
            words = set(_WORD.findall(link[1].lower()))
            asked = len(words & self._query_words)
            is_entry = link.start() < 6 and line.lstrip().startswith(("- ", "|", "#")) and is_asked
            is_code = line.count("`", 0, link.start()) % 2
            is_wanted = (
                (is_row and link.start() in starts[:ROW_LINKS]) or is_entry or (asked and 2 * asked >= len(words))
            )
            return link[0] if is_code or is_wanted else link[1]

        return LINK.sub(shown, line)

    @cached_property
    def _numbers_lines(self) -> bool:
        return numbers_lines(self.passages.document)

    @cached_property
    def _pages(self) -> list[tuple[int, int]]:
        marked = zip(self._view.starts, self._view.blocks, strict=True)
        return [(start, block.level) for start, block in marked if block.kind == "page"]
