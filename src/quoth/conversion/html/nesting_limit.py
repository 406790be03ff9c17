"""Keeps a page's elements within the depth up to which the parser takes linear time."""

import re

from quoth.conversion.source import count_tags

# The parser's own limit is about 512. Real pages are under 100 deep.
MAX_NESTING = 400
# With fewer tags, even quadratic time is short, and a usual page is spared the check.
CHECKED_FROM = 8000

_TAG = rb"<(?:!--(?:[^-]++|-(?!->))*+|(script|style)\b(?:[^<]++|<(?!/\1))*+|(/?)([a-zA-Z][\w-]{0,40}+)[^>]*+(?<!/))"
_NEVER_NESTED = frozenset(b"area base br col embed hr img input link meta option param source track wbr".split())
# A start tag of these ends an open one of its kind.
_SELF_ENDING = frozenset(b"a p li dt dd td th tr".split())
_SELF_ENDING_REACH = 6
_CONTAINERS = frozenset(b"ul ol dl table".split())


def within_nesting_limit(data: bytes) -> bytes:
    """Where elements nest too deeply, the inner half of them is closed. No text is lost."""
    if count_tags(data) < CHECKED_FROM:
        return data
    parts: list[bytes] = []
    copied = 0
    open_tags: list[bytes] = []
    for tag in re.finditer(_TAG, data):
        name = (tag[3] or b"br").lower()
        if name in _NEVER_NESTED:
            continue
        if tag[2]:
            if name in open_tags:
                while open_tags.pop() != name:
                    pass
            continue
        if name in _SELF_ENDING:
            _end_open(open_tags, name)
        if len(open_tags) == MAX_NESTING:
            closed = [b"</%s>" % open_tags.pop() for _ in range(MAX_NESTING // 2)]
            parts += data[copied : tag.start()], *closed
            copied = tag.start()
        open_tags.append(name)
    return b"".join([*parts, data[copied:]]) if parts else data


def _end_open(open_tags: list[bytes], name: bytes) -> None:
    for depth in range(len(open_tags) - 1, max(len(open_tags) - _SELF_ENDING_REACH, 0) - 1, -1):
        if open_tags[depth] in _CONTAINERS:
            return
        if open_tags[depth] == name:
            del open_tags[depth:]
            return
