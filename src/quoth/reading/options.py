"""The command-line options that a document mentions. What it says of one elsewhere speaks for that option's entry."""

import re
from collections import defaultdict
from itertools import islice

from quoth.reading.passages import Passages

# Several times what the longest manuals have.
MAX_MENTIONS = 20_000
_LABEL_CHARS = 200
_OPENS_WITH_OPTION = re.compile(r"[*`\\‘]*--?[*`]*\w")
# It opens with a plain character, which the engine can skip ahead to.
_OPTION = re.compile(r"-(?<![\w-]-)-?\w[\w-]*")


def is_option(label: str) -> bool:
    return bool(_OPENS_WITH_OPTION.match(label))


def options_of(passages: Passages, entry: int) -> list[str]:
    """Its spellings, such as `-r` and `--recursive`."""
    return _OPTION.findall(passages.view.text[slice(*passages.labels.label_span(entry))][:_LABEL_CHARS])


def option_mentions(passages: Passages) -> dict[str, list[int]]:
    """By option, the passage of each mention."""
    return passages.document.derived("options", lambda: _find_mentions(passages))


def _find_mentions(passages: Passages) -> dict[str, list[int]]:
    found = defaultdict(list)
    for mention in islice(_OPTION.finditer(passages.view.text), MAX_MENTIONS):
        found[mention[0]].append(passages.at(mention.start()))
    return dict(found)
