import json
import re

import pytest

import quoth
from quoth.document import Block, Document
from quoth.errors import UsageError

MANUAL = Document(
    (
        Block("text", "Menu", dropped=True),
        Block("heading", "# Hives", level=1),
        Block("heading", "## 2. Winter care", level=2, anchors=("winter",)),
        Block("text", "Wrap the hive."),
        Block("heading", "### Feeding", level=3),
        Block("text", "Give fondant."),
        Block("heading", "## API", level=2),
        Block("text", "`class Scale`", anchors=("hive.Scale",)),
        Block("text", "Weighs a hive.", anchors=("index-4",)),
        Block("text", "`tare()`", anchors=("hive.Scale.tare",)),
        Block("text", "Sets zero."),
        Block("text", "`smoke()`", anchors=("hive.smoke",)),
        Block("heading", "## Comments", level=2, dropped=True),
        Block("text", "Nice page.", dropped=True),
    )
)
BOOK = Document(
    tuple(block for n in range(1, 6) for block in (Block("page", f"[Page {n}]", level=n), Block("text", f"Text {n}."))),
    format="pdf",
)


@pytest.mark.parametrize("fragment", ["winter", "WINTER", "2. Winter care", "winter_care", "user-content-winter"])
def test_a_section_is_found_by_anchor_or_heading_and_has_its_subsections(fragment):
    page = quoth.read(MANUAL, section=fragment)
    assert page.text.strip() == "## 2. Winter care\n\nWrap the hive.\n\n### Feeding\n\nGive fondant."
    assert f"start={MANUAL.markdown.index('## API')}" in page.notice


def test_an_entry_of_a_reference_has_its_members():
    assert quoth.read(MANUAL, section="hive.Scale").text.split() == [
        "`class",
        "Scale`",
        "Weighs",
        "a",
        "hive.",
        "`tare()`",
        "Sets",
        "zero.",
    ]


def test_a_start_beyond_the_section_reads_on():
    assert quoth.read(MANUAL, section="winter", start=MANUAL.markdown.index("## API")).text.startswith("## API")


def test_a_section_that_extraction_dropped_is_still_found():
    assert quoth.read(MANUAL, section="comments").text == "## Comments\n\nNice page."


@pytest.mark.parametrize(("fragment", "noted"), [("nowhere", True), ("page=2", True), ("/route", False), ("!x", False)])
def test_another_fragment_gives_the_whole_page(fragment, noted):
    page = quoth.read(MANUAL, section=fragment)
    assert (page.text, "Note: There is no section" in str(page)) == (MANUAL.markdown, noted)


def test_pages_of_a_pdf():
    assert quoth.read(BOOK, section="page=2").text == "[Page 2]\n\nText 2."
    assert quoth.read(BOOK, section="page=4-9&zoom=50").text == "[Page 4]\n\nText 4.\n\n[Page 5]\n\nText 5."
    for fragment, words in (("page=6", "only 5 pages"), ("page=0", "from 1"), ("page=3-2", "from 1")):
        with pytest.raises(UsageError, match=words):
            quoth.read(BOOK, section=fragment)


def markdown(*headings):
    text = "".join(f"## {heading}\n\nText {number}. {'Bees hum. ' * 99}\n\n" for number, heading in enumerate(headings))
    return quoth.convert(text.encode(), "text/markdown")


@pytest.mark.parametrize(
    ("fragment", "number"), [("C", 0), ("c++", 1), ("C#", 2), ("1.6.0", 4), ("v1.6.0", 4), ("16.0", 3), ("feeding", 6)]
)
def test_a_heading_is_found_by_a_part_and_told_from_a_close_one(fragment, number):
    document = markdown("C", "C++", "C#", "16.0", "[1.6.0] - 2024-01-05", "1.6.0-rc1", "Winter feeding of bees")
    assert re.findall(r"Text (\d)", quoth.read(document, section=fragment).text) == [str(number)]


def test_a_miss_lists_the_nearest_headings_and_spends_little():
    page = quoth.read(markdown(*(f"Part {number}" for number in range(50)), "Installation"), section="instalation")
    assert "Nearest: #installation," in page.notice
    assert len(str(page)) < 2000


@pytest.mark.parametrize(
    "part",
    [
        '<div id="p{0}"><p>Next: <a href="#x">Top</a></p><h2>Part</h2><p>{1} End {0}.</p></div>',
        '<a name="p{0}">&nbsp;</a><h2>Part</h2><p>{1} End {0}.',
        '<a name="p{0}"></a><dl><dt>term<dd>{1} End {0}.</dl><p>Further words. ',
    ],
)
def test_an_anchor_beside_its_unit_gives_that_unit(part):
    body = "".join(part.format(number, "Bees hum in the lime tree. " * 9) for number in range(5))
    document = quoth.convert(f"<main><h1>Hives</h1>{body}</main>".encode(), "text/html")
    assert re.findall(r"End (\d)", quoth.read(document, section="p3").text) == ["3"]


def test_what_is_to_come_is_named_by_its_heading_if_the_anchor_says_nothing():
    body = "".join(f'<h2 id="lbA{name[0]}">{name}</h2><p>{"Bees hum. " * 300}' for name in ("Wax", "Honey"))
    assert "#lbAH (Honey)" in quoth.read(quoth.convert(body.encode(), "text/html"), max_chars=2000).notice


DATA = {"name": "scale", "paths": {"/a~b": [{"id": number, "tags": ["x", number]} for number in range(2000)]}}


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_pointer_gives_its_value_however_small(indent):
    document = quoth.convert(json.dumps(DATA, indent=indent).encode())
    assert json.loads(quoth.read(document, section="/paths/~1a~0b/1500").text) == DATA["paths"]["/a~b"][1500]
    assert "no section" in str(quoth.read(document, section="/paths/~1a~0b/2000"))
    assert re.match(r"\[Top keys.*#/name \(\d\d\), #/paths \([\d,]+\), #/paths/~1a~0b ", str(quoth.read(document)))


def test_a_pointer_works_on_yaml():
    text = "jobs:\n" + "".join(
        f"  job{number}:\n" + f"    # step\n    run: make {number}\n" * 9 for number in range(20)
    )
    page = quoth.read(quoth.convert(text.encode(), url="https://a.example/ci.yml"), section="/jobs/job7")
    assert re.findall(r"job\d+|make \d+", page.text) == ["job7", *["make 7"] * 9]


@pytest.mark.parametrize("media_type", ["text/plain", "text/markdown", "text/csv"])
def test_lines_of_any_text(media_type):
    document = quoth.convert("".join(f"row {number}\n" for number in range(1, 99)).encode(), media_type)
    assert quoth.read(document, section="L10-L11").text.endswith("row 10\nrow 11")
    with pytest.raises(UsageError, match="only 98 lines"):
        quoth.read(document, section="L99")


async def test_the_url_keeps_its_route(new_web, site):
    web = new_web(allow_private=True)
    url = site.serve("/app")
    assert f"URL: {url}#/hives/a%2Fb\n" in str(await web.fetch(f"{url}#/hives/a%2Fb"))
