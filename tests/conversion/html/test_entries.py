"""Entries are found by their shape."""

import pytest


def entries(document):
    def words(start, end):
        return " ".join(block.text for block in document.blocks[start:end])

    return [
        (words(unit.start, unit.body), words(unit.body, unit.end)) for unit in document.units if unit.kind == "entry"
    ]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<dl><dt>a<dt>b<dd>c<dd>d<dt>e<dd>f</dl>", [("a b", ": c : d"), ("e", ": f")]),
        ("<dl><dt>a<dd>b<dl><dt>c<dd>d</dl></dl>", [("a", ": b c : d"), ("c", ": d")]),
        ('<p>Go on.<p>-a</p><p>--all</p><div class="indent">b<p>c</div><p>d', [("-a --all", "b c")]),
        ("<p>-a</p><blockquote>b</blockquote>", [("-a", "> b")]),
        ('<p>This line is a whole sentence.</p><div class="indent">b</div>', []),
        ("<hr><p><code>a</code><p>b<p>c<hr><p>d", [("`a`", "b c")]),
        ("<details><summary>a</summary>b</details>", [("a", "b")]),
        ("<div class=f><p>a()<p>b.</div>" * 3, [("a()", "b.")] * 3),
    ],
)
def test_a_term_and_its_description_are_one_unit(convert, markup, expected):
    assert entries(convert(markup)) == expected
