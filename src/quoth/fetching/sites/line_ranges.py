"""The lines of a file that a code host's fragment names: `#L10-L20` on GitHub, `#L10-20` on GitLab."""

import re
from dataclasses import replace

from quoth.conversion import verbatim
from quoth.document import Document
from quoth.errors import UsageError
from quoth.fetching.context import with_note
from quoth.net.url import Url

_LINES = re.compile(r"L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?")


def named_lines(url: Url, document: Document) -> Document | None:
    named = _LINES.fullmatch(url.fragment)
    if not named or "/blob/" not in url.path or document.format in ("html", "notebook", "feed", "pdf"):
        return None
    lines = document.markdown.removesuffix("\n").split("\n")
    first, last = sorted((max(1, int(named[1])), max(1, int(named[2] or named[1]))))
    if first > len(lines):
        raise UsageError(
            f"The file has only {len(lines):,} lines", f"Ask for earlier ones, or drop the #{url.fragment}."
        )
    part = replace(document, blocks=tuple(verbatim.blocks("\n".join(lines[first - 1 : last]))))
    return with_note(part, f"Lines {first}–{min(last, len(lines))} of {len(lines)}.")
