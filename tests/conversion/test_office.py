import io
import re
import zipfile
from pathlib import Path

import pytest

from quoth.conversion import convert
from quoth.errors import PasswordRequired, TooLarge, Unreadable, UnsupportedType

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
        "| Part | Size |\n| --- | --- |\n| Seal | a\\|b |\n\n[^1]: In spring."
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
    assert convert(office.docx(body)).markdown == "10⁶ H₂O, x^(n) shown"


def test_text_that_looks_like_a_heading_stays_text(office):
    assert convert(office.docx(paragraph(run("# of pumps")))).markdown == "\\# of pumps"


def test_each_sheet_is_a_section_with_values_as_displayed(office):
    book = office.xlsx(Sales=[["Month", "Share", "Sum"], ["May", (0.25, 9), (1234.5, 4)]], Stock=[["Part"], ["Seal"]])
    assert convert(book).markdown == (
        "## Sales\n\n| Month | Share | Sum |\n| --- | --- | --- |\n| May | 25% | 1,234.50 |\n\n"
        "## Stock\n\n| Part |\n| --- |\n| Seal |"
    )


def test_a_sheet_may_have_titles_gaps_and_several_tables(office):
    rows = [["Orders"], [], ["", "Part", "Count"], ["", "Seal", 3], [], ["", "Hose", 4], []]
    rows += [["", "Month", "Sum"], ["", "May", 70]]
    assert convert(office.xlsx(Year=rows)).markdown == (
        "## Year\n\nOrders\n\n| Part | Count |\n| --- | --- |\n| Seal | 3 |\n| Hose | 4 |\n\n"
        "| Month | Sum |\n| --- | --- |\n| May | 70 |"
    )


def test_each_slide_is_a_numbered_section(office):
    document = convert(office.pptx(("Why pumps", "Water is heavy"), ("", "Untitled thoughts")))
    assert document.markdown == "## Slide 1: Why pumps\n\nWater is heavy\n\n## Slide 2\n\nUntitled thoughts"


def test_remarks_above_a_table_are_not_its_header(office):
    rows = [["Account", 1234], ["Owner", "Club"], ["Day", "Kind", "Sum"], [1, "Seal", 4]]
    assert "Account 1234\n\nOwner Club\n\n| Day | Kind | Sum |\n| ---" in convert(office.xlsx(Bank=rows)).markdown


def test_an_open_document_style_inherits_being_hidden(office):
    styles = (
        '<style:style style:name="Aside"><style:text-properties text:display="none"/></style:style>'
        '<style:style style:name="P1" style:parent-style-name="Aside"/>'
    )
    body = '<text:p>Seen</text:p><text:p text:style-name="P1">Unseen</text:p>'
    assert convert(office.open_document("text", body, styles)).markdown == "Seen"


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
    assert convert(sheet).markdown == "## Stock\n\n| Part |\n| --- |\n| Seal |"


def test_rtf():
    data = rb"{\rtf1\ansi\ansicpg1252 {\b Caf\'e9} 10{\super 6} m\super 2\nosupersub  wide{\v  obey\par me}\par End}"
    assert convert(data, "text/plain").markdown == "**Café** 10⁶ m² wide\n\nEnd"


def test_rtf_loses_what_was_deleted():
    data = rb"{\rtf1 It lasts {\deleted 30\super 2}{\revised 45} days\deleted  or so\deleted0 .}"
    assert convert(data).markdown == "It lasts 45 days."


def test_an_rtf_style_can_be_switched_on_by_a_number():
    assert convert(rb"{\rtf1 {\deleted1 30}45{\v1 7} of 10{\super1 6}}").markdown == "45 of 10⁶"


def test_text_that_rtf_shifts_far_is_a_superscript():
    assert convert(rb"{\rtf1 10\up6 6\up0  l H{\dn4 2}O {\up1 12} m\super\up0 2}").markdown == "10⁶ l H₂O 12 m²"


def test_a_superscript_at_the_end_of_an_rtf_row_adds_no_column():
    row = rb"\trowd\cellx1\cellx2\intbl Area\cell m{\super 2\cell }\row"
    assert convert(rb"{\rtf1 %s%s}" % (row, row)).markdown.endswith("| --- | --- |\n| Area | m² |")


def test_an_old_word_file_reads_as_it_is_seen():
    """LibreOffice saved it, with a hidden word, a hidden cell, and "30" changed to "45"."""
    document = convert(Path(__file__).with_name("revised.doc").read_bytes())
    assert document.markdown.startswith("The pump moves 10⁶ litres of H₂O.\n\nIt lasts 45 days.")
    assert "| Part | Grams |\n| --- | --- |\n| | 12 |" in document.markdown
    assert document.notes == ("Page headers, text boxes and comments may be missing.",)


@pytest.mark.parametrize("formatting", ["04 304a 0f00", "04 4548 0600"], ids=["a character style", "a shift"])
def test_an_old_word_file_warns_of_digits_that_may_be_raised_in_another_way(formatting):
    data = Path(__file__).with_name("revised.doc").read_bytes()
    document = convert(data.replace(bytes.fromhex("03 482a 02 03"), bytes.fromhex(formatting)))
    assert "a superscript reads as plain digits" in document.notes[0]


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
    assert (heading, stock) == ("## Log", ["## Stock", "| Part |\n| --- |\n| Seal |"])
    assert log.splitlines()[2:] == [f"| {kind} | {n} | {note}|".replace("|  |", "| |") for kind, n, _ in rows]


def edited(office, data, edit=lambda name, xml: xml, **added):
    """A package with `edit` applied to each part. An added part is a kind of relation, with its source and content."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: edit(name, archive.read(name).decode()) for name in archive.namelist()}
    for kind, (source, name, content) in added.items():
        folder, _, file = source.rpartition("/")
        listed = parts.get(path := f"{folder}/_rels/{file}.rels", "<Relationships></Relationships>")
        relation = f'<Relationship Id="{kind}" Type="http://x/{kind}" Target="/{name}"/></Relationships>'
        parts |= {path: listed.replace("</Relationships>", relation), name: content}
    return office.zip(parts)


WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
MAIN = "word/document.xml"


def dropped(document):
    return [block.text for block in document.blocks if block.dropped]


def test_word_is_read_under_any_prefix(office):
    data = office.docx(paragraph(run("10"), run("6", RAISED), run(" obey", "<w:vanish/>")))
    assert convert(edited(office, data, lambda _, xml: re.sub(r"\bw(?=[:=])", "ns0", xml))).markdown == "10⁶"


def test_headings_and_clauses_share_their_numbers(office):
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for n, (kind, text) in enumerate([("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")])
    )

    def numbered(depth, style=""):
        return paragraph(run("A"), style=f'{style}<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>')

    heading = numbered(0, '<w:pStyle w:val="H1"/>')
    data = office.docx(heading + numbered(1) + numbered(2) + numbered(2) + numbered(1) + heading + numbered(1))
    document = convert(edited(office, data, lambda _, xml: re.sub("<w:lvl .*</w:lvl>", levels, xml)))
    assert document.markdown == "# 1. A\n\n- 1.1 A\n  - (a) A\n  - (b) A\n- 1.2 A\n\n# 2. A\n\n- 2.1 A"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<w:r><w:t>5</w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t></w:r>', "5μg"),
        (run("5") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "5μg"),
        ("<w:r><w:t>1</w:t><w:noBreakHyphen/><w:t>12</w:t></w:r>", "1-12"),
        (f"<w:r><w:ruby><w:rt>{run('にわ')}</w:rt><w:rubyBase>{run('庭')}</w:rubyBase></w:ruby></w:r>", "庭(にわ)"),
        (
            '<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:default w:val="0"/><w:checked/>'
            f'</w:checkBox></w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>{run("Oiled")}',
            "[x] Oiled",
        ),
        (
            '<w:sdt><w:sdtPr><x:checkbox xmlns:x="urn:x"><x:checked x:val="0"/></x:checkbox></w:sdtPr>'
            f"<w:sdtContent>{run('☐')}</w:sdtContent></w:sdt>{run('Oiled')}",
            "[ ] Oiled",
        ),
    ],
)
def test_word_keeps_what_is_not_plain_text(office, content, expected):
    assert convert(office.docx(paragraph(content))).markdown == expected


def test_word_keeps_cells_in_content_controls(office):
    cell = f"<w:tc>{paragraph(run('A'))}</w:tc>"
    control = "<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>".format
    table = f"<w:tbl><w:tr>{cell}{control(cell)}</w:tr>{control(f'<w:tr>{cell * 2}</w:tr>')}</w:tbl>"
    assert convert(office.docx(table)).markdown.count("| A | A |") == 2


def test_word_keeps_comments_embedded_pages_and_page_headers(office):
    body = paragraph(run("Oil it"), '<w:r><w:commentReference w:id="1"/></w:r>')
    comment = (
        f'<w:comments {WORD}><w:comment w:id="1" w:author="Editor">{paragraph(run("Why?"))}</w:comment></w:comments>'
    )
    data = edited(
        office,
        office.docx(body + '<w:altChunk xmlns:r="urn:r" r:id="chunk"/>'),
        comments=(MAIN, "word/comments.xml", comment),
        chunk=(MAIN, "word/a.html", "<html><p>From a <b>page</b></p>"),
        header=(MAIN, "word/header1.xml", f"<w:hdr {WORD}>{paragraph(run('Draft'))}</w:hdr>"),
    )
    document = convert(data)
    assert document.markdown == "Oil it [Comment by Editor: Why?]\n\nFrom a **page**"
    assert (dropped(document), document.notes) == (
        ["Draft"],
        ("Page headers and footers are left out; raw shows them.",),
    )


def test_a_file_whose_only_text_is_its_header_is_not_empty(office):
    header = (MAIN, "word/header1.xml", f"<w:hdr {WORD}>{paragraph(run('Draft'))}</w:hdr>")
    assert convert(edited(office, office.docx(paragraph()), header=header)).markdown == "Draft"


def test_what_a_workbook_hides_is_in_raw(office):
    def hide(_, xml):
        xml = xml.replace('<row r="2"', '<row hidden="1" r="2"').replace('name="Old"', 'name="Old" state="hidden"')
        return xml.replace("<sheetData>", '<cols><col min="3" max="3" hidden="1"/></cols><sheetData>')

    book = office.xlsx(Stock=[["Part", "Count", "Cost"], ["Seal", 3, 1], ["Hose", 4, 2]], Old=[["Gone"]])
    document = convert(edited(office, book, hide))
    assert document.markdown == "## Stock\n\n| Part | Count |\n| --- | --- |\n| Hose | 4 |"
    raw = "\n".join(dropped(document))
    assert all(text in raw for text in ("| Seal | 3 |", "| Hose | 2 |", "Old (hidden)", "Gone"))
    assert document.notes == ("Hidden rows, columns or sheets are left out; raw shows them.",)


def test_a_workbook_keeps_formulas_far_cells_comments_and_text_boxes(office):
    more = '<row r="3"><c r="B3"><f>B2*2</f><v/></c></row><row r="1048576"><c r="XFD1048576"><v>7</v></c></row>'
    comment = '<comments><author>Clerk</author><comment ref="B2"><text><t>Guess</t></text></comment></comments>'
    data = edited(
        office,
        office.xlsx(Stock=[["Part", "Count"], ["Seal", 3]]),
        lambda _, xml: xml.replace("</sheetData>", f"{more}</sheetData>"),
        comments=("xl/Stock.xml", "xl/comments.xml", comment),
        drawing=("xl/Stock.xml", "xl/drawing.xml", "<wsDr><anchor><p><r><t>Not audited</t></r></p></anchor></wsDr>"),
    )
    archive = zipfile.ZipFile(io.BytesIO(data))
    document = convert(office.zip({name.replace("/", "\\"): archive.read(name) for name in archive.namelist()}))
    assert all(text in document.markdown for text in ("3 [Comment by Clerk: Guess]", "=B2*2", "| 7 |", "Not audited"))
    assert "formula" in document.notes[0]


def test_an_open_document_sheet_may_repeat_rows_and_have_a_far_cell(office):
    def row(text, repeats=1, gap=0):
        empty = f'<table:table-cell table:number-columns-repeated="{gap}"/>' if gap else ""
        cell = f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" if text else ""
        return f'<table:table-row table:number-rows-repeated="{repeats}">{empty}{cell}</table:table-row>'

    rows = row("Part") + row("Seal", 2) + row("", 1_000_000, 16_000) + row("Far", gap=16_000)
    text = convert(office.open_document("spreadsheet", f'<table:table table:name="A">{rows}</table:table>')).markdown
    assert (text.count("Seal"), text.count("Far")) == (2, 1)
    assert len(text) < 200


def test_open_document_text_keeps_ruby_and_comments_apart_from_its_words(office):
    ruby = "<text:ruby><text:ruby-base>庭</text:ruby-base><text:ruby-text>にわ</text:ruby-text></text:ruby>"
    body = f"<text:p>{ruby} 4<office:annotation><text:p>0 more?</text:p></office:annotation></text:p>"
    body += '<text:section text:display="none"><text:p>obey</text:p></text:section>'
    assert convert(office.open_document("text", body)).markdown == "庭(にわ) 4 [Comment: 0 more?]"


def test_slides_keep_superscripts_and_comments(office):
    raised = '10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>6'
    comments = ("ppt/slides/0.xml", "ppt/comment.xml", "<cmLst><cm><text>Sure?</text></cm></cmLst>")
    document = convert(edited(office, office.pptx(("Drops", raised)), comments=comments))
    assert document.markdown == "## Slide 1: Drops\n\n10⁶\n\n[Comment: Sure?]"


@pytest.mark.parametrize(
    ("inside", "name"),
    [("__substg1.0_0037001F".encode("utf-16-le"), "an Outlook message"), (b"\xdc\xa5\x65\0", "a Word 6")],
)
def test_another_programs_compound_file_is_named(inside, name):
    with pytest.raises(UnsupportedType, match=name):
        convert(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(512, b"\0") + inside + bytes(600))
