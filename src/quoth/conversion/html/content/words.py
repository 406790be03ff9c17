"""What words say about a block: those of its elements' names, of its own text, and of its page."""

import re
from collections.abc import Iterable
from itertools import repeat

import msgspec

# Families of tags (`<nav>`), roles, and words in classes and ids. The trees learn what each is worth, and where.
FAMILIES = {
    "nav": "<nav> navigation nav navbar menu menubar submenu menuitem dropdown megamenu navi topbar",
    "footer": "<footer> contentinfo footer colophon copyright foot",
    "aside": "<aside> complementary sidebar aside rail widget widgets side",
    "main": "<main> main",
    "article": "<article>",
    "content": "content body text",
    "comment": "comment comments commentlist respond disqus kommentar kommentare replies",
    "related": "related recommended recommendations similar more popular trending latest recent upsell teaser also",
    "author": "author bio user username profile avatar signature",
    "tags": "tags tag category categories breadcrumb breadcrumbs crumbs",
    "dialog": "<dialog> dialog alertdialog",
    "overlay": "modal popup overlay drawer tooltip popover",
    "consent": "cookie cookies consent gdpr privacy cmp onetrust",
    "caption": "<figure> <figcaption> caption credit figure gallery photo",
    "card": "card cards tile grid item items",
    "product": "product products price description specs details features",
    "review": "review reviews rating testimonial testimonials",
    "panel": "<details> faq faqs accordion tabpanel tab tabs collapse",
    "toc": "toc contents",
    "slide": "carousel slider slide swiper slick",
    "list": "<li>",
    "quote": "<blockquote> admonition quote tweet",
    "definition": "<dl>",
}
KINDS = ("article", "forum", "listing", "product", "documentation", "service")

# A block's opening words tell "Share this" from prose. Reading on would cost more than it tells.
_OPENING = 36

_CAPITALISED = re.compile(r"([A-Z][a-z])")
_LETTERS = re.sub(rb"[^a-z<>\0]", b" ", bytes(range(256)).lower())

_ZEROS = repeat(0)
_DIGITS = bytes.maketrans(b"123456789", b"0" * 9)
_FORUM_ADDRESS = re.compile(
    r"forums?[/.-]|[/.](?:community|discuss|discussions?|threads?|viewtopic|showthread)[/.]"
    r"|/questions/\d|/r/\w+/comments/"
)
_FAMILY_OF = {word: 1 << 8 * lane for lane, words in enumerate(FAMILIES.values()) for word in words.split()}

# A word's code is its score above its number, so that codes differ in a set and can still simply be added up.
SCORE_SHIFT = 20
# What a name says: an integer with a byte for each family, which is 1 if it names that family; and its words' codes.
Meaning = tuple[int, set[int]]


class Weights(msgspec.Struct, frozen=True):
    """Linear models over words, in sixteenths of a unit of log-odds."""

    names: dict[str, int]
    text: dict[str, int]
    kinds: dict[str, bytes]
    """For each word, a byte for each of `KINDS`, with 128 as zero."""


class Lexicon:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        scores = dict.fromkeys(_FAMILY_OF, 0) | weights.names
        self._codes = {word: (score << SCORE_SHIFT) + number for number, (word, score) in enumerate(scores.items(), 1)}
        self._families = {self._codes[word]: family for word, family in _FAMILY_OF.items()}

    def meanings(self, names: list[list[str]]) -> list[Meaning]:
        code, family, with_family = self._codes.get, self._families.__getitem__, set(self._families)
        coded = [{*filter(None, map(code, words))} for words in names]
        return [(sum({*map(family, found)}) if (found := codes & with_family) else 0, codes) for codes in coded]

    def text_scores(self, openings: list[list[str]]) -> list[int]:
        weight = self._weights.text.get
        return [sum(map(weight, words, _ZEROS)) for words in openings]

    def kind_scores(self, words: set[str]) -> list[int]:
        """How much a page with these words looks like each of `KINDS`."""
        known = b"".join(filter(None, map(self._weights.kinds.get, words)))
        count = len(known) // len(KINDS)
        return [(sum(known[kind :: len(KINDS)]) - 128 * count) // 8 for kind in range(len(KINDS))]


def name_words(names: Iterable[str]) -> list[list[str]]:
    """The words of each name. All are split at once, which is several times as fast."""
    pieces = _CAPITALISED.split("\0".join(names))
    pieces[1::2] = [" " + start for start in pieces[1::2]]
    return list(map(str.split, "".join(pieces).encode().translate(_LETTERS).decode().split("\0")))


def opening_words(texts: Iterable[str]) -> list[list[str]]:
    """The first words of each text. All digits are alike, so that a word can stand for any price or date."""
    openings = "\0".join([text[:_OPENING] for text in texts]).lower()
    return list(map(str.split, openings.encode().translate(_DIGITS).decode().split("\0")))


def declared_words(kinds: str, url: str | None) -> set[str]:
    """The words of what the page says that it is, and of the front of its address."""
    address = (url or "")[:200].lower()
    words = {f"is:{word}" for word in re.findall(r"[a-z:]+", kinds[:2000])}
    if _FORUM_ADDRESS.search(address):
        words.add("is:forum")
    return words | {f"at:{part}" for part in re.split(r"[/.?=]", address)[2:8]}
