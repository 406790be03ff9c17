"""Source code in any language, verbatim. A unit is a definition with its comment, found by its layout."""

import re
from dataclasses import dataclass

from quoth.conversion import verbatim
from quoth.conversion.units import Extent
from quoth.document import Document

# A longer line is minified code or data.
LONGEST_LINE = 400
# Parameters may take so many lines before the brace that opens the body.
SIGNATURE_LINES = 16

_NAME = r"[A-Za-z_$][\w$]*+"
_KEYWORD = re.compile(
    r"(?:(?:[a-z]++(?:\([a-z ]++\))?|\"C\") ++){0,4}?"
    r"(?:def|defp|defmodule|class|function\*?|func|fun|fn|sub|proc|struct|enum|union|interface|trait|impl|module|mod"
    r"|object|record|protocol|extension|type|message|service|macro_rules!)"
    rf"(?:<[^>]*+>)? ++(?:\([^)]*+\) *+|class |self\.)?({_NAME}(?:(?:\.|::?){_NAME})*+[?!]?)"
    r"(?! *+[*&]| \w++ *+[;=(,\[])"
)
_ASSIGNED = re.compile(
    rf"(?:[a-z]++ ++){{0,3}}({_NAME}(?:\.{_NAME})*+)(?: *+:[^=]++)? *+(?:[=:]|<-) *+"
    rf"(?:async *+)?(?:function\b|(?:\([^)]*+\)|{_NAME})[^=]*+=>|\($)"
)
_CONSTANT = re.compile(rf"(?:[a-z]++ ++){{0,3}}({_NAME}(?:\.{_NAME})*+)(?: *+:[^=]++)? *+= *+[\w.]*+[\[{{(]++$")
_CALL_SHAPED = re.compile(rf"(?:[\w$:<>,.*&\[\]?~]++ ++){{0,8}}?[*&]*+((?:{_NAME}::)*+~?{_NAME})(?:<[^>(]*+>)? ?\(")
_CONTROL = re.compile(
    r"(?:if|unless|until|elsif|else|elif|for|foreach|while|switch|catch|return|do|try|with|using|lock|match|when|new|await|throw|case"
    r"|synchronized|import|from|go|defer|select|function(?= ?\())\b"
)
_ABOVE = ("#", "//", "/*", "*", "--", ";;", "%", "@", "template")  # Comments, decorators and attributes.
_CLOSES = re.compile(r"[}\])]|end\b")
_TRIPLE_QUOTES = ('"""', "'''")
_STRING_OR_COMMENT = re.compile(r""""{3}|'{3}|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|#.*""")


@dataclass(slots=True)
class _Open:
    name: str
    indent: int
    start: int
    body: int
    has_braces: bool


def document(text: str) -> Document:
    return Document(verbatim.blocks(text, units=_definitions(verbatim.with_line_feeds(text))))


def _definitions(text: str) -> list[Extent]:
    lines = text.split("\n")
    found: list[Extent] = []
    stack: list[_Open] = []
    position = end = 0  # `end` is that of the last line of code.
    above = None  # Where the comment above this line starts.
    in_string = comment_end = ""

    def close() -> None:
        closed = stack.pop()
        found.append(Extent("definition", closed.start, closed.body, verbatim.past_blank_lines(text, end), closed.name))

    for number, line in enumerate(lines):
        start, position, code = position, min(position + len(line) + 1, len(text)), line.strip()
        if comment_end or (comment_end := _block_comment_end(line)):
            above = start if above is None else above
            comment_end = "" if comment_end in line or in_string else comment_end
            continue
        is_text = in_string or code.startswith(_TRIPLE_QUOTES)
        in_string = _open_string(code, in_string)
        if is_text or len(code) > LONGEST_LINE:
            end, above = position, None
            continue
        indent = verbatim.indentation(line)
        if not code or code.startswith(_ABOVE):
            above = None if not code else start if above is None else above
            if code and stack and indent > stack[-1].indent:  # It may also be a statement's last line: `% name)`.
                end = position
            continue
        name, has_braces = _defined(code, lines, number, indent)
        is_closer = _CLOSES.match(code) is not None
        # Between braces, a line at the margin may be a label or the text of a string.
        while stack and indent <= stack[-1].indent and not (is_closer and indent == stack[-1].indent):
            if stack[-1].has_braces and not name and not is_closer:
                break
            close()
        end = position
        if name:
            first = start if above is None else max(above, found[-1].end if found else 0)
            stack.append(_Open(name, indent, first, position, has_braces))
        is_complete = code.endswith(("}", "};", ";")) if name else is_closer and not code.endswith(("{", ":", "(", "["))
        if stack and indent == stack[-1].indent and is_complete and not (code[0] in ")]" and stack[-1].has_braces):
            close()
        # In C, the type that a function returns may have a line of its own.
        is_type = not name and not indent and not stack and re.fullmatch(r"[\w *&:<>]++", code) and not is_closer
        above = (start if above is None else above) if is_type else None
    while stack:
        close()
    return found


def _open_string(code: str, quotes: str) -> str:
    """The triple quotes that are open after a line, given those that were before it."""
    if '"""' not in code and "'''" not in code:
        return quotes
    at = 0
    while True:
        if quotes and (at := code.find(quotes, at) + len(quotes)) < len(quotes):
            return quotes
        if not (found := _STRING_OR_COMMENT.search(code, at, at + LONGEST_LINE)):
            return ""
        quotes, at = found[0] if found[0] in _TRIPLE_QUOTES else "", found.end()


def _block_comment_end(line: str) -> str:
    """What ends the comment that this line opens: C's, or the documentation of Perl and Ruby."""
    if line.lstrip().startswith("/*"):
        return "*/"
    return "=end" if line.startswith("=begin") else "=cut" if line.startswith(("=head", "=pod", "=item")) else ""


def _defined(code: str, lines: list[str], number: int, indent: int) -> tuple[str, bool]:
    """The name that a line defines, if any, and whether its body is in braces."""
    if _CONTROL.match(code):
        return "", False
    if match := _KEYWORD.match(code) or _ASSIGNED.match(code):
        is_item = code.endswith(",") and code.count("(") <= code.count(")")  # Else its parameters go on.
        return ("", False) if indent and (is_item or code.endswith("= (")) else (match[1], _opens_brace(lines, number))
    if not indent and (match := _CONSTANT.match(code)):
        return match[1], False
    if (match := _CALL_SHAPED.match(code)) and "=>" not in code and not re.search(r"\([^)]*(?:func|[\"'`])", code):
        return (match[1], True) if _opens_brace(lines, number, after_parameters=True) else ("", False)
    return "", False


def _opens_brace(lines: list[str], number: int, *, after_parameters: bool = False) -> bool:
    """Whether the signature that begins on this line ends in `{`."""
    depth = 0
    for offset, line in enumerate(lines[number : number + SIGNATURE_LINES]):
        code = line[:LONGEST_LINE].partition(" //")[0].strip()
        is_continued = depth > 0 or code.startswith(("{", ":", "throws", "where", "const", "->"))
        if offset and not is_continued:
            return False
        depth += code.count("(") - code.count(")")
        if code.endswith("{") or (offset and code.startswith("{") and not depth):
            return not (after_parameters and depth)
        if code.endswith((";", ":")) and depth <= 0:
            return False
    return False
