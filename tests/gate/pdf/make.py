"""Makes the PDFs in this folder: `PYTHONPATH=tests python tests/gate/pdf/make.py`, then `scripts/regenerate`."""

from pathlib import Path

from rig.pdf import LEFT, RIGHT, Pdf

text, lines, rows, rule, build = Pdf.text, Pdf.lines, Pdf.rows, Pdf.rule, Pdf.build

WIDE = [
    "Check the whole system once a month in the growing season, and again before it is put",
    "away for the winter, since a frost will split any housing that has water left in it and",
    "no maker will mend that for nothing.",
]
MODELS = [("Brook", "4", "30.50"), ("River", "9", "75.00"), ("Torrent", "15", "140.25"), ("Flood", "22", "310.00")]


def flowing(*pieces, x=72, y=100):
    """Pieces that follow each other on a line. Each is text, or text with its font, size and rise."""
    settings = (piece if isinstance(piece, tuple) else (piece, "plain", 11, 0) for piece in pieces)
    shown = (
        f"/{font} {size} Tf {rise} Ts <{words.encode('cp1252').hex()}> Tj " for words, font, size, rise in settings
    )
    return f"BT {x} {792 - y} Td {''.join(shown)}0 Ts ET\n"


def bold(words):
    return words, "bold", 11, 0


def lattice(xs, ys):
    return "".join([*(rule(x, ys[0], x, ys[-1]) for x in xs), *(rule(xs[0], y, xs[-1], y) for y in ys)])


def characters():
    page = flowing(
        "The town has 83,190", ("2", "plain", 7, 4), " people and 10", ("6", "plain", 7, 4), " drops of rain."
    )
    page += flowing("Water is H", ("2", "plain", 7, -2), "O, for 1\xad12 months – “at most”.", y=130)
    page += "BT /plain 11 Tf 72 632 Td [(The caf\\264)445(e is open. It\\264s near.)] TJ ET\n"
    # A word space that is only the spacing between two letters, as Ghostscript writes it.
    page += "BT /plain 11 Tf 72 602 Td (Seals leak when the) Tj 3 Tc (ya) Tj 0 Tc [270 (re old.)] TJ ET\n"
    page += text("The price is 40 euros, down from the old one.", y=220) + rule(132, 216.5, 145, 216.5)
    page += text("Drawn twice for a bold look", y=250) + lines(["One line between."], y=280)
    page += "".join(text(words, x, 310) for words, x in (("Lift", 72), ("7", 100), ("6", 109.2), (".", 106.1)))
    page += (
        text("twice for a", 107.1, 250)
        + "BT /plain 11 Tf 72 452 Td [(Flow 54)-278(5)] TJ ET\n"
        + text("litres", 125, 340)
        + text(".", 110.5, 340)
    )
    page += "q 72 400 200 20 re W n " + text("Inside the frame.", y=386) + text("Cropped away.", y=420) + "Q\n"
    page += text("Off the page.", y=900) + text("This long line runs right off the edge of the page", 450, 450)
    page += text("T", y=513, size=34) + lines(["he pump stands on a level base and", "draws from the barrel."], 94, 500)
    return build(page)


def fonts():
    """Glyphs that the file names badly or not at all, and a bitmap font with a scale of its own."""
    ligature = "/named<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/T_h 3/g77]>>>>"
    glyphs = "".join(f"/{letter} 4 0 R" for letter in "abcdefghijklmnopqrstuvwxyz")
    bitmap = (
        "/bitmap<</Type/Font/Subtype/Type3/FontBBox[0 0 50 80]/FontMatrix[1 0 0 1 0 0]/FirstChar 97/LastChar 122"
        f"/Widths[{'55 62 50 ' * 9}]/CharProcs<<{glyphs}>>/Encoding<</Differences[97{glyphs.replace(' 4 0 R', '')}]>>>>"
    )
    ligature += "/coded<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[65/p_u/m_p/s_e/a_l]>>>>"
    glyph = "55 0 0 0 50 80 d1 0 0 50 80 re f"
    page = text("\x01e pump is quiet.", font="named") + text("Its flow is \x03 40.", y=130, font="named")
    hebrew = "".join(f"/afii{57664 + n}" for n in range(10))
    ligature += f"/hebrew<</Subtype/Type1/BaseFont/Helvetica/FirstChar 65/LastChar 74/Widths[{'550 610 480 ' * 4}]"
    ligature += f"/Encoding<</Differences[65{hebrew}]>>>>"
    page += text("FED", 72, 260, font="hebrew") + text("CBA", 102, 260, font="hebrew")
    page += text("AB CD AB CD AB", y=160, font="coded")
    for y, words in ((600, "small pumps lift water from the barrel to"), (587, "the highest bed")):
        page += f"BT /bitmap 0.12 Tf 72 {y} Td [{'-35000'.join(f'({word})' for word in words.split())}] TJ ET\n"
    page += text("Litres a day", y=0).replace("72 792 Td", "0 1 -1 0 60 400 Tm")
    return build(page, fonts=ligature + bitmap, objects=[f"<</Length {len(glyph)}>>\nstream\n{glyph}\nendstream"])


def columns():
    close = rows(list(zip(LEFT, RIGHT, strict=True)), (72, 288), step=13)
    first = [*LEFT[:4], "that it draws in no silt from the barrel and"]
    second = ["needs no care at all in a dry summer, or", *RIGHT[1:]]
    tall = lines(LEFT * 4, y=100) + lines(first, y=380) + lines(second, 330, 100) + lines(RIGHT * 4, 330, 185)
    return build(close, tall)


def caption():
    """Text that flows around a caption."""
    words = [
        "Figure 1: The Brook pump on its base,",
        "with the inlet to the left and the outlet",
        "to the right, seen from the garden path",
        "on a dry day in the middle of summer.",
    ]
    return build(lines([*WIDE[:2], *LEFT, *WIDE], y=100) + lines(words, 290, 139, size=8))


def contents():
    titles = ["Choosing a pump for a small garden", "Laying the line", "Priming", "Faults", "Winter", "Spare parts"]
    return build(lines(titles, step=17) + lines(["3", "8", "14", "21", "30", "34"], 530, step=17))


def manual():
    def page(number, body):
        return text("The Pump Handbook", y=40, size=9) + body + text(str(number + 40), 300, 760, size=9)

    first = lines(["Siting", *WIDE], y=100) + text("2 Faults", y=190, font="bold") + lines(WIDE, y=210)
    first += lines(["• Check the seal for cracks, and oil it.", "• Clean the filter under a running tap."], 90, 280)
    first += lines(
        ["Neither takes more than a few minutes, and the pump need not be moved from its base for", "it."], y=306
    )
    first += lines(
        ["A pump that is self-priming needs no ordi-", "nary care at all, so we prefer a self-", "priming one."], y=360
    )
    second = lines(WIDE, y=100)
    for y, option in ((160, "--prime"), (199, "--drain"), (238, "--quiet")):
        second += text(option, y=y, font="bold") + lines([WIDE[0][:79], "put away for the winter."], 108, y + 13)
    second += text("seal", y=420)
    second += lines(
        ["A ring of rubber that keeps the water in, and the air out, where two parts", "of the pump meet."], 108, 433
    )
    second += text("hose", y=459) + text("A pipe that bends, and takes the water from the pump to the bed.", 108, 472)
    second += lines(["To find the lift, run this:"], y=300) + text("def lift(height):", 90, 313, font="code")
    second += text("return height * 2", 116.4, 326, font="code") + lines(WIDE, y=339)
    third = flowing(
        bold("--rate"), " Run the pump at the given rate instead of the one that was set when it was built", y=100
    )
    third += lines(WIDE * 3, 108, 113)
    return build(page(1, first), page(2, second), page(3, third), outline=[("Siting", 1), ("Cut out", 1)])


def ruled_tables():
    head = rows([("Model", "Lift", "Notes")], (76, 176, 236), 114, font="bold")
    body = rows([("Brook", "4", "Quiet, and small."), ("", "", "Needs no priming.")], (76, 176, 236), 134, 13)
    body += rows([("River", "9", "Loud."), ("Torrent", "15", "Heavy.")], (76, 176, 236), 168, 14)
    first = lattice((72, 172, 232, 400), (100, 120, 154, 190)) + head + body
    second = rows(
        [("Range", "Model", "Price"), ("Small garden", "Brook", "30"), ("pumps", "River", "75")],
        (76, 176, 276),
        314,
        18,
    )
    second += "".join([*(rule(x, 300, x, 374) for x in (72, 172, 272, 372)), rule(172, 338, 372, 338)])
    second += "".join(rule(72, y, 372, y) for y in (300, 320, 356, 374)) + rows(
        [("Farm", "Flood", "310")], (76, 176, 276), 369
    )
    form = lattice((72, 200, 330, 460), (450, 480, 510, 540)) + rows(
        [("Part", "Checked by", "Day")], (76, 204, 334), 468
    )
    form += rows([("Seal", "", ""), ("Hose", "", "")], (76, 204, 334), 498, 30)
    return build(first + second + form)


def plain_tables():
    long = [("Id", "Name", "Cost"), *((str(n), f"Item {n}", f"{n}.50") for n in range(30))]
    by_column = "".join(lines(c, x, step=18) for c, x in zip(zip(*long, strict=True), (250, 275, 325), strict=True))
    money = rows(
        [("Model", "", "Price", "Lift"), *((name, "$", price, lift) for name, lift, price in MODELS)],
        (72, 200, 230, 330),
    )
    tight = rows(
        [("Year", "Sold", "Kept"), *((str(2020 + n), str(4100 + n), str(3200 + n)) for n in range(5))],
        (72, 200, 230),
        300,
    )
    options = [
        ("-p", "Prime the pump before it starts."),
        ("-q", "Run slowly, so as to be quiet."),
        ("-d", WIDE[0][:62]),
    ]
    hanging = rows(options, (72, 120), 480, 13) + text("again before the winter.", 120, 519)
    crowded = rows([("Model", "Flow at each lift", "Price")], (72, 160, 330), 600)
    crowded += rows([("Brook", "40", "31", "30"), ("River", "90", "72", "75")], (72, 160, 215, 330), 618)
    crowded += rows([("Torrent", "not yet measured", "140"), ("Flood", "not yet measured", "310")], (72, 160, 330), 654)
    apart = rows([("Model", "Lift", "Price", "Flow"), *((*model, "12") for model in MODELS * 2)], (60, 380, 440, 500))
    return build(by_column, money + tight + hanging + crowded, apart)


def framed_tables():
    def frame(*ys):
        return "".join(rule(70, y, 420, y) for y in ys)

    page = lines(WIDE, y=80) + frame(130, 148, 182)
    page += rows([("", "Flow", "Head", "Gain")], (76, 160, 260, 360), 143)
    page += rows([("Before", "96", "", ""), ("After", "93", "3.5", "0.41")], (76, 160, 260, 360), 162, 14)
    page += lattice((72, 150, 420), (230, 250, 296, 342)) + rows([("Part", "Where to get it")], (76, 154), 244)
    page += text("Seal", 76, 264) + lines(["From the maker, or see", "our parts list", "For all models."], 154, 264)
    page += (
        rule(154, 278.5, 215, 278.5)
        + text("Hose", 76, 310)
        + rows(
            [
                ("Any shop.", "Ask for 12 mm."),
            ],
            (154, 300),
            310,
        )
    )
    page += rows([("Name", "Lift", "Price")], (76, 200, 300), 420, font="bold", size=14) + rows(
        MODELS, (76, 200, 300), 438, 14
    )
    ragged = [[str(100 + 7 * n + m) for m in range(4 + 3 * (n % 3))] for n in range(5)]
    figures = "".join(
        text(cell, 72 + 26 * m, 560 + 13 * n) for n, row in enumerate(ragged) for m, cell in enumerate(row)
    )
    sparse = frame(200, 218, 252) + rows([("Stage", "Flow", "Head", "Gain")], (76, 160, 260, 360), 213)
    sparse += rows([("Before", "96", "", ""), ("After", "", "", "0.41")], (76, 160, 260, 360), 232, 14)
    tall = lattice((72, 200, 540), (200, 220, 370, 520)) + rows([("Part", "Care")], (76, 204), 214)
    tall += text("Seal", 76, 234) + lines(LEFT, 204, 234) + text("Hose", 76, 384) + lines(RIGHT, 204, 384)
    headed = rows([("", "Lift", "", "Flow"), *((*model, "12") for model in MODELS)], (76, 160, 260, 360), 200, 14)
    headed += text("(new)", 160, 270)
    return build(page + figures, *(lines(WIDE, y=120) + each + lines(RIGHT, y=560) for each in (sparse, tall, headed)))


def listings():
    """In a font whose name does not say that it is fixed-width."""
    font = f"/letter<</Type/Font/Subtype/Type1/BaseFont/Letter/FirstChar 32/LastChar 126/Widths[{'600 ' * 95}]>>"
    page = lines([*WIDE[:2], "To see what each pump can do, ask for its table:"], y=100)
    page += lines(["> print(pumps, digits=2)"], 90, 139, font="letter")
    printed = [("model", "lift", "flow", "price"), *((name, lift, "12", price) for name, lift, price in MODELS)]
    for column, x in zip(zip(*printed, strict=True), (90, 222, 354, 486), strict=True):
        page += lines(column, x, 152, font="letter")
    return build(page + lines(WIDE, y=217), fonts=font)


def long_table():
    def piece(numbers, y):
        head = rows([("Part", "Stock", "Price")], (72, 200, 300), y, font="bold")
        return head + rows([(f"Seal {n}", str(3 * n), f"{n}.25") for n in numbers], (72, 200, 300), y + 18)

    return build(lines(WIDE, y=560) + piece(range(1, 6), 620), piece(range(6, 11), 120) + lines(WIDE, y=280))


def turned():
    page = lines(WIDE, y=300) + rows([("Model", "Lift", "Price"), *MODELS], (72, 200, 300), 380)
    return build(page, f"q 0 1 -1 0 700 0 cm {page} Q", page_extras="/Rotate 90")


def form():
    widget = "<</Type/Annot/Subtype/Widget/F 4/T({})/Rect[{}]{}>>"
    look = "/AP<</N<</Yes 8 0 R/Off 8 0 R>>>>"
    objects = [
        widget.format("name", "130 688 250 704", "/FT/Tx/V(Garden club)"),
        widget.format("hose", "72 658 84 670", f"/FT/Btn/V/Yes/AS/Yes{look}"),
        widget.format("seal", "72 628 84 640", f"/FT/Btn/V/Off/AS/Off{look}"),
        "<</Subtype/Link/Rect[70 598 130 614]/A<</S/URI/URI(https://pumps.example/terms)>>>>",
        "<</Subtype/Form/BBox[0 0 12 12]/Length 0>>\nstream\n\nendstream",
    ]
    page = text("Order for:") + text("With a hose", 90, 132) + text("With a seal", 90, 162) + text("Our terms", y=190)
    fields = "4 0 R 5 0 R 6 0 R"
    return build(
        page, objects=objects, page_extras=f"/Annots[{fields} 7 0 R]", catalog=f"/AcroForm<</Fields[{fields}]>>"
    )


if __name__ == "__main__":
    for make in (
        caption,
        listings,
        framed_tables,
        characters,
        fonts,
        columns,
        contents,
        manual,
        ruled_tables,
        plain_tables,
        long_table,
        turned,
        form,
    ):
        Path(__file__).with_name(f"{make.__name__.replace('_', '-')}.pdf").write_bytes(make())
