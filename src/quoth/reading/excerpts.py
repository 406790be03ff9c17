"""Fills a budget with the best passages, and lays them out in the document's order."""

import re
from collections.abc import Iterator, Sequence

from quoth.document import one_line
from quoth.links import LINK
from quoth.reading.passages import Passages
from quoth.reading.ranking import Ranked

# A path is there to place a passage, not to repeat the page.
PATH_CHARS = 120
# Nothing that answers is shorter, so the search for passages that still fit ends here.
SMALLEST_ROOM = 40
_ASKS_FOR_LINKS = re.compile(r"(?i)\b(?:links?|urls?|href|download)")


class Excerpts:
    """The passages chosen from one document."""

    def __init__(self, passages: Passages, query: str, *, raw: bool = False) -> None:
        self.passages = passages
        self._raw = raw
        self._keeps_links = raw or bool(_ASKS_FOR_LINKS.search(query))
        self._query_words = set(re.findall(r"\w{3,}", query.lower()))
        self._chosen: set[int] = set()
        self._shown: dict[tuple[int, int], tuple[str, str, str]] = {}
        self.text = ""

    def __contains__(self, passage: int) -> bool:
        return passage in self._chosen

    def add(self, passage: int, room: int, *, may_shorten: bool = False) -> bool:
        """Take it, with what belongs to it, if the text grows by no more than `room`."""
        for group in self._groups(passage, room):
            if len(text := self._layout(self._chosen | set(group))) <= len(self.text) + room:
                self._chosen.update(group)
                self.text = text
                return True
        if may_shorten:
            self._chosen.add(passage)
            self.text = self._shortened(passage, room)
        return may_shorten

    def size_of(self, passage: int) -> int:
        """Roughly, in characters."""
        text = self.passages.text(passage)  # with blanks for the targets of links
        return len(text) - 2 * text.count("  ")

    def _groups(self, passage: int, room: int) -> Iterator[range]:
        """What to show for a passage, from the most to the least: code whole, and with the line that introduces it."""
        passages = self.passages
        wanted = self._whole_code(passage) or self._sentence(passage)
        if passage and passages.heads(passage - 1) and passages.block(passage - 1).kind == "text":
            wanted = range(passage - 1, wanted.stop)  # the signature that it describes
        code = self._whole_code(wanted.stop) if passages.block(passage).kind == "text" else None
        if code and self._size(wanted.start, code[-1]) <= room // 2 and not passages.block(code[0]).dropped:
            yield range(wanted.start, code.stop)
        if len(wanted) > 1 and self._size(wanted.start, wanted[-1]) <= room:
            yield wanted
        yield range(passage, passage + 1)

    def _whole_code(self, passage: int) -> range | None:
        passages = self.passages
        if passage >= len(passages) or passages.block(passage).kind != "code":
            return None
        block = passages.block_of[passage]
        return range(passages.at(passages.view.starts[block]), passages.at(passages.view.end_of(block) - 1) + 1)

    def _size(self, first: int, last: int) -> int:
        return self.passages.ends[last] - self.passages.starts[first]

    def _sentence(self, passage: int) -> range:
        """With what it cannot be read without: the rest of a broken line, a signature, an item's label."""
        passages = self.passages

        def continues(later: int) -> bool:
            if not 0 < later < len(passages) or passages.block_of[later] == passages.block_of[later - 1]:
                return False
            before, after = passages.block(later - 1), passages.block(later)
            if (before.kind, before.dropped) != ("text", after.dropped) or after.kind != "text":
                return False
            is_broken = before.text[-1:] not in ".!?。" and (after.text[:1].islower() or before.text[-1:] in ":,")
            is_signature = before.text[0] == before.text[-1] == "`" and after.text[:1].isalpha()
            return is_broken or is_signature or passages.label_of(later) == later - 1

        first, last = passage, passage + 1
        while passage - first < 2 and continues(first):
            first -= 1
        while last - passage < 4 and continues(last):
            last += 1
        return range(first, last)

    def _runs(self, chosen: set[int]) -> list[tuple[int, int]]:
        """Stretches without a gap. One goes on across a heading, which then stands in the text."""
        runs: list[tuple[int, int]] = []
        block = self.passages.block
        for passage in sorted(chosen):
            first, last = runs[-1] if runs else (0, -9)
            is_bridged = passage == last + 2 and self.passages.heads(last + 1)
            if (passage == last + 1 or is_bridged) and block(passage).dropped == block(last).dropped:
                runs[-1] = (first, passage)
            else:
                runs.append((passage, passage))
        return runs

    def _layout(self, chosen: set[int]) -> str:
        parts, place = [], None
        for run in self._runs(chosen):
            if run not in self._shown:
                self._shown[run] = (*self._marker(run[0]), self._body(*run))
            call, path, body = self._shown[run]
            # A path stands until the next one, as a heading does.
            parts.append(f"[{call}{f' · {path}' if path and path != place else ''}]\n{body}")
            place = path if self.passages.parents[run[0]] == self.passages.parents[run[1]] else None
        return "\n\n".join(parts)

    def _marker(self, passage: int) -> tuple[str, str]:
        """The call that reads on from it, and its path."""
        passages = self.passages
        is_raw = passages.view.raw and (self._raw or passages.block(passage).dropped)
        call = f"start={passages.starts[passage]} raw=true" if is_raw else f"start={passages.position[passage]}"
        path = " › ".join(passages.path(passage)) if self._raw or not is_raw else "outside the main content"
        path = path if len(path) <= PATH_CHARS else "…" + path[-PATH_CHARS:]
        return f"… {call}", one_line(path)

    def _body(self, first: int, last: int) -> str:
        passages, view = self.passages, self.passages.view
        start, end = passages.starts[first], passages.ends[last]
        parts = [view.opening(start)]
        for index in range(passages.block_of[first], passages.block_of[last] + 1):
            block = view.blocks[index]
            text = view.text[max(start, view.starts[index]) : min(end, view.end_of(index))]
            parts += [
                block.joint * (len(parts) > 1),
                text if block.kind in ("code", "verbatim") else self._unlinked(text),
            ]
        return ("".join(parts) + view.closing(end)).strip("\r\n").rstrip()

    def _unlinked(self, text: str) -> str:
        """A link keeps its target only if it may be what was asked for: targets are a third of some pages."""

        def shown(link: re.Match[str]) -> str:
            words = set(re.findall(r"\w{3,}", link[1].lower()))
            is_code = text.count("`", 0, link.start()) % 2
            asked = len(words & self._query_words)
            is_entry_of_index = len(link[0]) > len(text) / 2
            return link[0] if is_code or (asked and (is_entry_of_index or 2 * asked >= len(words))) else link[1]

        return text if self._keeps_links or "](" not in text else LINK.sub(shown, text)

    def _shortened(self, passage: int, room: int) -> str:
        """For a budget smaller than the best passage: the part around a word of the query."""
        marker = f"[{self._marker(passage)[0]}]"
        text, width = " ".join(self.passages.text(passage).replace("```", "").split()), room - len(marker) - 3
        places = [place for word in self._query_words if (place := text.lower().find(word)) >= 0]
        begin = max(0, min(min(places, default=0) - width // 4, len(text) - width))
        return f"{marker}\n{'…' * bool(begin)}{text[begin : begin + width]}…" if width > 0 else ""


def fill(excerpts: Sequence[Excerpts], ranked: Sequence[Ranked], room: int) -> None:
    """Add the best passages that fit. One that says again what another has said is passed over."""
    said: set[tuple[str, ...]] = set()
    for entry in ranked:
        source = excerpts[entry.source]
        left = room - sum(len(other.text) for other in excerpts)
        is_first = entry is ranked[0]
        if left < SMALLEST_ROOM and not is_first:
            return
        if entry.passage in source or (source.size_of(entry.passage) > left and not is_first):
            continue
        words = re.findall(r"\w+", source.passages.text(entry.passage).lower())
        runs = set(zip(words, words[1:], words[2:], words[3:], strict=False))
        # Within one page, two entries that differ in a name alone are both wanted.
        is_repeat = len(runs) >= 4 and len(runs & said) >= len(runs) * (0.8 if len(excerpts) > 1 else 1)
        if not is_repeat and source.add(entry.passage, left, may_shorten=is_first):
            said |= runs
            if is_first and len(source.text) > left - SMALLEST_ROOM:
                return
