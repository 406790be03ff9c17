"""Text with no format of its own: tells prose from source code, and from Markdown under another name."""

import re

from quoth.conversion import code, ini, markdown, plain
from quoth.conversion.source import Source
from quoth.document import Document

# A comment in a script looks like a heading, so it takes a second sign: a subheading, a fence or a list of links.
_MARKDOWN_TITLE = re.compile(r"^# \S", re.MULTILINE)
_MARKDOWN_BODY = re.compile(r"\n\r?\n## \S|\n```|\n[-*] \[[^\]\n]{1,200}\]\(")
_PROSE_EXTENSIONS = ("txt", "text", "rst", "adoc", "man", "log")
# As in `README.en` and `changelog.Debian`, where the ending is no format.
_PROSE_NAME = re.compile(r"(?:README|NEWS|COPYING|LICEN[CS]E|INSTALL|CHANGES|(?i:changelog))\.")
_CODE_LINE = re.compile(r"(?:[{}]|\);|\):)\r?$", re.MULTILINE)
_SAMPLE = 20_000


def read(source: Source) -> Document:
    text = source.text()
    sample = text[:_SAMPLE]
    if source.extension in ("", "txt") and _is_markdown(sample):  # Such as llms.txt.
        return markdown.document(text)
    if source.extension in _PROSE_EXTENSIONS or source.extension.isdigit():
        return plain.document(text)
    if ini.opens(sample):
        return ini.document(text)
    may_be_prose = not source.extension or _PROSE_NAME.match(source.name)
    return plain.document(text) if may_be_prose and not _is_code(sample) else code.document(text)


def _is_code(text: str) -> bool:
    return text.startswith("#!") or len(_CODE_LINE.findall(text)) > text.count("\n") / 15


def _is_markdown(text: str) -> bool:
    return bool(not text.startswith("#!") and _MARKDOWN_TITLE.search(text) and _MARKDOWN_BODY.search(text))
