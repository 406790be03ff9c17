import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.conversion import convert
from quoth.conversion.markdown import split
from quoth.document import join

SCRAPS = ["\n", "\r\n", "\r", " ", "# ", "```", "~~~", "|", "---", "===", "- ", '"', "\\", ",", "{", "}", "[", "]"]
SCRAPS += ["<a>", "</a>", "<b/>", "<!--", "word", "庭" * 300, "many words. " * 40]
texts = st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join).filter(str.strip)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(texts, st.sampled_from(["text/plain", "text/csv", "text/markdown", "application/json", "text/x+xml"]))
def test_not_a_character_changes_and_blocks_are_small(text, media_type):
    document = convert(text.encode(), f"{media_type}; charset=utf-8")
    assert document.markdown == text
    assert all(len(block.text) <= 1000 for block in document.blocks if block.kind in ("verbatim", "text"))


def test_terminal_escapes_and_invisible_characters_go():
    assert convert("\x1b[31mred\x1b[0m\u202e text".encode(), "text/plain; charset=utf-8").markdown == "red text"


RECORDS = [{"id": n, "note": 'a "},{" b', "tags": [{"k": k} for k in range(n % 7)]} for n in range(300)]


@pytest.mark.parametrize("indent", [None, 2])
def test_json_is_cut_between_records(indent):
    blocks = convert(json.dumps({"items": RECORDS}, indent=indent).encode()).blocks
    inner = [record for block in blocks[2:-2] for record in json.loads(f"[{block.text.rstrip().rstrip(',')}]")]
    assert len(inner) > 250
    assert inner == RECORDS[inner[0]["id"] : inner[-1]["id"] + 1]


def test_json_lines_are_cut_between_lines():
    blocks = convert("".join(json.dumps(record) + "\n" for record in RECORDS).encode()).blocks
    assert [json.loads(line) for block in blocks for line in block.text.splitlines()] == RECORDS


def test_xml_on_one_line_is_cut_between_records():
    records = "".join(f"<url><loc>/page/{n}</loc><seen/><![CDATA[</url>]]><day>{n}</day></url>" for n in range(200))
    blocks = convert(f"<urlset>{records}</urlset>".encode(), "application/xml").blocks
    assert len(blocks) > 10
    assert all(block.text.startswith("<url>") and block.text.endswith("</day></url>") for block in blocks[1:-1])


def test_xml_entities_stay_as_they_are_written():
    text = '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY x "ha"><!ENTITY y "&x;&x;">]><a>&y;</a>'
    assert convert(text.encode()).markdown == text


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("above", ["", "sep=,\n", "Stock list,,\n,,\n", "# made, today, here\n\n"])
def test_csv_rows_stay_whole_and_know_their_header(delimiter, line_end, above):
    rows = "".join(f'{n},"two\nlines",3" hose\n' for n in range(200))
    text = f"{above}id,note,part\n{rows}".replace(",", delimiter).replace("\n", line_end)
    _, *blocks = convert(text.encode(), "text/csv; charset=utf-8").blocks
    assert {block.header for block in blocks} == {delimiter.join(["id", "note", "part"])}
    assert all(block.text.endswith(f"hose{line_end}") for block in blocks)


README = """\
---
title: "The pump book"
author: Garden club
---
# Pumps
Intro line
- one
- two

````sh
# not a heading
```
````

Care {#upkeep}
----

a | b
--|--
1 | 2
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_markdown_has_a_title_an_outline_and_typed_blocks(line_end):
    document = convert(README.replace("\n", line_end).encode(), "text/markdown")
    assert (document.title, document.author) == ("The pump book", "Garden club")
    assert [(heading.level, heading.anchor) for heading in document.outline] == [(1, "pumps"), (2, "upkeep")]
    kinds = [block.kind for block in document.blocks if block.kind != "verbatim"]
    assert kinds == ["heading", "text", "text", "text", "code", "heading", "table"]


def test_split_pieces_can_follow_one_another():
    assert join(split("\n\n# One\n\n") + split("Two\n")) == "# One\n\nTwo"
