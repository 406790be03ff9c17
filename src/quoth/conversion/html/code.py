"""Code blocks: their exact text and their language."""

import re
from collections.abc import Iterator
from itertools import islice

from turbohtml import Element, Node, Text

from quoth.conversion.html.inline import fence
from quoth.document import visible

_NOT_CODE = (
    "button, .lineno, .linenos, .ln, .lnt, .line-number, .linenumber, .line-numbers-rows, .gutter, .hljs-ln-numbers, "
    ".react-syntax-highlighter-line-number, .blob-num, .code-line-number, [data-nosnippet], .copy-button, .copybutton"
)
_LINE_TAGS = frozenset({"div", "p", "li", "tr"})
_LINE_CLASSES = ("line", "code-line", "token-line", "cm-line")
_LINES = ", ".join(("br", *sorted(_LINE_TAGS), *(f".{name}" for name in _LINE_CLASSES)))
_LANGUAGE = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-source-|highlight-(?:text-)?|brush: ?|sourceCode |src-|(?=rust(?:\s|$)))"
    r"([\w+#.-]{1,24})"
)
_LANGUAGE_NAME = re.compile(r"[a-z][a-z0-9+#.-]{0,23}")
_NO_LANGUAGE = frozenset({"default", "none", "text", "plain", "plaintext", "txt", "auto", "undefined", "wrapper"})
# Highlighters put the language on a wrapper, and some wrap a table for the line numbers in between.
_WRAPPERS = 7


def source_of(element: Element) -> str:
    """The text as a reader would copy it, without blank lines around it."""
    element.remove(_NOT_CODE)
    text = visible(text_of(element).replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")).rstrip()
    indented = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, indented) + 1 :]


def text_of(element: Element) -> str:
    return "".join(_with_line_ends(element)) if element.select_one(_LINES) else element.text


def fenced(source: str, element: Element) -> str:
    ticks = fence(source, 3)
    return f"{ticks}{_language(element)}\n{source}\n{ticks}"


def is_gutter(element: Element) -> bool:
    """Whether this only numbers the lines of the code beside it."""
    numbers = element.text.split()
    return bool(numbers) and numbers == [str(number + 1) for number in range(len(numbers))]


def _with_line_ends(element: Element) -> Iterator[str]:
    """The text of code whose lines are elements. A newline that follows such a line is the same line end."""
    todo: list[Node | None] = [element]
    line_open = end_owed = False
    while todo:
        node = todo.pop()
        if node is None:
            end_owed = end_owed or line_open
        elif isinstance(node, Text) and (text := node.data):
            in_table = (
                text.isspace() and isinstance(node.parent, Element) and node.parent.tag in ("table", "tbody", "tr")
            )
            if not in_table:
                yield "\n" + text if end_owed and text[0] != "\n" else text
                line_open, end_owed = text[-1] != "\n", False
        elif isinstance(node, Element):
            if node.tag == "br":
                yield "\n\n" if end_owed else "\n"
                line_open = end_owed = False
            elif node.tag in _LINE_TAGS or any(map(node.has_class, _LINE_CLASSES)):
                if end_owed or (line_open and node.tag in _LINE_TAGS):
                    yield "\n"
                line_open, end_owed = node.select_one(_LINES) is None, False
                todo.append(None)
            todo.extend(reversed(node.children))


def _language(element: Element) -> str:
    for node in (element.select_one("code"), element, *islice(element.ancestors, _WRAPPERS)):
        if not isinstance(node, Element):
            continue
        if node.tag in ("body", "main", "article", "section"):
            break
        named = _LANGUAGE.search(node.attr("class") or "")
        language = (node.attr("data-language") or node.attr("data-lang") or (named[1] if named else "")).lower()
        if _LANGUAGE_NAME.fullmatch(language):
            return "" if language in _NO_LANGUAGE else language
    return ""
