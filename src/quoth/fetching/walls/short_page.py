"""What a short page has at its core, once its menus and footer are set aside."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from quoth import wall_signs
from quoth.document import Document
from quoth.fetching.walls import signs
from quoth.links import LINK, plain_text

if TYPE_CHECKING:
    from turbohtml import Document as Tree
    from turbohtml import Element

BARE_LETTERS, FEW_LETTERS = 700, 100
# A notice for readers without scripts is a sentence or two. A forum may put a whole thread in `<noscript>`.
NOTICE_LETTERS, NOTICE_LINKS = 400, 3
# Smaller frames are counters, buttons and advertisements.
SMALLEST_FRAME = 150
_ELLIPSIS = re.compile(r"[^.!?]{1,40}(?:…|\.\.\.)")
_TWO_LETTERS = re.compile(r"(?:[\W_]*+[^\W_]){2}")
_NOT_WORDS = re.compile(r"[\W_]+")


def words_of(markdown: str) -> str:
    return plain_text(markdown).replace("#", "").strip()


def size_of(lines: list[str]) -> int:
    """In bytes of UTF-8, which weigh the scripts of the world more evenly than characters do."""
    return sum(len(line.encode()) for line in lines)


def prose_of(document: Document) -> Iterator[str]:
    """The lines of the main content that are more than a heading or a row of links."""
    lines = (
        line
        for block in document.blocks
        if not block.dropped and block.kind != "heading"
        for line in block.text.splitlines()
    )
    return (words_of(line) for line in lines if _TWO_LETTERS.match(LINK.sub("", line)))


def prose_size(document: Document, enough: int) -> int:
    """It stops counting once it is past `enough`."""
    size = 0
    for line in prose_of(document):
        if (size := size + size_of([line])) > enough:
            break
    return size


class ShortPage:
    def __init__(self, body: bytes, document: Document) -> None:
        from quoth.conversion.html.page import parse_tree

        self.body = body
        self.document = document
        self.text = words_of(document.markdown)
        self._tree = tree = parse_tree(body)
        scripts = tree.select(signs.SCRIPTS)
        self.is_scripted = bool(scripts)
        self.has_bundle = any(script.attr("src") for script in scripts)
        self._notices = "".join(_notice(parse_tree(fallback.text)) for fallback in tree.select("noscript"))
        tree.remove("script, style, template, noscript")
        self.has_empty_mount = self.is_scripted and any(not mount.text.strip() for mount in tree.select(signs.MOUNTS))
        self.asks_consent = self._asks_consent()
        self.is_consent_form = _is_own_content(
            tree, tree.select_one(wall_signs.CONSENT_HOST_FORM), "dialog, [role*=dialog], [aria-modal]"
        )
        furniture = _letters("".join(element.text for element in tree.select(signs.FURNITURE)))
        tree.remove(f"{signs.FURNITURE}, {signs.OVERLAYS}")
        self.prose = [line for line in prose_of(document) if "©" not in line and _letters(line) not in furniture]
        self.size = size_of(self.prose)
        self._core = _letters(core.text) if (core := tree.select_one("body")) else ""
        self.is_bare = len(self._core) < BARE_LETTERS
        """Not an index or a listing, which have little prose but many links."""

    def has(self, selector: str) -> bool:
        return self._tree.select_one(selector) is not None

    def says(self, words: str) -> bool:
        return re.search(words, self.text, re.MULTILINE) is not None

    def is_placeholder(self, line: str) -> bool:
        """Whether a line of its prose only stands in for what scripts will bring."""
        letters = _letters(line)
        is_notice = letters in self._notices and letters not in self._core
        return is_notice or bool(
            re.search(wall_signs.PLACEHOLDER, line) or (self.has_bundle and _ELLIPSIS.fullmatch(line))
        )

    @property
    def has_more_than_notice(self) -> bool:
        """Whether it asks for scripts only in `<noscript>`, and has some lines of text outside it."""
        placeholders = filter(self.is_placeholder, self.prose)
        is_in_noscript = self._notices and all(_letters(line) in self._notices for line in placeholders)
        return bool(is_in_noscript) and len(self._core) > FEW_LETTERS

    @property
    def is_mostly_login_form(self) -> bool:
        field = self._tree.select_one(signs.PASSWORD_FIELD)
        form = field.closest("form") if field else None
        # Some frameworks put the whole page in one form, whose text is then not about logging in.
        if form is None or form.select_one("main, article, textarea, [name=__VIEWSTATE]"):
            return False
        return self.is_bare and 2 * len(_letters(form.text)) > len(self._core)

    @property
    def is_blank(self) -> bool:
        """Whether it has a heading at most."""
        return not self.prose and not self.has("a[href]")

    @property
    def frames(self) -> tuple[str, ...]:
        shown = (frame for frame in self._tree.select(signs.FRAMES) if frame.tag == "frame" or not _is_small(frame))
        addresses = ((frame.attr("src") or frame.attr("data") or "").strip() for frame in shown)
        return tuple(address for address in addresses if address and not re.match(r"#|(?!https?:)\w+:", address))

    @cached_property
    def names(self) -> list[str]:
        """What the page calls itself: the parts of its title, and its first heading."""
        heading = self._tree.select_one("h1, h2")
        parts = re.split(r" [|·–—:-] |, ", self.document.title or "")
        return [*parts, " ".join(heading.text[:300].split())] if heading else parts

    def is_named(self, name: str) -> bool:
        return any(re.fullmatch(name, own) for own in self.names)

    def _asks_consent(self) -> bool:
        """Whether it has a button to agree with, other than on a banner beside the page's own content."""
        buttons = self._tree.select("button, input[type=submit], input[type=button], a[role=button]")
        labelled = (
            (button, (button.attr("value") if button.tag == "input" else button.text) or "") for button in buttons
        )
        choice = next(
            (button for button, label in labelled if re.fullmatch(wall_signs.CONSENT_CHOICE, label.strip())), None
        )
        return _is_own_content(self._tree, choice)


def _is_own_content(tree: "Tree", element: "Element | None", banners: str = "") -> bool:
    """Rather than a part of a banner beside the page's own content."""
    if element is None or (banners and element.closest(banners)):
        return False
    own = tree.select_one("main, article")
    return own is None or not own.text.strip() or own in element.ancestors


def _letters(text: str) -> str:
    return _NOT_WORDS.sub("", text)


def _notice(fallback: "Tree") -> str:
    """The letters of a `<noscript>`, unless it has enough to be content."""
    letters = _letters(fallback.root.text) if fallback.root else ""
    is_short = len(letters) < NOTICE_LETTERS and len(fallback.select("a")) <= NOTICE_LINKS
    return letters if is_short and ("javascript" in letters.lower() or not fallback.select_one("article, time")) else ""


def _is_small(frame: "Element") -> bool:
    sizes = (frame.attr(name) or "" for name in ("width", "height"))
    return any(size.isdecimal() and int(size[:9]) < SMALLEST_FRAME for size in sizes)
