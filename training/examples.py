"""The labelled pages, laid out by the product's own code."""

import zlib
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from benchmarks import score
from quoth.conversion.html.layout import Layout, blocks_of
from quoth.conversion.html.metadata import Metadata, read_metadata
from quoth.conversion.html.page import parse_tree, visible_layout
from training import labels

# How much a page of each set counts. There are few articles, and their labels are the most exact.
SETS = {"mixed": 1.0, "articles": 3.0, "multilingual": 2.0}


@dataclass
class Example:
    source: str
    page: dict[str, Any]
    layout: Layout
    about: Metadata
    labels: list[float]
    weights: list[float]

    @property
    def url(self) -> str | None:
        return self.page["url"]

    @property
    def site(self) -> str:
        """The name under the public suffix, near enough: `docs.example.co.uk` and `example.com` are one site."""
        parts = (urlsplit(self.url or "").hostname or self.page["id"]).split(".")
        has_long_suffix = len(parts) > 2 and parts[-2] in ("co", "com", "org", "ac", "gov", "net", "edu", "or")
        return parts[-3] if has_long_suffix else parts[-2:][0]

    def fold(self, folds: int, salt: str = "") -> int:
        return zlib.crc32((self.site + salt).encode()) // 7 % folds


def load_examples() -> list[Example]:
    return [_example(source, page) for source in SETS for page in score.load(source)]


def charset_of(page: dict[str, Any]) -> str | None:
    return page["content_type"].partition("charset=")[2] or None


def _example(source: str, page: dict[str, Any]) -> Example:
    tree = parse_tree(page["body"], charset_of(page))
    if zlib.crc32(page["body"]) % 3 == 0:  # Saved and cleaned pages lack their JSON-LD: the model must manage without.
        tree.remove("script[type='application/ld+json']")
    about = read_metadata(tree)
    layout = visible_layout(tree, page["url"])
    blocks = ["\n".join(block.text for block in blocks_of([piece], [True])) for piece in layout.pieces]
    found, weights = labels.from_text(blocks, page["text"]) if "text" in page else labels.from_snippets(blocks, page)
    if not any(found):  # The labelled text is missing, or is not in the markup: the page teaches nothing.
        weights = [0.0] * len(weights)
    return Example(source, page, layout, about, found, [weight * SETS[source] for weight in weights])
