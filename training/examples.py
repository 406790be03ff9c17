"""The labelled pages, laid out by the product's own code."""

import re
import zlib
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from benchmarks import score
from quoth.conversion.html.layout import Layout, blocks_of
from quoth.conversion.html.metadata import Metadata, read_metadata
from quoth.conversion.html.page import links_of, parse_tree, visible_layout
from training import labels

# How much a page of each set counts. There are few articles, and their labels are the most exact.
SETS = {"mixed": 1.0, "articles": 3.0, "multilingual": 2.0, "manuals": 1.0, "more-manuals": 0.6, "man-pages": 0.3}
MANUALS = ("manuals", "more-manuals", "man-pages")
# Built by `python -m training manuals`. It stands apart, since the folder of the other sets may be read-only.
MORE_MANUALS = score.ROOT / "build" / "data" / "more-manuals"
# One page in so many is learned a second time, with its class names scrambled.
SCRAMBLED_EVERY = 6


@dataclass
class Example:
    source: str
    page: dict[str, Any]
    layout: Layout
    about: Metadata
    labels: list[float]
    weights: list[float]
    is_copy: bool
    """A scrambled copy teaches the model, and is left out of its scores."""

    @property
    def url(self) -> str | None:
        return self.page["url"]

    @property
    def site(self) -> str:
        """A manual's package; or the name under the public suffix, so `docs.example.co.uk` is `example.com`."""
        if self.source in MANUALS:
            return self.page["id"].rsplit("-", 2)[0] if "kind" in self.page else self.source
        parts = (urlsplit(self.url or "").hostname or self.page["id"]).split(".")
        has_long_suffix = len(parts) > 2 and parts[-2] in ("co", "com", "org", "ac", "gov", "net", "edu", "or")
        return parts[-3] if has_long_suffix else parts[-2:][0]

    @property
    def kind(self) -> str:
        if self.source in MANUALS:
            return "documentation"
        return self.page.get("kind", "article").replace("collection", "listing")

    def fold(self, folds: int, salt: str = "") -> int:
        return zlib.crc32((self.site + salt).encode()) // 7 % folds


def load_examples() -> list[Example]:
    examples = []
    for source in SETS:
        for page in score.load(source, MORE_MANUALS.parent if source == MORE_MANUALS.name else score.DATA):
            examples.append(_example(source, page, is_copy=False))
            if "text" in page and source not in MANUALS and zlib.crc32(page["id"].encode()) % SCRAMBLED_EVERY == 0:
                examples.append(_example(source, page | {"body": scrambled(page["body"])}, is_copy=True))
    return examples


def scrambled(page: bytes) -> bytes:
    """As a site would be that hashes its class names and does not name its generator."""

    def hashed(attribute: re.Match[bytes]) -> bytes:
        return b' class="%s"' % b" ".join(b"x%08x" % zlib.crc32(name) for name in attribute[2].split())

    page = re.sub(rb"""\sclass=(["'])([^"'<>]*)\1""", hashed, page)
    return re.sub(rb"""<meta[^<>]*name=["']?generator[^<>]*>""", b"", page, flags=re.IGNORECASE)


def charset_of(page: dict[str, Any]) -> str | None:
    return page["content_type"].partition("charset=")[2] or None


def _example(source: str, page: dict[str, Any], *, is_copy: bool) -> Example:
    tree = parse_tree(page["body"], charset_of(page))
    if zlib.crc32(page["body"]) % 3 == 0:  # Saved and cleaned pages lack their JSON-LD: the model must manage without.
        tree.remove("script[type='application/ld+json']")
    about = read_metadata(tree)
    layout = visible_layout(tree, links_of(tree, page["url"]))
    blocks = ["\n".join(block.text for block in blocks_of([piece], [True])) for piece in layout.pieces]
    if source == "man-pages":  # They have no menus, so all of each is content.
        page = page | {"text": score.plain("\n".join(blocks))}
    found, weights = labels.from_text(blocks, page["text"]) if "text" in page else labels.from_snippets(blocks, page)
    if source == "manuals":
        labels.close_gaps(found)
    elif page.get("kind") == "documentation":  # These labels leave out tables of contents and short lines.
        labels.doubt_gaps(found, weights)
    if not any(found):  # The labelled text is missing, or is not in the markup: the page teaches nothing.
        weights = [0.0] * len(weights)
    return Example(source, page, layout, about, found, [weight * SETS[source] for weight in weights], is_copy)
