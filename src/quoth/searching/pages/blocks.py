"""Reads the block of one result, by what its parts look like rather than by their names."""

import re

from turbohtml import Element, Text

from quoth.searching.dates import parse_date
from quoth.searching.hits import make_hit
from quoth.searching.results import Hit

HEADINGS = "h2, h3, h4"
# Shorter text beside a link is a label or a button.
MIN_SNIPPET = 20

_AD_LABELS = frozenset(
    {"Ad", "Ads", "Sponsored", "Sponsored result", "Promoted", "Anzeige", "Gesponsert", "Annonce", "Sponsorisé"}
    | {"Anuncio", "Patrocinado", "Реклама", "Промо", "广告", "商业推广", "広告"}
)
# Not a highlighted word of the query, which may be "Ad".
_LABELS = ":is(span, div, button, time):not(:has(> :is(b, strong, em)))"
_NOT_INLINE = ":not(a, b, strong, em, i, u, mark, font, span, code, time, wbr, small, sub, sup)"
_ADDRESS = re.compile(r"(?:https?://)?[\w-]+(?:\.[\w-]+)+(?:/\S*)?$|.{0,100}\.\w+/? ?›")


def hit_of(block: Element, title: str, url: str, snippet: Element | None = None) -> Hit | None:
    """None for an ad."""
    labels = [text for part in block.select(_LABELS) if (text := part.text.strip()) != title.strip()]
    if not _AD_LABELS.isdisjoint(labels):
        return None
    hit = make_hit(title, url, snippet.text if snippet else prose_of(block, title))
    if hit and not hit.date and (date := next(filter(parse_date, labels), None)):
        return make_hit(title, url, hit.snippet.removeprefix(date).lstrip(" ,，"), date)
    return hit


def title_of(anchor: Element) -> str:
    """A link often holds the site's name and address beside the title."""
    if heading := anchor.select_one(HEADINGS):
        return _line(heading.text)
    parts = [child for child in anchor.children if isinstance(child, Element | Text)]
    # Where the address is marked as one, a title such as Node.js need not be taken for it.
    is_address = _cites if _cites(anchor) else _is_address
    titles = [part.text for part in parts if isinstance(part, Text) or not is_address(part)]
    return _line("".join(titles))


def prose_of(block: Element, title: str) -> str:
    """The longest run of text that is neither the title nor an address."""
    title = _line(title)
    runs = [_line(" ".join(child.text for child in block.children if isinstance(child, Text)))]
    for part in (block, *block.select("p, div, td, dd, a, span, font")):
        if part.select_one(_NOT_INLINE) or part.closest(f"{HEADINGS}, cite, button"):
            continue
        text = _line(part.text)
        if len(text) >= MIN_SNIPPET and text not in title and not (_shows_address(part) or _holds_title(part, title)):
            runs.append(text)
    return max(runs, key=len)


def _holds_title(part: Element, title: str) -> bool:
    anchor = part.closest("a") or part.select_one("a")
    return anchor is not None and title_of(anchor) == title


def _shows_address(part: Element) -> bool:
    """As the line under a title does, perhaps with a date beside it."""
    return _is_address(part) or any(_is_address(anchor) for anchor in part.select("a") if anchor.text.strip())


def _is_address(part: Element) -> bool:
    if part.tag in ("b", "strong", "em"):  # a word of the query, such as Node.js
        return False
    return _cites(part) or bool(_ADDRESS.match(_line(part.text)))


def _cites(part: Element) -> bool:
    return part.tag == "cite" or part.select_one("cite") is not None


def _line(text: str) -> str:
    return " ".join(text.split())
