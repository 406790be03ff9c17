"""What a short page has at its core, once its menus and footer are set aside."""

import re
from functools import cached_property

from quoth import wall_signs
from quoth.document import Document
from quoth.fetching.walls import signs

BARE_LETTERS = 700
_LINK = re.compile(r"\[(?:[^\[\]\\]|\\.){0,300}+\]\([^\s)\]]{0,2000}+\)")
_NOT_WORDS = re.compile(r"[\W_]+")


def words_of(markdown: str) -> str:
    return re.sub(r"\]\([^\s)\]]{0,2000}+\)|[#*\[\\]", "", markdown).strip()


def size_of(lines: list[str]) -> int:
    """In bytes of UTF-8, which weigh the scripts of the world more evenly than characters do."""
    return sum(len(line.encode()) for line in lines)


def prose_of(document: Document) -> list[str]:
    """The lines of the main content that are more than a heading or a row of links."""
    lines = (
        line
        for block in document.blocks
        if not block.dropped and block.kind != "heading"
        for line in block.text.splitlines()
    )
    return [words_of(line) for line in lines if len(_NOT_WORDS.sub("", _LINK.sub("", line))) > 1]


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
        tree.remove("script, style, template, noscript")
        self.has_empty_mount = self.is_scripted and any(not mount.text.strip() for mount in tree.select(signs.MOUNTS))
        self.asks_consent = self._asks_consent()
        furniture = _NOT_WORDS.sub("", "".join(element.text for element in tree.select(signs.FURNITURE)))
        tree.remove(f"{signs.FURNITURE}, {signs.OVERLAYS}")
        self.prose = [
            line for line in prose_of(document) if "©" not in line and _NOT_WORDS.sub("", line) not in furniture
        ]
        self.size = size_of(self.prose)
        self.is_bare = len(_NOT_WORDS.sub("", core.text if (core := tree.select_one("body")) else "")) < BARE_LETTERS
        """Not an index or a listing, which have little prose but many links."""

    def has(self, selector: str) -> bool:
        return self._tree.select_one(selector) is not None

    def says(self, words: str) -> bool:
        return re.search(words, self.text, re.MULTILINE) is not None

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
        own = self._tree.select_one("main, article")
        return choice is not None and (own is None or not own.text.strip() or own in choice.ancestors)
