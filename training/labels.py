"""Turns a page's labelled text, or its snippets, into a label and a weight for each block."""

import re
from collections import defaultdict
from typing import Any

from benchmarks import score

RUN = 3
"""So many words in a row tie a place in the page to a place in the labelled text."""
MAX_PLACES = 12
"""A run that the labelled text repeats more often is followed from its first places only."""


def words_of(markdown: str) -> list[str]:
    return re.findall(r"\w+", score.plain(markdown).lower())


def from_text(blocks: list[str], text: str) -> tuple[list[float], list[float]]:
    """The share of each block's words that are in `text`, and how much the block matters to the page's score."""
    block_words = [words_of(block) for block in blocks]
    wanted = re.findall(r"\w+", text.lower())
    matched, used = _tile([word for words in block_words for word in words], wanted)
    labels = []
    position = 0
    for words in block_words:
        labels.append(sum(matched[position : position + len(words)]) / max(1, len(words)))
        position += len(words)
    _match_short_lines(block_words, labels, text, used)
    scale = max(len(wanted), 150)
    return labels, [min((len(words) + 1) / scale, 0.15) if words else 0.0 for words in block_words]


def from_snippets(blocks: list[str], page: dict[str, Any]) -> tuple[list[float], list[float]]:
    """Blocks with a snippet are known. Long ones between wanted snippets are likely content; the rest is unknown."""
    texts = [" ".join(score.plain(block).split()) for block in blocks]
    labels, weights = [0.0] * len(blocks), [0.0] * len(blocks)
    sure = []
    for label, snippets in (0.0, page["without"]), (1.0, page["with"]):
        for snippet in snippets:
            wanted = " ".join(score.plain(snippet).split())
            found = [index for index, text in enumerate(texts) if wanted in text]
            for index in found:
                labels[index], weights[index] = label, 0.08 / len(found)
            if label and len(found) == 1:
                sure += found
    between = [i for i in range(min(sure, default=0), max(sure, default=0)) if not weights[i] and len(texts[i]) > 150]
    for index in between:
        labels[index], weights[index] = 1.0, min(0.02, 0.2 / len(between))
    return labels, weights


def close_gaps(labels: list[float]) -> None:
    """For a text that is that of one element, whatever the alignment missed inside it."""
    if found := [index for index, label in enumerate(labels) if label > 0.5]:
        labels[found[0] : found[-1]] = [1.0] * (found[-1] - found[0])


def doubt_gaps(labels: list[float], weights: list[float]) -> None:
    """Nothing is learned from what the text lacks between its first block and its last."""
    found = [index for index, label in enumerate(labels) if label > 0.5]
    for index in range(found[0], found[-1]) if found else ():
        weights[index] *= labels[index] > 0.5


def _tile(page: list[str], wanted: list[str]) -> tuple[bytearray, bytearray]:
    """Which words of each side lie in a common run. Longer runs go first, and a word is used once."""
    places = defaultdict(list)
    for there in range(len(wanted) - RUN + 1):
        places[tuple(wanted[there : there + RUN])].append(there)
    runs = []
    for here in range(len(page) - RUN + 1):
        for there in places.get(tuple(page[here : here + RUN]), ())[:MAX_PLACES]:
            if here and there and page[here - 1] == wanted[there - 1]:
                continue
            length = RUN
            while here + length < len(page) and there + length < len(wanted):
                if page[here + length] != wanted[there + length]:
                    break
                length += 1
            runs.append((-length, here, there))
    matched, used = bytearray(len(page)), bytearray(len(wanted))
    for length, here, there in sorted(runs):
        for step in range(-length):
            if not matched[here + step] and not used[there + step]:
                matched[here + step] = used[there + step] = 1
    return matched, used


def _match_short_lines(block_words: list[list[str]], labels: list[float], text: str, used: bytearray) -> None:
    """A line too short for a run, such as a user's name, goes to the equal block that is nearest to content."""
    spare: dict[tuple[str, ...], int] = defaultdict(int)
    position = 0
    for line in text.lower().splitlines():
        words = re.findall(r"\w+", line)
        if words and not all(used[position : position + len(words)]):
            spare[tuple(words)] += 1
        position += len(words)
    candidates = [index for index, words in enumerate(block_words) if labels[index] < 1 and tuple(words) in spare]
    for index in sorted(candidates, key=lambda index: -sum(labels[max(0, index - 6) : index + 7])):
        if spare[tuple(block_words[index])]:
            spare[tuple(block_words[index])] -= 1
            labels[index] = 1.0
