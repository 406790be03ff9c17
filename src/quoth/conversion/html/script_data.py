"""Recovers a body that the page holds only as data: in JSON-LD, or in the state that its scripts start from."""

import json
import re
from collections.abc import Iterator
from typing import Any

from turbohtml import Element, escape

from quoth.conversion.html.layout import Piece
from quoth.conversion.html.metadata import Item

# A shorter string is a label, a summary or a message of the interface.
MIN_PROSE = 120
# Finding where a script's data starts is a guess, and each guess may read the whole script.
MAX_GUESSES = 8

_BODY_KEYS = re.compile(
    r"(?:article|post|story|main|raw|rendered|review|rich)?_?(?:body|content|text|html|markdown)_?(?:html|text)?"
    r"|cooked|rendered|value|description|abstract|answer",
    re.IGNORECASE,
)
_NOT_THE_PAGE = re.compile(
    r"i18n|locale|translation|messages|dictionary|consent|cookie|footer|menu|navigation|related|config|seo|meta",
    re.IGNORECASE,
)
_STATE = re.compile(
    r"(?:__[A-Za-z_]{3,40}|[a-z](?:State|Data|Context|Content))[\"'\]]{0,2}\s{0,3}=\s{0,3}(?:JSON\.parse\()?(?=[{\"])"
)
_FLIGHT = "self.__next_f.push("
_FLIGHT_TEXT = re.compile(rb"[0-9a-f]{1,6}:(?:T([0-9a-f]{1,8}),)?")
_TAG = re.compile(r"</(?:p|div|h[1-6]|li|a|b|i|em|strong|span)>|<br ?/?>")
_SOURCE_CODE = re.compile(r"function ?\(|=> ?\{|[;}]\s?(?:var|const|let) |\{[a-z-]+: ?[^ {}]+;|^\s*[\[{]\s*\"")


def not_shown(found: list[Piece], shown: list[Piece]) -> list[Piece]:
    """Those of `found` that are not mostly made of runs of words in `shown`."""
    known = _runs(" ".join(piece.plain for piece in shown))
    lines = {piece.plain for piece in shown if piece.plain}
    return [p for p in found if p.plain not in lines and len((runs := _runs(p.plain)) & known) <= len(runs) * 0.7]


def stored_body(items: list[Item], scripts: list[Element]) -> str:
    """As HTML, all the prose in the page's data, in its order."""
    works = [item for item in items if not re.search("Organization|WebSite|WebPage|Person", str(item.get("@type")))]
    sources = [*(_data(script.attr("type") or "", script.text) for script in scripts), _flight(scripts)]
    prose = dict.fromkeys(_prose([works, *map(list, sources)]))
    return "".join(map(as_html, prose))


def _data(kind: str, source: str) -> Iterator[Any]:
    if kind == "application/json":
        yield _decode(source.strip(), 0)
    elif "json" not in kind:
        end = 0
        for _ in range(MAX_GUESSES):
            if not (found := _STATE.search(source, end)):
                return
            end = found.end()
            value = _decode(source, end)
            yield _decode(value, 0) if isinstance(value, str) else value


def _flight(scripts: list[Element]) -> Iterator[Any]:
    """React's server components arrive as rows: `id:JSON` up to a newline, or `id:Tlength,text`."""
    pushed = (_decode(text, len(_FLIGHT)) for script in scripts if (text := script.text).startswith(_FLIGHT))
    chunks = (value[1] for value in pushed if isinstance(value, list) and value[1:] and isinstance(value[1], str))
    stream = "".join(chunks).encode(errors="replace")
    position = 0
    while position < len(stream):
        row = _FLIGHT_TEXT.match(stream, position)
        if row and row[1]:
            position = row.end() + int(row[1], 16)
            yield {"body": stream[row.end() : position].decode(errors="replace")}
        else:
            end = stream.find(b"\n", position) + 1 or len(stream)
            yield _decode(stream[row.end() : end].decode(errors="replace"), 0) if row else None
            position = end


def _decode(source: str, start: int) -> Any:
    try:
        return json.JSONDecoder().raw_decode(source, start)[0]
    except (ValueError, RecursionError):
        return None


def _prose(data: Any) -> Iterator[str]:
    todo = [("", data)]
    while todo:
        key, value = todo.pop()
        if isinstance(value, dict):
            todo += [entry for entry in reversed(value.items()) if not _NOT_THE_PAGE.search(entry[0])]
        elif isinstance(value, list):
            todo += [(key, entry) for entry in reversed(value)]
        elif isinstance(value, str) and len(value) >= MIN_PROSE and _is_prose(key, value):
            yield value


def _is_prose(key: str, text: str) -> bool:
    if key != "children" and not _BODY_KEYS.fullmatch(key):
        return False
    has_words = text.count(" ") > len(text) / 40 or not text.isascii()
    return has_words and (_TAG.search(text) is not None or not _SOURCE_CODE.search(text[:500]))


def as_html(text: str) -> str:
    if _TAG.search(text):
        return f"<div>{text}</div>"
    return "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return set(zip(words, words[1:], words[2:], strict=False))
