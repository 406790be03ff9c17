"""Code blocks: their exact text and their language."""

import re
from collections.abc import Iterator
from itertools import islice

from turbohtml import Element, Node, Text

from quoth.conversion.escaping import fence
from quoth.document import visible

_NOT_CODE = (
    "button, .lineno, .linenos, .ln, .lnt, .line-number, .linenumber, .line-numbers-rows, .gutter, .hljs-ln-numbers, "
    ".react-syntax-highlighter-line-number, .blob-num, .code-line-number, [data-nosnippet], .copy-button, .copybutton"
)
_NUMBERS_LINES = r"(?i)select|line|gutter|lnum"
_LINE_TAGS = frozenset({"div", "p", "li", "tr"})
_LINE_CLASSES = ("line", "code-line", "token-line", "cm-line")
_LINES = ", ".join(("br", *sorted(_LINE_TAGS), *(f".{name}" for name in _LINE_CLASSES)))
_LANGUAGE = (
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
    if next(element.stripped_strings, "").isdecimal():
        _remove_line_numbers(element)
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
    numbers = text_of(element).split()
    return _count_up(numbers) and (numbers[0] == "1" or len(numbers) > 1 or bool(element.attr("class")))


def toolbar_of(block: Element) -> list[Element]:
    """The boxes that stand in a `<pre>` before its code. They hold a file's name, its language and buttons."""
    children = block.children
    if len(children) > 4 or not isinstance(children[0], Element) or children[0].tag not in ("div", "span"):
        return []
    if any(isinstance(child, Text) and child.data.strip() for child in children):
        return []
    *boxes, last = (child for child in children if isinstance(child, Element))
    return boxes if last.tag == "code" and all("\n" not in box.text.strip() for box in boxes) else []


def _count_up(numbers: list[str]) -> bool:
    if not numbers or not numbers[0].isdecimal() or len(numbers[0]) > 9:
        return False
    return numbers == [str(int(numbers[0]) + step) for step in range(len(numbers))]


def _remove_line_numbers(block: Element) -> None:
    """Like elements that count up, one a line. Numbers in output have no such style, and touch no word."""
    marks = [span for span in block.iter_elements(("span", "td", "div", "a")) if span.text.strip().isdecimal()]
    if not marks:
        return
    look = [marks[0].tag, marks[0].attr("class"), marks[0].attr("style")]
    marks = [mark for mark in marks if [mark.tag, mark.attr("class"), mark.attr("style")] == look]
    is_glued = any(mark.next_sibling is not None and mark.next_sibling.text[:1].isalpha() for mark in marks)
    if _count_up([mark.text.strip() for mark in marks]) and (is_glued or re.search(_NUMBERS_LINES, str(look))):
        for mark in marks:
            mark.extract()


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
                before = node.previous_sibling  # A line that is a `span` ends only with its `br`.
                yield "\n\n" if end_owed and not (isinstance(before, Element) and before.tag == "span") else "\n"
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
        named = re.search(_LANGUAGE, node.attr("class") or "")
        language = (node.attr("data-language") or node.attr("data-lang") or (named[1] if named else "")).lower()
        if _LANGUAGE_NAME.fullmatch(language):
            return "" if language in _NO_LANGUAGE else language
    return ""
