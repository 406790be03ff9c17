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
