"""What a URL's fragment selects: a unit, pages, lines or a value."""

import re
from dataclasses import replace
from itertools import islice
from urllib.parse import unquote

from quoth.document import Document, one_line
from quoth.errors import UsageError
from quoth.fragments import has_lines, is_route, line_span, page_span, pointer_keys
from quoth.json_text import value_span
from quoth.reading.anchors import find_span
from quoth.reading.labels import labels_of
from quoth.reading.scope import Scope
from quoth.reading.view import Span, view_of


def select(document: Document, fragment: str | None, raw: bool) -> Scope:
    view = view_of(document, raw)
    whole = Scope(document, view, 0, len(view.text))
    name, _, words = (fragment or "").removeprefix("#").partition(":~:text=")
    if words or not name:
        return replace(whole, text_fragment=words)
    if document.format == "pdf" and (pages := page_span(name)):
        part = document.derived(("pages", pages), lambda: _pages(document, *pages))
        return replace(select(part, None, raw), is_part=True)
    if has_lines(document.format) and (lines := line_span(name)):
        return _lines(whole, *lines)
    if is_route(name) and document.format != "json" and not any(unit.kind == "value" for unit in document.units):
        return replace(whole, route=name)
    if span := _value(document, unquote(name)) if is_route(name) else find_span(document, name):
        return _within(whole, *span)
    return whole if name.lower() == "top" else replace(whole, missed=one_line(name, 60))


def _within(whole: Scope, start: int, end: int) -> Scope:
    """From offsets in the whole visible page. What extraction dropped is read as with `raw`."""
    visible = view_of(whole.document, True)
    blocks = range(visible.index_at(start), visible.index_at(end - 1) + 1)
    kept = [index for index in blocks if not visible.blocks[index].dropped]
    if whole.view is visible or not kept:
        return replace(whole, view=visible, start=start, end=end)
    first = visible.main_offset(max(start, visible.starts[kept[0]]))
    following = whole.view.index_at(visible.main_starts[kept[-1]]) + 1
    return replace(
        whole, start=first, end=whole.view.starts[following] if following < len(whole.view.starts) else whole.end
    )


def _pages(document: Document, first: int, last: int) -> Document:
    """A document of its own, so that offsets are the same whether all of the file was converted or only these pages."""
    if not 1 <= first <= last:
        raise UsageError("Pages count up from 1", "Write #page=3 or #page=3-5.")
    blocks, number = [], 1
    for block in document.blocks:
        number = block.level if block.kind == "page" else number
        if first <= number <= last:
            blocks.append(block)
    if not blocks:
        raise UsageError(f"The PDF has only {number} page{'s' * (number > 1)}", "Ask for an earlier one.")
    return replace(document, blocks=tuple(blocks))


def _lines(whole: Scope, first: int, last: int) -> Scope:
    text = whole.view.text
    count = whole.view.line_at(len(text) - 1)
    if first > count:
        raise UsageError(f"The file has only {count:,} lines", "Ask for earlier ones, or drop the fragment.")

    def start_of(line: int) -> int:
        breaks = islice(re.finditer("\n", text), max(line - 2, 0), None)
        return 0 if line == 1 else next((found.end() for found in breaks), len(text))

    last = min(last, count)
    end = start_of(last + 1) - 1 if last < count else len(text)
    return replace(whole, start=start_of(first), end=end, notes=(f"Lines {first}–{last} of {count}.",))


def _value(document: Document, pointer: str) -> Span | None:
    """Small values are no units of their own, so JSON is looked up in its text."""
    keys, labels = pointer_keys(pointer), labels_of(document)
    if document.format == "json":
        return value_span(labels.view.text, keys)
    found = None
    for depth, key in enumerate(keys):
        members = [number for number, unit in enumerate(labels.units) if unit.parent == found]
        if (member := next((number for number in members if labels.units[number].name == key), None)) is None:
            # The smallest unit is a few lines, and the rest of the path is plain to see in it.
            span = labels.span(found) if found is not None and not members else None
            names = (name for name in keys[depth:] if not name.isdigit())
            return span if span and all(name in labels.view.text[slice(*span)] for name in names) else None
        found = member
    return None if found is None else labels.span(found)
