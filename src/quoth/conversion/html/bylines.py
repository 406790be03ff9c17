"""Who wrote something and when, as the page shows it."""

import re
from collections.abc import Iterable
from itertools import islice

from turbohtml import Document, Element, Text

from quoth.conversion.html.classes import Classes
from quoth.conversion.html.layout import Piece
from quoth.dates import days_in, first_day
from quoth.document import one_line

AUTHOR = "quoth-author"

# A line that is longer is a sentence that mentions a day or a person.
MAX_BYLINE = 140
_MAX_NAME, _MAX_NAME_WORDS = 60, 6
_MAX_AUTHORS = 2000

_DECLARED = "a[rel~=author], [itemprop~=author], [data-testid*=uthor]"
_CLASS_PARTS = ("uthor", "yline", "sername", "user-name")
_CLASSES = ("user", "creator", "hnuser", "poster", "user-details", "message-name", "postprofile")
# As DocBook, hCard and schema.org mark the parts of a name.
_GIVEN_NAME = ".firstname, .given-name, [itemprop=givenName]"
_FAMILY_NAME = ".surname, .family-name, [itemprop=familyName]"
_PROFILE = re.compile(r"/(?:author|users?/|u/|member|[pP]rofile)")
_ABOUT_THE_AUTHOR = re.compile(r"bio|title|role|job|desc|count|badge|date|time|label|flair|rank", re.IGNORECASE)
_BY = (
    r"(?:(?:(?:originally )?written|posted|words|story|published|created|started) )?by|authors?|words|contributors?"
    r"|von|par|por|door|autor(?:in)?|auteur"
)
_INTRODUCTION = re.compile(rf"(?:{_BY})\b ?:? ?", re.IGNORECASE)
_BY_LINE = re.compile(rf"(?:^|[|•·] ?|\d,? )(?:{_BY}) ?:? ((?-i:[A-ZÀ-Þ]).*)", re.IGNORECASE)
_AFTER_NAME = re.compile(r" ?[|•·/<(–—] ?| - | on | in | at |,? (?:last )?(?:updated|published|posted)", re.IGNORECASE)
_NO_NAME = (
    r"(?i)\b(?:about|view|more|read|share|follow|profile|log ?in|sign|posts?|articles?|all|users?|members?|comments?"
    r"|register|account|ago|min|updated|published|posted|reviewed|edited|our|your|my|contact|join|subscribe"
    r"|o(?:n|ff)line|author|avatar|[ap]m)\b|[{}?!]|(?-i:^[A-Z]{2}$)"
)
_STRAY_WORDS = ("and", "on", "in", "http", "https")
_UPDATED = r"(?i)updat|modif|edited|revised|changed|aktualisiert|geändert|mis à jour|actualiz|更新"
_TIME = re.compile(r"\d[-/.]\d\d?[-/.]\d\d|\d:\d\d\b")
_ANOTHER_DAY = r"(?i)join|regist|since|member|review|expire|deadline|until|retrieved|accessed|©"


def mark_authors(tree: Document, classes: Classes) -> None:
    """Wraps each name that the markup calls an author's in an `AUTHOR` element."""
    marked: set[Text] = set()
    profiles = [link for link in tree.iter_elements("a") if _PROFILE.search(link.attr("href") or "")]
    candidates = (*tree.select(_DECLARED), *profiles, *classes.containing(*_CLASS_PARTS), *classes.named(_CLASSES))
    for element in islice(dict.fromkeys(candidates), _MAX_AUTHORS):
        names = element.attr("class") or ""
        if len(element) > 12 or (_ABOUT_THE_AUTHOR.search(names) and "name" not in names and element.tag != "a"):
            continue
        texts = islice(
            (node for node in islice(element.descendants, 40) if type(node) is Text and node.data.strip()), 3
        )
        name = next((text for text in texts if name_in(text.data)), None)
        if name is not None and name not in marked and sum(map(len, islice(element.stripped_strings, 30))) < 300:
            marked.add(name)
    for name in marked:
        given = name.parent if isinstance(name.parent, Element) and name.parent.matches(_GIVEN_NAME) else None
        after = islice(given.next_siblings, 4) if given else ()
        family = next((node for node in after if isinstance(node, Element) and node.matches(_FAMILY_NAME)), None)
        if given and family:
            given.wrap_siblings(Element(AUTHOR), until=family)
        else:
            name.wrap(Element(AUTHOR))


def name_in(text: str) -> str:
    """The name in a text that is no more than a name and a word like "by"; or nothing."""
    text = " ".join(text[: 4 * MAX_BYLINE].split())
    if found := _INTRODUCTION.match(text):
        text = text[found.end() :]
    text = text[: next((start for _, start, _ in days_in(text)), None)]
    name = _AFTER_NAME.split(text, maxsplit=1)[0].strip(" ,:;-")
    is_name = 1 < len(name) <= _MAX_NAME and name.count(" ") < _MAX_NAME_WORDS and any(map(str.isalpha, name))
    return one_line(name) if is_name and not re.search(_NO_NAME, name) and name.lower() not in _STRAY_WORDS else ""


def author_among(pieces: Iterable[Piece]) -> str | None:
    is_announced = False
    for piece in pieces:
        if piece.tally.authors:
            return ", ".join(dict.fromkeys(piece.tally.authors))
        if len(piece.plain) <= MAX_BYLINE:
            found = _BY_LINE.search(piece.plain)
            if name := name_in(found[1] if found else piece.plain if is_announced else ""):
                return name
        is_announced = _INTRODUCTION.fullmatch(piece.plain) is not None
    return None


def shows_a_time(piece: Piece) -> bool:
    is_dated = piece.tally.time or piece.plain.endswith(" ago") or _TIME.search(piece.plain) or first_day(piece.plain)
    return bool(is_dated) and not re.search(_ANOTHER_DAY, piece.plain)


def days_among(pieces: Iterable[Piece]) -> tuple[str | None, str | None]:
    """The first day of writing, and the first of an update."""
    found: dict[bool, str] = {}
    label = ""
    for piece in pieces:
        text = piece.plain if len(piece.plain) <= MAX_BYLINE and piece.kind != "code" else ""
        days = list(days_in(text))
        if not days and (declared := first_day(piece.tally.time)) and (text or not piece.plain):
            days = [(declared, len(text), len(text))]
        previous = 0
        for day, start, end in days:
            before = text[previous:start] if start or previous else label
            is_in_sentence = len(text.split()) > 12 and text.endswith(".")
            if not re.search(_ANOTHER_DAY, before[-24:]) and not is_in_sentence and piece.level != 1:
                found.setdefault(bool(re.search(_UPDATED, before)), day)
            previous = end
        label = text if len(text) < 24 and not days else ""
    return found.get(False), found.get(True)
