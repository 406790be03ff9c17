"""Jupyter notebooks as their cells: Markdown as it is, code fenced, and the text of each output."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from quoth.conversion import json, markdown, syntax
from quoth.conversion.source import Source
from quoth.conversion.units import Extent, with_units
from quoth.document import Block, Document, visible

Text = str | list[str]

_TRACEBACK_RULE = re.compile(r"^-+\n")
_JSON_TYPES = ("application/json", "application/geo+json", "application/ld+json")
_EMBEDDED_IMAGE = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]+")


class _Output(msgspec.Struct):
    text: Text = ""
    data: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""
    traceback: list[str] = []


class _Cell(msgspec.Struct):
    cell_type: str
    source: Text = ""
    outputs: list[_Output] = []


class _Language(msgspec.Struct):
    name: str = ""
    language: str = ""


class _Metadata(msgspec.Struct):
    language_info: _Language = msgspec.field(default_factory=_Language)
    kernelspec: _Language = msgspec.field(default_factory=_Language)


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: _Metadata = msgspec.field(default_factory=_Metadata)


def read(source: Source) -> Document:
    try:
        notebook = msgspec.json.decode(source.text(), type=_Notebook)
    except (msgspec.DecodeError, RecursionError):  # Cut short or of an old version, and still readable as it is.
        return json.read(source)
    language = notebook.metadata.language_info.name or notebook.metadata.kernelspec.language
    blocks: list[Block] = []
    runs = []
    for cell in notebook.cells:
        start = len(blocks)
        blocks += _cell(cell, language)
        if cell.outputs and _joined(cell.source).strip():  # An output means little without the code that made it.
            runs.append(Extent("entry", start, start + 1, len(blocks)))
    blocks = blocks or [syntax.paragraph("The notebook's cells are empty.")]
    return Document(tuple(with_units(blocks, runs)), title=markdown.title_of(blocks), format="notebook")


def _cell(cell: _Cell, language: str) -> Iterator[Block]:
    text = _joined(cell.source)
    if cell.cell_type == "markdown":
        yield from markdown.split(_EMBEDDED_IMAGE.sub("", text))
    elif text.strip():
        yield syntax.code(text, language if cell.cell_type == "code" else "")
    for output in cell.outputs:
        yield from _output(output)


def _output(output: _Output) -> Iterator[Block]:
    plain = _joined(output.text or output.data.get("text/plain", ""))
    if output.ename:
        lines = _TRACEBACK_RULE.sub("", visible("\n".join(output.traceback)))
        summary = (
            "" if output.ename in lines and visible(output.evalue) in lines else f"{output.ename}: {output.evalue}"
        )
        yield syntax.code(f"{lines}\n{summary}", "output")
    elif "text/markdown" in output.data:
        yield from markdown.split(_joined(output.data["text/markdown"]))
    elif "text/latex" in output.data and "text/html" not in output.data:
        yield syntax.paragraph(_joined(output.data["text/latex"]).strip())
    elif kind := next((kind for kind in _JSON_TYPES if kind in output.data), None):
        yield syntax.code(msgspec.json.format(msgspec.json.encode(output.data[kind])).decode(), "json")
    elif picture := next((kind for kind in output.data if kind.startswith("image/")), None):
        yield syntax.paragraph(f"[Output: {picture}]")
    elif "text/html" in output.data and (not plain or plain.startswith("<")):  # Such as <IPython.core.display.HTML>.
        from quoth.conversion.html import fragment

        yield from fragment(_joined(output.data["text/html"]), None)
    elif plain.strip():
        # A progress bar redraws its line, and only the last state is seen.
        yield syntax.code("\n".join(line.rstrip("\r").rpartition("\r")[2] for line in plain.split("\n")), "output")


def _joined(text: object) -> str:
    return visible("".join(map(str, text)) if isinstance(text, list) else str(text))
