"""However a page is laid out, and whatever the layout engine makes of it, each character comes out exactly once."""

import random
import re
import unicodedata
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rig.pdf import Pdf
from rig.pdf_engine import regroup

from benchmarks import score
from quoth.conversion.pdf import read
from quoth.conversion.source import Source

GATE = Path(__file__).parents[1] / "gate" / "pdf"
OWN_LINES = re.compile(r"\[(Page \d|A table whose|The rows that|From here on|A scanned|This page is mostly)")
OWN_MARKUP = re.compile(r"</?su[bp]>|\]\((?:https?|mailto):[^\s)]+\)")
PIECES = [
    "pump",
    "Seal",
    "1-12",
    "83,190",
    "2.5",
    "-4",
    "•",
    "1.",
    "lift the water to the bed and",
    "well-",
    "$",
    "(a)",
]


def characters(text):
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


def shown(data):
    blocks = read(Source(data)).blocks
    return characters(OWN_MARKUP.sub("", "\n".join(b.text for b in blocks if not OWN_LINES.match(b.text))))


def in_pdfium(data):
    return characters("".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)))


styles = st.tuples(st.sampled_from(PIECES), st.sampled_from(["plain", "bold", "code"]), st.sampled_from([6, 9, 10]))
places = st.tuples(st.integers(0, 2), st.integers(0, 25))


@given(st.dictionaries(places, styles, min_size=1, max_size=50), st.booleans())
def test_words_anywhere_on_a_page_come_out_once(cells, is_ruled):
    page = "".join(
        Pdf.text(words, 30 + 190 * x, 100 + 14 * y, size, font) for (x, y), (words, font, size) in cells.items()
    )
    if is_ruled:
        page += "".join(Pdf.rule(25 + 190 * n, 89, 25 + 190 * n, 453) for n in range(4))
        page += "".join(Pdf.rule(25, 89 + 28 * n, 595, 89 + 28 * n) for n in range(14))
    assert shown(Pdf.build(page)) == characters("".join(words for words, _, _ in cells.values()))


@pytest.mark.parametrize("name", ["columns", "contents", "framed-tables", "listings", "long-table", "manual", "turned"])
@pytest.mark.parametrize("seed", range(3))
def test_no_grouping_by_the_engine_loses_or_doubles_a_word(monkeypatch, name, seed):
    chance, data = random.Random(seed), (GATE / f"{name}.pdf").read_bytes()

    def at_random(items):
        kinds = ["paragraph", "heading", "list_item", "code", "table"] * 2
        return [(kind, [index for index in range(len(items)) if chance.random() < 0.1]) for kind in kinds]

    regroup(monkeypatch, at_random)
    assert shown(data) == in_pdfium(data)


def test_columns_that_the_engine_reads_across_are_parted(monkeypatch):
    regroup(monkeypatch, lambda items: [("paragraph", list(range(len(items))))])
    text = read(Source((GATE / "columns.pdf").read_bytes(), part="page=1")).markdown
    assert "from a rain barrel to the highest bed" in text
    assert "in the line or from a blocked filter" in text


def test_a_listing_that_the_engine_reads_by_column_keeps_its_lines(monkeypatch):
    def by_column(items):
        places = [(item.x > 300) * 2 + (item.y > 300) for item in items]
        return [("paragraph", [n for n, place in enumerate(places) if place == wanted]) for wanted in range(3)]

    regroup(monkeypatch, by_column)
    data = Pdf.build(
        Pdf.rows([("Brook", "4"), ("River", "9"), ("Flood", "22")], (72, 336), font="code")
        + Pdf.text("So much for lifts.", y=400)
    )
    assert re.search(r"^River +9$", read(Source(data)).markdown, re.MULTILINE)


@pytest.mark.skipif(not (score.DATA / "pdf").exists(), reason="needs the data sets")
def test_real_pages_keep_each_of_pdfiums_characters():
    for page in score.load("pdf"):
        text, ours = pypdfium2.PdfDocument(page["body"])[0].get_textpage(), shown(page["body"])
        if lost := characters(text.get_text_bounded()) - ours:  # PDFium gives letters for some of TeX's signs.
            signs = re.findall("[∑∫√]", read(Source(page["body"])).markdown)
            assert set(lost) <= set("PXRZp"), page["id"]
            assert lost.total() <= len(signs), page["id"]
        # A ligature that PDFium has no character for is spelt by the engine.
        assert set(ours - in_pdfium(page["body"])) <= set("Tfhil"), page["id"]
