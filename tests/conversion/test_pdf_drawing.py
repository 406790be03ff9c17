"""What a PDF says by the order in which it draws its text, and by signs that it draws as rules."""

import pytest
from rig.pdf import LEFT, Pdf
from rig.pdf_engine import regroup

from quoth.conversion import pdf
from quoth.conversion.source import Source

TOOLS = [("lift", "raise the water"), ("drain", "empty it"), ("prime", "fill the inlet pipe"), ("stop", "cut power")]
PROSE = Pdf.lines(LEFT, y=500)


def text_of(page, **options):
    return pdf.read(Source(Pdf.build(page, **options))).markdown


def one_block(monkeypatch, kind="paragraph"):
    regroup(monkeypatch, lambda items: [(kind, list(range(len(items))))])


def by_side(monkeypatch):
    def blocks(items):
        return [("paragraph", [n for n, item in enumerate(items) if (item.x > 150) == side]) for side in (False, True)]

    regroup(monkeypatch, blocks)


@pytest.mark.parametrize("misread", [one_block, by_side])
def test_rows_of_words_stay_rows(monkeypatch, misread):
    misread(monkeypatch)
    text = text_of(Pdf.rows(TOOLS, (72, 200), step=13))
    assert all(f"| {name} | {use} |" in text for name, use in TOOLS)


def test_lists_that_are_drawn_one_after_the_other_are_no_table(monkeypatch):
    by_side(monkeypatch)
    names, uses = zip(*TOOLS, strict=True)
    assert "|" not in text_of(Pdf.lines(names) + Pdf.lines(uses, x=200))


@pytest.mark.parametrize(
    ("rows", "places"),
    [
        ([(f"{n}.", use) for n, (_, use) in enumerate(TOOLS, 1)], (72, 110)),
        ([("pump",) * 5] * 3, (72, 120, 168, 216, 264)),
    ],
    ids=["numbered", "justified"],
)
def test_other_wide_gaps_make_no_table(monkeypatch, rows, places):
    one_block(monkeypatch)
    assert "|" not in text_of(Pdf.rows(rows, places, step=13))


def test_the_columns_of_a_reference_card_are_read_in_turn(monkeypatch):
    one_block(monkeypatch)
    first, second = ([(f"{word} {letter}", f"Key {letter}") for letter in "abcdefghijklmnop"] for word in ("go", "cut"))
    page = Pdf.text("Moving", y=127, font="bold") + Pdf.rows(first, (72, 200), step=13)
    text = text_of(page + Pdf.rows(second, (320, 450), y=144, step=13))
    assert [line for line in text.splitlines() if line and "---" not in line] == [
        "**Moving**",
        *(f"| {name} | {key} |" for name, key in first + second),
    ]


@pytest.mark.parametrize(
    ("rows", "font"),
    [
        ([("Name", "Use"), ("x", "add"), ("y", "take away the rest")], "plain"),
        ([("Name", "Kind", "Use"), ("lift", "pump", "up"), ("drain", "valve", "out")], "plain"),
        ([("PATH", "Where"), ("lift", "raise"), ("drop", "lower")], "code"),
    ],
    ids=["room", "records", "code"],
)
def test_rows_in_lower_case_are_not_taken_for_wrapped_cells(monkeypatch, rows, font):
    one_block(monkeypatch, "table")
    page = "".join(
        Pdf.text(cell, 72 + 130 * x, 140 + 13 * y, font="plain" if x else font)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    )
    assert all(f"| {' | '.join(row)} |" in text_of(page) for row in rows)


def test_rows_are_parted_by_code_in_a_later_column(monkeypatch):
    one_block(monkeypatch, "table")
    rows = [("Name", "Call"), ("lift", "pump"), ("drop", "vent")]
    page = "".join(
        Pdf.text(cell, 72 + 130 * x, 140 + 13 * y, font="code" if x else "plain")
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    )
    assert all(f"| {name} | {call} |" in text_of(page).replace("`", "") for name, call in rows)


def test_a_centred_line_is_read_in_its_place(monkeypatch):
    regroup(monkeypatch, lambda items: [("paragraph", [index]) for index in (0, 2, 1)])
    page = (
        Pdf.text("The head of a pump is given by:")
        + Pdf.text("Lift + loss", 150, 130)
        + Pdf.text("Here the loss is that of the pipe.", y=160)
    )
    assert "by:\n\nLift + loss\n\nHere" in text_of(page)


def test_prose_that_opens_with_code_is_prose(monkeypatch):
    one_block(monkeypatch, "code")
    page = Pdf.text("lift()", font="code") + Pdf.text("raises the water to the highest bed.", 115)
    assert text_of(page) == "`lift()` raises the water to the highest bed."


def test_the_last_line_of_a_paragraph_is_no_term(monkeypatch):
    regroup(monkeypatch, lambda items: [("paragraph", [0, 1]), ("paragraph", [2])])
    opening = "A small pump can lift water from a rain barrel to the highest bed on these condi-"
    page = Pdf.text(opening, 90) + Pdf.text("tions:", y=113) + Pdf.text("It is level.", 90, 128)
    assert "these conditions:" in text_of(page)


def test_underscores_that_are_drawn_as_rules():
    page = Pdf.text("Set max", size=10) + Pdf.rule(109.4, 100, 113, 100) + Pdf.text("size and", 113, size=10)
    page += Pdf.rule(155, 100, 158.6, 100) + Pdf.text("start", 158.6, size=10)
    assert "Set max_size and _start" in text_of(page + PROSE).replace("\\", "")


def test_a_fraction_is_written_on_its_line():
    page = Pdf.text("Add 2", size=10) + Pdf.text("1", 103.3, 94, 10) + Pdf.text("16", 100.5, 107, 10)
    page += Pdf.rule(100.5, 97.5, 111.6, 97.5) + Pdf.text("of a litre.", 115, size=10)
    assert "Add 2 (1/16) of a litre." in text_of(page + PROSE)


def test_the_rule_over_a_total_is_no_fraction():
    page = Pdf.text("12", 100.5, 94, 10) + Pdf.text("16", 100.5, 107, 10) + Pdf.rule(100.5, 97.5, 111.6, 97.5)
    assert "/" not in text_of(Pdf.text("Seals", 70, 94, 10) + page + PROSE)


def test_a_root_shows_how_far_it_goes():
    page = Pdf.text("Take", size=10) + "BT /symbol 10 Tf 100 700 Td <d6> Tj ET\n" + Pdf.rule(105.5, 91, 128, 91)
    page += Pdf.text("a + b", 105.5, size=10) + Pdf.text("+ c", 131, size=10)
    assert "Take √(a + b) + c" in text_of(page + PROSE, fonts="/symbol<</Type/Font/Subtype/Type1/BaseFont/Symbol>>")


@pytest.mark.parametrize(("sign", "is_named"), [("X", True), ("[", False)])
def test_a_page_says_where_its_formulas_begin(sign, is_named):
    page = Pdf.lines(LEFT) + Pdf.text(sign, 200, 260, font="tall")
    text = text_of(page, fonts="/tall<</Type/Font/Subtype/Type1/BaseFont/CMEX10/Encoding/WinAnsiEncoding>>")
    assert ("barrel.\n\n[From here on, this page has formulas" in text) == is_named


def test_the_engines_tex_for_a_formula_is_not_shown(monkeypatch):
    def as_tex(items):
        items[0].text = r"$\sum _{i}$"
        return [("paragraph", [0])]

    regroup(monkeypatch, as_tex)
    font = "/odd<</Type/Font/Subtype/Type1/BaseFont/Odd/Encoding<</Differences[88/unheardof]>>>>"
    assert "sum" not in text_of(Pdf.text("XXX", font="odd") + PROSE, fonts=font)


def test_a_tex_command_is_not_taken_for_a_ligature(monkeypatch):
    def as_tex(items):
        items[0].text = r"$\pi x$"
        return [("paragraph", [0])]

    regroup(monkeypatch, as_tex)
    font = "/odd<</Type/Font/Subtype/Type1/BaseFont/Odd/Encoding<</Differences[1/unheardof]>>>>"
    assert text_of("BT /odd 10 Tf 72 700 Td <0178> Tj ET\n" + PROSE, fonts=font).startswith("\ufffdx")


def test_a_sum_that_opens_a_line_stays_on_it():
    page = Pdf.text("The line above", 100, 87) + Pdf.text("P", 72, 88, font="signs") + Pdf.text("y is the total", 84)
    fonts = "/signs<</Type/Font/Subtype/Type1/BaseFont/CMEX10/Encoding/WinAnsiEncoding>>"
    text = text_of(page + PROSE, fonts=fonts)
    assert text.startswith("The line above")
    assert "∑ y is the total" in text


@pytest.mark.parametrize(("font", "drawn", "rise", "sign"), [("CMSY10", "2", 0, "∈"), ("CMEX10", "P", 8, "∑")])
def test_texs_signs_are_not_given_as_letters(font, drawn, rise, sign):
    page = Pdf.text("The line above", y=87) + Pdf.text("Let x") + Pdf.text(drawn, 101, 100 - rise, font="signs")
    fonts = f"/signs<</Type/Font/Subtype/Type1/BaseFont/{font}/Encoding/WinAnsiEncoding>>"
    assert f"Let x {sign} y" in text_of(page + Pdf.text("y", 113) + PROSE, fonts=fonts)


def test_a_font_with_a_name_like_texs_keeps_its_letters():
    page = Pdf.text("The length") + Pdf.text("l", 128, font="signs") + Pdf.text("is known", 135)
    fonts = "/signs<</Type/Font/Subtype/Type1/BaseFont/MTExtra/Encoding/WinAnsiEncoding>>"
    assert "⌈" not in text_of(page + PROSE, fonts=fonts)


def test_an_underlined_digit_gets_no_underscores():
    page = Pdf.text("1") + Pdf.text("5", 78.2, font="bold") + Pdf.rule(78.2, 101, 84.3, 101) + Pdf.text("0", 84.4)
    assert text_of(page + PROSE).startswith("1**5**0")
