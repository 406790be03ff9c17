"""Plain BM25, as a baseline: passages of up to 600 characters, each with its heading's words, best first."""

import math
import re
import textwrap
from collections import Counter
from itertools import pairwise

import Stemmer

from benchmarks import score

PASSAGE_CHARS = 600
K1, B = 1.2, 0.75
_STEMMER = Stemmer.Stemmer("english")


def terms(text: str) -> list[str]:
    """Stems, and pairs of ideographs."""
    words = score.tokens(text)
    pairs = [one + other for one, other in pairwise(words) if re.match(f"[{score.IDEOGRAPH}]", one)]
    return _STEMMER.stemWords(words) + pairs


class Bm25:
    def __init__(self, markdown: str) -> None:
        self.passages: list[str] = []
        headings, heading = [], ""
        for paragraph in markdown.split("\n\n"):
            is_heading = paragraph.startswith("#")
            heading = paragraph if is_heading else heading
            for piece in textwrap.wrap(paragraph, PASSAGE_CHARS):
                if self.passages and not is_heading and len(self.passages[-1]) + len(piece) < PASSAGE_CHARS:
                    self.passages[-1] += f"\n{piece}"
                else:
                    self.passages.append(piece)
                    headings.append(heading)
        self.counts = [Counter(terms(f"{above} {text}")) for above, text in zip(headings, self.passages, strict=True)]
        self.spread = Counter(term for counts in self.counts for term in counts)

    def ranked(self, query: str) -> list[int]:
        total = len(self.counts)
        usual = sum(counts.total() for counts in self.counts) / total
        rarity = {t: math.log(1 + (total - self.spread[t] + 0.5) / (self.spread[t] + 0.5)) for t in terms(query)}

        def weight(index: int) -> float:
            counts = self.counts[index]
            damping = K1 * (1 - B + B * counts.total() / usual)
            return sum(idf * counts[term] / (counts[term] + damping) for term, idf in rarity.items())

        return sorted(range(total), key=weight, reverse=True)

    def within(self, ranked: list[int], budget: int) -> str:
        chosen = []
        for index in ranked:
            if len(self.passages[index]) < budget:
                chosen.append(index)
                budget -= len(self.passages[index]) + 1
        return "\n".join(self.passages[index] for index in sorted(chosen))
