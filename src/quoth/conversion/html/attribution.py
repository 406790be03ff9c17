"""A page's title, author and dates: what it shows, checked against what it declares."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from quoth.conversion.html.bylines import author_among, days_among
from quoth.conversion.html.content.features import PageFeatures
from quoth.conversion.html.layout import Piece
from quoth.conversion.html.metadata import Metadata
from quoth.conversion.units import Extent
from quoth.dates import first_day
from quoth.document import one_line
from quoth.links import plain_text

# A byline stands within so many blocks before or after the main heading, or after the content's end.
_BEFORE_HEADING, _AFTER_HEADING, _AFTER_END = 4, 24, 10
_NOT_ABOUT_THE_PAGE = ("nav", "related", "comment", "review", "overlay")
_SEPARATOR = r" (?:[|–—·•»«›/-]|::) | ?[|｜] ?"
_WORD = re.compile(r"\w+")


class Attribution(NamedTuple):
    title: str | None
    author: str | None
    date: str | None
    updated: str | None


def declared_attribution(about: Metadata) -> Attribution:
    return _attribution(about.title, about.author, about.date, about.updated)


def attribution(
    about: Metadata, pieces: list[Piece], page: PageFeatures, kept: list[bool], units: Sequence[Extent], url: str | None
) -> Attribution:
    content = list(compress(range(len(pieces)), kept))
    title, heading = _title(about, pieces, content)
    top = content[0] if heading is None else heading
    places = [*range(top, top + _AFTER_HEADING), *range(top - 1, top - _BEFORE_HEADING - 1, -1)]
    posts = [unit for unit in units if unit.kind == "post"]
    if posts and posts[0].start < top + _AFTER_HEADING:  # A thread is by whoever began it.
        opening = range(min(top, posts[0].start), posts[0].end)
        near = [pieces[index] for index in (*opening, *places) if 0 <= index < len(pieces)]
    else:
        of_others = {index for unit in units if unit.kind in ("card", "post") for index in range(unit.start, unit.end)}
        families = [page.structure.families[name] for name in _NOT_ABOUT_THE_PAGE]
        near = [
            pieces[index]
            for index in (*places, *range(content[-1], content[-1] + _AFTER_END))
            if 0 <= index < len(pieces)
            and index not in of_others
            and all(family[index] in (0, family[top]) for family in families)
        ]
    written, updated = days_among(near)
    author = about.author
    if not author or author == about.site or not any(author in piece.plain for piece in pieces):
        author = author_among(near) or author
    # What is declared is often the day of a move to new software, or of another time zone.
    date = (written if written != about.updated else None) or about.date or written or _day_in_address(url)
    return _attribution(title, author, date, updated or about.updated)


def _attribution(title: str | None, author: str | None, date: str | None, updated: str | None) -> Attribution:
    return Attribution(title, author, date or updated, updated if date and updated and updated > date else None)


def _day_in_address(url: str | None) -> str | None:
    return first_day((url or "").partition("?")[0].replace("/", "-"))


def _title(about: Metadata, pieces: list[Piece], content: list[int]) -> tuple[str | None, int | None]:
    """A declared title is often written for search engines. A heading that agrees with it is better."""
    declared = [set(_WORD.findall(title.lower())) for title in about.titles]
    site = (about.site or "").lower()
    best, heading = 0.0, None
    # Where the sections have top-level headings too, as in a man page, the first of them is no title.
    has_one_top = sum(pieces[index].level == 1 for index in content) <= 1 or not declared
    middle = content[len(content) // 2]
    for index, piece in enumerate(pieces[: content[-1] + 1]):
        text = _heading_text(piece).lower() if piece.level == 1 or (piece.level and index <= middle) else ""
        if (words := set(_WORD.findall(text))) and text != site:
            agreement = max(
                (len(words & title) ** 2 / len(words) / len(title) for title in declared if title), default=0
            )
            opens = piece.level == 1 and content[0] - _BEFORE_HEADING <= index <= content[0] + _BEFORE_HEADING
            if (rank := agreement + 0.2 * (piece.level == 1) + 0.15 * (opens and (has_one_top or agreement > 0))) > max(
                best, 0.34
            ):
                best, heading = rank, index
    if heading is not None:
        return _heading_text(pieces[heading]), heading
    first = next((index for index, piece in enumerate(pieces) if piece.level == 1), None)
    if about.title or first is None:
        return about.title and _without_site(about.title), None
    return _heading_text(pieces[first]), first


def _heading_text(heading: Piece) -> str:
    """Its plain words lack its code, which is often the name that the page is about."""
    return one_line(plain_text(heading.text.lstrip("#")) if heading.tally.code else heading.plain)


def _without_site(title: str) -> str:
    """A last part that is short, after a longer one, is the site's name."""
    *own, last = re.split(_SEPARATOR, title)
    rest = title.removesuffix(last).rstrip(" |｜–—·•»«›/-:")
    return rest if own and len(last.split()) <= 3 < len(rest.split()) else title
