"""A patch, verbatim. A unit is the change to one file, under that file's path."""

import re
from itertools import pairwise

from quoth.conversion import verbatim
from quoth.conversion.source import Source
from quoth.conversion.units import Extent
from quoth.document import Document

_GIT_FILE = re.compile(r'^diff --git .{1,500} "?b/([^\r\n"]++)', re.MULTILINE)
_FILE = re.compile(r"^--- (?:a/)?([^\t\r\n]++).*+\n\+\+\+ (?:b/)?([^\t\r\n]++).*+\n@@ ", re.MULTILINE)
# In a series, the next commit's message is no part of the last file's change.
_COMMIT = re.compile(r"^(?:From|commit) [0-9a-f]{40}\b", re.MULTILINE)


def read(source: Source) -> Document:
    text = source.text()
    paths = {file.start(): file[1] for file in _GIT_FILE.finditer(text)} or {
        file.start(): file[1] if file[2] == "/dev/null" else file[2] for file in _FILE.finditer(text)
    }
    edges = sorted({*paths, *(commit.start() for commit in _COMMIT.finditer(text)), len(text)})
    units = [Extent("value", start, start, end, paths[start]) for start, end in pairwise(edges) if start in paths]
    return Document(verbatim.blocks(text, units=units))
