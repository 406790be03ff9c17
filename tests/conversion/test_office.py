import io
import zipfile

import pytest

from quoth.conversion import convert
from quoth.errors import PasswordRequired, TooLarge, Unreadable

NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
RAISED = '<w:vertAlign w:val="superscript"/>'


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, style=""):
    return f"<w:p><w:pPr>{style}</w:pPr>{''.join(runs)}</w:p>"


def test_word_gives_headings_lists_tables_and_notes(office):
    item = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
    rows = (
        "<w:tr>" + "".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in row) + "</w:tr>"
        for row in (("Part", "Size"), ("Seal", "a|b"))
    )
    document = convert(
        office.docx(
            paragraph(run("Care"), style='<w:pStyle w:val="H1"/>')
            + paragraph(run("Oil ", "<w:b/>"), run("it ", "<w:b/>"), run("yearly"), NOTE)
            + paragraph(run("Drain"), style=item)
            + paragraph(run("Dry"), style=item)
            + f"<w:tbl>{''.join(rows)}</w:tbl>"
        ),
        "application/octet-stream",
    )
    assert document.markdown == (
        "# Care\n\n**Oil it** yearly[^1]\n\niii. Drain\niv. Dry\n\n"
        "| Part | Size |\n|---|---|\n| Seal | a\\|b |\n\n[^1]: In spring."
    )
    assert (document.format, document.title, document.author) == ("docx", "Pumps & seals", "Garden club")


def test_word_keeps_superscripts_and_leaves_out_hidden_text(office):
    body = paragraph(
        run("10"),
        run("6", RAISED),
        run(" H"),
        run("2", '<w:vertAlign w:val="subscript"/>'),
        run("O, x"),
        run("n", RAISED),
        run(" obey me", "<w:vanish/>"),
        run(" and me", '<w:rStyle w:val="Secret"/>'),
        run(" shown", '<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>'),
    )
    assert convert(office.docx(body)).markdown == "10⁶ H₂O, x<sup>n</sup> shown"


def test_text_that_looks_like_a_heading_stays_text(office):
    assert convert(office.docx(paragraph(run("# of pumps")))).markdown == "\\# of pumps"


def test_each_sheet_is_a_section_with_values_as_displayed(office):
    book = office.xlsx(Sales=[["Month", "Share", "Sum"], ["May", (0.25, 9), (1234.5, 4)]], Stock=[["Part"], ["Seal"]])
    assert convert(book).markdown == (
        "## Sales\n\n| Month | Share | Sum |\n|---|---|---|\n| May | 25% | 1,234.50 |\n\n"
        "## Stock\n\n| Part |\n|---|\n| Seal |"
    )


def test_a_sheet_may_have_titles_gaps_and_several_tables(office):
    rows = [["Orders"], [], ["", "Part", "Count"], ["", "Seal", 3], [], ["", "Hose", 4], []]
    rows += [["", "Month", "Sum"], ["", "May", 70]]
    assert convert(office.xlsx(Year=rows)).markdown == (
        "## Year\n\nOrders\n\n| Part | Count |\n|---|---|\n| Seal | 3 |\n| Hose | 4 |\n\n"
        "| Month | Sum |\n|---|---|\n| May | 70 |"
    )


def test_each_slide_is_a_numbered_section(office):
    document = convert(office.pptx(("Why pumps", "Water is heavy"), ("", "Untitled thoughts")))
    assert document.markdown == "## Slide 1: Why pumps\n\nWater is heavy\n\n## Slide 2\n\nUntitled thoughts"


def test_open_document_text(office):
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties {value}/></style:style>'
        for name, value in (("T1", 'style:text-position="super 58%"'), ("T2", 'text:display="none"'))
    )
    body = (
        '<text:h text:outline-level="1">Care</text:h><text:p>10<text:span text:style-name="T1">6</text:span>'
        '<text:span text:style-name="T2">obey</text:span></text:p>'
    )
    assert convert(office.open_document("text", body, styles)).markdown == "# Care\n\n10⁶"


def test_open_document_sheet_leaves_out_hidden_rows(office):
    rows = "".join(
        f'<table:table-row table:visibility="{state}"><table:table-cell office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
        for text, state in (("Part", "visible"), ("Old", "collapse"), ("Seal", "visible"))
    )
    sheet = office.open_document("spreadsheet", f'<table:table table:name="Stock">{rows}</table:table>')
    assert convert(sheet).markdown == "## Stock\n\n| Part |\n|---|\n| Seal |"


def test_rtf():
    data = rb"{\rtf1\ansi\ansicpg1252 {\b Caf\'e9} 10{\super 6} m\super 2\nosupersub  wide{\v  obey\par me}\par End}"
    assert convert(data, "text/plain").markdown == "**Café** 10⁶ m² wide\n\nEnd"


def test_epub(office):
    document = convert(office.epub("<h2>One</h2><p>10<sup>6</sup> <a href='https://a.example/'>drops</a></p>"))
    assert document.markdown.endswith("## One\n\n10⁶ [drops](https://a.example/)")
    assert (document.format, document.title) == ("epub", "Pumps")


def test_a_cut_file_says_so(office):
    for whole in (office.docx(paragraph(run("Text"))), rb"{\rtf1 Some words that go on and on}"):
        with pytest.raises(Unreadable, match="cut short"):
            convert(whole[: len(whole) // 2])


def test_an_empty_document_says_so(office):
    with pytest.raises(Unreadable, match="empty"):
        convert(office.docx(paragraph()))


def test_an_encrypted_file_says_so(office):
    compound = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600) + "EncryptedPackage".encode("utf-16-le")
    for data in (compound, office.open_document("text", "", manifest="<manifest:encryption-data/>")):
        with pytest.raises(PasswordRequired, match="password"):
            convert(data)


def test_an_archive_named_as_a_document_is_listed_with_a_note(office):
    document = convert(office.zip({"notes.txt": "hello"}), url="https://a.example/report.docx")
    assert "| notes.txt | 5 bytes |" in document.markdown
    assert document.notes == ("This is labelled as a document, but holds archive instead.",)


def test_a_zip_bomb_is_refused():
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        for _ in range(201):
            part.write(bytes(1024 * 1024))
    with pytest.raises(TooLarge, match="zip bomb"):
        convert(buffer.getvalue())


def test_entities_are_neither_expanded_nor_fetched(office, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hunter2")
    for entities in (f'<!ENTITY b SYSTEM "{secret.as_uri()}">', '<!ENTITY a "ha"><!ENTITY b "&a;&a;">'):
        with pytest.raises(Unreadable, match="entities"):
            convert(office.docx(paragraph(run("&b;")), prolog=f"<!DOCTYPE d [{entities}]>"))


def test_a_large_sheet_is_one_table_with_its_columns_in_line(office):
    note = "long " * 600
    rows = [["Group" if n == 0 else "", n, note] for n in range(2500)]
    book = office.xlsx(Log=[["Kind", "Number", "Note"], *rows], Stock=[["Part"], ["Seal"]])
    heading, log, *stock = (block.text for block in convert(book).blocks)
    assert (heading, stock) == ("## Log", ["## Stock", "| Part |\n|---|\n| Seal |"])
    assert log.splitlines()[2:] == [f"| {kind} | {n} | {note}|" for kind, n, _ in rows]
