import subprocess
import sys

import pytest
from rig import programs
from rig.pdf import LEFT, RIGHT

from quoth.conversion import convert
from quoth.errors import PasswordRequired, Unreadable, UsageError

BODY = LEFT + RIGHT


def texts(document, kind):
    return [block.text for block in document.blocks if block.kind == kind and not block.dropped]


def book(pdf, count, first_number=1):
    return pdf.build(
        *(
            pdf.text("The Pump Handbook", y=40, size=9)
            + pdf.lines([*BODY, f"This is sheet {number}."])
            + pdf.text(str(number + first_number - 1), x=300, y=760, size=9)
            for number in range(1, count + 1)
        )
    )


def test_headings_lists_and_emphasis_become_markdown(pdf):
    page = (
        pdf.text("Garden pumps", size=22, font="bold")
        + pdf.lines(LEFT)
        + pdf.lines(["• Check the seal", "• Clean the filter"], y=230)
        + pdf.text("Never run it dry, not even for a minute.", y=290, font="italic")
    )
    document = convert(pdf.build(page))
    assert document.markdown == (
        f"# Garden pumps\n\n{' '.join(LEFT)}\n\n- Check the seal\n- Clean the filter\n\n"
        "*Never run it dry, not even for a minute.*"
    )
    assert (document.format, document.title, document.notes) == ("pdf", "Garden pumps", ())


@pytest.mark.parametrize("second_column", [288, 340])
def test_columns_are_read_one_after_the_other(pdf, second_column):
    rows = enumerate(zip(LEFT, RIGHT, strict=True))
    page = "".join(pdf.text(a, y=140 + 13 * i) + pdf.text(b, second_column, 140 + 13 * i) for i, (a, b) in rows)
    assert convert(pdf.build(page)).markdown.split() == " ".join(BODY).split()


def test_a_table_keeps_its_rows_and_a_wrapped_header(pdf):
    rows = [("Model", "Lift in", "Price in"), ("", "metres", "euros"), ("Brook", "4", "30"), ("River", "9", "75")]
    rows += [("Torrent", "15", "140")]
    cells = zip(rows, (140, 152, 174, 196, 218), strict=True)
    page = "".join(pdf.text(cell, 72 + 120 * x, y) for row, y in cells for x, cell in enumerate(row) if cell)
    assert texts(convert(pdf.build(page)), "table") == [
        "| Model | Lift in metres | Price in euros |\n| --- | --- | --- |\n"
        "| Brook | 4 | 30 |\n| River | 9 | 75 |\n| Torrent | 15 | 140 |"
    ]


def test_a_table_of_contents_keeps_each_number_with_its_title(pdf):
    entries = [("Choosing a pump for a small garden", 3), ("Laying the line", 8), ("Priming", 14), ("Faults", 21)]
    entries += [("Putting it away for the winter", 30), ("Spare parts", 34)]
    page = pdf.lines([title for title, _ in entries], step=17) + pdf.lines([str(n) for _, n in entries], 530, step=17)
    assert convert(pdf.build(page)).markdown.splitlines() == [f"- {title} … {number}" for title, number in entries]


def test_code_keeps_its_lines_and_indentation(pdf):
    code = pdf.text("def lift(height):", y=220, font="code") + pdf.text("return height * 2", 98.4, 233, font="code")
    (block,) = texts(convert(pdf.build(pdf.lines(LEFT) + code)), "code")
    assert block.splitlines()[1:-1] == ["def lift(height):", "    return height * 2"]


@pytest.mark.parametrize(
    ("target", "expected"),
    [("https://pumps.example/a", "[the maker](https://pumps.example/a)"), ("javascript:void", "the maker")],
)
def test_a_link_is_kept_if_it_can_be_followed(pdf, target, expected):
    link = f"/Annots[<</Subtype/Link/Rect[70 688 130 704]/A<</S/URI/URI({target})>>>>]"
    assert convert(pdf.build(pdf.text("the maker"), page_extras=link)).markdown == expected


def test_a_broken_word_is_joined_and_a_compound_keeps_its_hyphen(pdf):
    lines = ["A pump that is self-priming needs no ordi-", "nary care at all, and so we prefer a self-", "priming one."]
    assert convert(pdf.build(pdf.lines(lines))).markdown == (
        "A pump that is self-priming needs no ordinary care at all, and so we prefer a self-priming one."
    )


def test_japanese_lines_are_joined_without_a_space(pdf):
    lines = ["小さなポンプは雨水を庭の一番高い花壇まで運ぶこ", "とができます。"]
    assert convert(pdf.build(pdf.lines(lines, font="japanese"))).markdown == "".join(lines)


@pytest.mark.parametrize(
    ("info", "title", "author"),
    [
        ("/Title(Pumps\nand seals)/Author(Garden club)", "Pumps and seals", "Garden club"),
        ("/Title<FEFF5EAD>", "庭", None),
        ("/Title(Microsoft Word - draft3.doc)/Author(anonymous)", None, None),
    ],
)
def test_title_and_author_are_those_declared(pdf, info, title, author):
    document = convert(pdf.build(pdf.lines(LEFT), info=info))
    assert (document.title, document.author) == (title, author)


def test_bookmarks_become_the_outline(pdf):
    pages = pdf.lines(["1. Siting", *LEFT]), pdf.lines(["Faults", *RIGHT])
    document = convert(pdf.build(*pages, outline=[("Siting", 1), ("Faults", 2), ("A page that was cut out", 2)]))
    assert [heading.text for heading in document.outline] == ["1. Siting", "Faults"]
    assert document.markdown.count("Siting") == 1


@pytest.mark.parametrize("first_number", [1, 213])
def test_running_headers_and_page_numbers_go_and_each_page_has_a_marker(pdf, first_number):
    document = convert(book(pdf, 3, first_number))
    expected = " ".join(f"[Page {n}] {' '.join(BODY)} This is sheet {n}." for n in (1, 2, 3))
    assert document.markdown.split() == expected.split()
    assert [block.level for block in document.blocks if block.kind == "page"] == [1, 2, 3]
    assert "The Pump Handbook" in [block.text for block in document.blocks if block.dropped]


def test_a_number_that_is_content_stays(pdf):
    totals = ["2024", "17", "950"]
    document = convert(pdf.build(*(pdf.lines(BODY) + pdf.text(total, y=750) for total in totals)))
    assert [text for text in texts(document, "text") if text.isdigit()] == totals


def test_a_title_that_repeats_on_slides_stays(pdf):
    slide = pdf.text("Results", y=45, size=24) + pdf.lines(BODY)
    assert convert(pdf.build(slide, slide, slide)).markdown.count("Results") == 3


def test_chosen_pages_are_read_alone_and_named(pdf):
    document = convert(book(pdf, 9), pages=range(4, 6))
    assert texts(document, "page") == ["[Page 4]", "[Page 5]"]
    assert "Handbook" not in document.markdown
    assert document.notes == ("This is pages 4-5 of 9.",)
    assert convert(book(pdf, 9), pages=range(9, 10**30)).notes == ("This is page 9 of 9.",)


def test_a_page_past_the_end_names_the_count(pdf):
    with pytest.raises(UsageError, match="has 3 pages"):
        convert(book(pdf, 3), pages=range(4, 5))


@pytest.mark.parametrize("pages", [range(2), range(3, 3), range(1, 9, 2), [1]])
def test_pages_must_be_a_run_from_one(pdf, pages):
    with pytest.raises(UsageError, match="counts up"):
        convert(book(pdf, 3), pages=pages)


def test_a_long_file_is_read_to_its_end(pdf):
    document = convert(pdf.build(*(pdf.text(f"Sheet {n} of many", y=300) for n in range(1, 1011))))
    assert texts(document, "text") == [f"Sheet {n} of many" for n in range(1, 1011)]


def test_only_a_password_to_open_stops_reading(pdf):
    assert convert(pdf.build(pdf.text("Not to be printed"), password="")).markdown == "Not to be printed"
    with pytest.raises(PasswordRequired, match="password"):
        convert(pdf.build(pdf.text("Secret"), password="word"))


def test_a_cut_damaged_or_blank_file_says_so(pdf):
    whole = book(pdf, 3)
    for data, cause in (
        (whole[: len(whole) // 2], "cut short"),
        (b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
        (pdf.build(""), "blank"),
    ):
        with pytest.raises(Unreadable, match=cause):
            convert(data)


def test_a_scanned_page_is_read_by_ocr(pdf):
    programs.require("tesseract")
    stamped = pdf.scan_of(pdf.lines(RIGHT, size=14, step=18)) + pdf.text("Copy 7", y=770)
    document = convert(pdf.build(pdf.lines(LEFT), stamped))
    assert "blocked filter or a tired seal" in document.markdown.partition("[Page 2]")[2]
    assert document.notes == ("Scanned pages were read by OCR, which can misread: 2.",)


def test_a_picture_under_a_title_is_read_by_ocr_on_request(pdf):
    programs.require("tesseract")
    slide = pdf.build(pdf.scan_of(pdf.lines(RIGHT, size=14, step=18)) + pdf.text("Faults", y=400))
    assert "#page=1" in convert(slide).markdown
    assert "tired seal" in convert(slide, pages=range(1, 2)).markdown


def misnamed(pdf, name_of):
    """A page that looks right, in a font that names the character `name_of(code)` for each glyph."""
    pairs = "".join(f"<{code:02x}><{name_of(code):04x}>" for code in range(33, 127))
    names = f"1 begincodespacerange <00><ff> endcodespacerange 94 beginbfchar {pairs} endbfchar"
    font = "/odd<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding/ToUnicode 4 0 R>>"
    stream = f"<</Length {len(names)}>>\nstream\n{names}\nendstream"
    return pdf.build(pdf.lines(BODY, font="odd"), fonts=font, objects=[stream])


@pytest.mark.parametrize("shift", [-29, -64, 0x7F, 0xF000], ids=["capitals", "signs", "accents", "private"])
def test_a_font_that_names_the_wrong_characters_is_noticed(pdf, shift):
    document = convert(misnamed(pdf, lambda code: max(code + shift, 33)))
    assert "looks garbled" in document.notes[0]
    assert "[The text of this page looks garbled." in document.markdown


def test_a_garbled_page_is_read_by_ocr_on_request(pdf):
    programs.require("tesseract")
    assert LEFT[1] in convert(misnamed(pdf, lambda code: max(code - 29, 33)), part="page=1").markdown


def test_without_tesseract_a_scanned_page_is_named(pdf):
    script = (
        "import os, sys, quoth; os.environ.pop('PROGRAMFILES', None); os.environ['PATH'] = '';"
        "d = quoth.convert(sys.stdin.buffer.read()); print(d.markdown, d.notes)"
    )
    data = pdf.build(pdf.scan_of(pdf.lines(LEFT)))
    output = subprocess.run([sys.executable, "-c", script], input=data, capture_output=True, check=True).stdout
    assert b"[A scanned page" in output
    assert b"Install Tesseract" in output


def test_the_head_of_a_list_that_runs_over_pages_stays(pdf):
    pages = (pdf.lines(["Parts in stock", *(f"Seal {p}{n}" for n in range(12))], y=60, step=26) for p in "ABC")
    assert convert(pdf.build(*pages)).markdown.count("Parts in stock") == 3


def test_a_long_table_without_rules_keeps_each_figure_in_its_row(pdf):
    rows = [("Id", "Name", "Cost"), *((str(n), f"Item {n}", f"{n}.50") for n in range(30))]
    page = "".join(
        pdf.lines(column, x, step=18) for column, x in zip(zip(*rows, strict=True), (250, 275, 325), strict=True)
    )
    (table,) = texts(convert(pdf.build(page)), "table")
    assert [line for line in table.splitlines() if "---" not in line] == [f"| {' | '.join(row)} |" for row in rows]


def test_a_numbered_bold_line_above_a_paragraph_is_a_heading(pdf):
    page = pdf.lines(LEFT) + pdf.text("2 Faults", y=225, font="bold") + pdf.lines(RIGHT, y=245)
    assert [heading.text for heading in convert(pdf.build(page)).outline] == ["2 Faults"]


def test_a_sideways_scan_is_turned_before_it_is_read(pdf):
    programs.require("tesseract")
    scan = pdf.scan_of(pdf.lines(BODY * 2, size=14, step=18))
    assert "tired seal" in convert(pdf.build(scan, page_extras="/Rotate 90")).markdown


def test_a_short_line_over_an_indented_block_is_an_entry(pdf):
    page = pdf.lines(LEFT) + pdf.text("--drain", y=220) + pdf.lines(RIGHT[:2], 108, 233) + pdf.lines(LEFT, y=280)
    document = convert(pdf.build(page))
    (entry,) = document.units
    assert (entry.kind, entry.end - entry.body) == ("entry", 1)
    assert [block.text for block in document.blocks[entry.start : entry.end]] == ["--drain", " ".join(RIGHT[:2])]


def test_a_table_runs_on_over_the_end_of_a_batch_of_pages(pdf):
    def sheet(number):
        rows = [(f"Seal {number}-{n}", str(n), f"{n}.25") for n in range(5)]
        return pdf.rows([("Part", "Stock", "Price"), *rows], (72, 200, 300), 520, 20)

    (table,) = texts(convert(pdf.build(*map(sheet, range(102)))), "table")
    assert len(table.splitlines()) == 2 + 102 * 5
