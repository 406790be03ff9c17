"""Plain text and source code, verbatim."""

import re

from quoth.conversion import markdown, verbatim
from quoth.conversion.source import Source
from quoth.document import Document

# A comment in a script looks like a heading, so it takes a second sign: a subheading, a fence or a list of links.
_MARKDOWN_TITLE = re.compile(r"^# \S", re.MULTILINE)
_MARKDOWN_BODY = re.compile(r"\n\r?\n## \S|\n```|\n[-*] \[[^\]\n]{1,200}\]\(")
_SAMPLE = 20_000


def read(source: Source) -> Document:
    text = source.text()
    if source.extension in ("", "txt") and _is_markdown(text[:_SAMPLE]):  # Such as llms.txt.
        return markdown.document(text)
    return Document(verbatim.blocks(text))


def _is_markdown(text: str) -> bool:
    return bool(not text.startswith("#!") and _MARKDOWN_TITLE.search(text) and _MARKDOWN_BODY.search(text))
