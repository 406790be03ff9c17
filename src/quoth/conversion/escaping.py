"""Keeps a file's own characters from being read as Markdown, with as few backslashes as that takes."""

import re

_MARKUP = re.compile(
    r"`|\\(?![^\W_]| )|\](?=\()|<(?=[A-Za-z/!?])|&(?=#?\w{1,32};)|~(?=~)|(?<=~)~"
    r"|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])"
)
_BLOCK_START = re.compile(r"#{1,6}(?: |$)|>|[-+*:](?: |$)|[-=_*|: ]+$|\||\[[^\]]*\]:")
_ITEM_NUMBER = re.compile(r"\d{1,9}(?=[.)](?: |$))")
_BACKTICKS = re.compile(r"`+")
_FORMULA = re.compile(
    r"\$\$([^$]{1,2000}+)\$\$|\$([^$\s][^$]{0,500}+)\$|\\[(\[]((?:[^\\]|\\[^()\[\]]){1,2000}+)\\[)\]]"
)
_IS_TEX = re.compile(r"\\[a-zA-Z]{2}|[_^]\{|[a-z][_^]\w\b.*[-+=]")
_IS_NO_TEX = re.compile(r"\]\(|<[A-Za-z/!?][^<>]*>|`")


def escaped(text: str) -> str:
    """Plain text that is all of its block or cell."""
    return escape(text, unpaired(text)) if may_be_markup(text) else text


def fence(code: str, shortest: int) -> str:
    """A run of backticks that `code` cannot close."""
    if "`" not in code:
        return "`" * shortest
    return "`" * max(shortest, 1 + max(map(len, _BACKTICKS.findall(code))))


def escape_start(line: str) -> str:
    """`line`, made unable to open a heading, list, quote, rule or table."""
    first = line[0]
    if first.isalpha() or (first == "[" and "]:" not in line):
        return line
    if first.isdigit():
        number = _ITEM_NUMBER.match(line)
        return f"{number[0]}\\{line[number.end() :]}" if number else line
    return "\\" + line if _BLOCK_START.match(line) else line


def may_be_markup(text: str) -> bool:
    """Several times as fast as a regular expression."""
    return (
        "*" in text
        or "_" in text
        or "`" in text
        or "\\" in text
        or "<" in text
        or "](" in text
        or "~~" in text
        or ("&" in text and ";" in text)
    )


def unpaired(block: str) -> str:
    """Emphasis takes two marks, so one that has no partner in its block is harmless."""
    return "*" * (block.count("*") == 1) + "_" * (block.count("_") == 1)


def escape(text: str, harmless: str) -> str:
    """TeX that a script has yet to render stays as it is."""
    if "$" not in text and "\\" not in text:
        return _escape_marks(text, harmless)
    parts: list[str] = []
    end = 0
    for formula in _FORMULA.finditer(text):
        tex = formula[formula.lastindex or 0]
        if _IS_TEX.search(tex) and not _IS_NO_TEX.search(tex):
            dollars = "$$" if formula[0].startswith(("$$", "\\[")) else "$"
            parts += _escape_marks(text[end : formula.start()], harmless), dollars, tex.strip(), dollars
            end = formula.end()
    return "".join([*parts, _escape_marks(text[end:], harmless)])


def _escape_marks(text: str, harmless: str) -> str:
    return _MARKUP.sub(lambda found: found[0] if found[0] in harmless else "\\" + found[0], text)
