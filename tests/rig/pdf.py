"""Small PDF files, built in code."""

import struct
import zlib
from hashlib import md5

FONTS = {"plain": "Helvetica", "bold": "Helvetica-Bold", "italic": "Helvetica-Oblique", "code": "Courier"}
PASSWORD_PADDING = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")
# Two columns of prose.
LEFT = [
    "A small pump can lift water from a rain",
    "barrel to the highest bed in the garden if",
    "it stands on a level base out of the sun",
    "with its inlet a hand above the bottom so",
    "that it draws in no silt from the barrel.",
]
RIGHT = [
    "Most faults come from air in the line or",
    "from a blocked filter or a tired seal and",
    "each of these can be put right in a few",
    "minutes with the ordinary tools that are",
    "found in any shed or under any staircase.",
]


class Pdf:
    """Letter pages, each given as its content stream. Places count down from the top."""

    @staticmethod
    def text(words, x=72, y=100, size=11, font="plain"):
        if font == "japanese":
            return f"BT /japanese {size} Tf {x} {792 - y} Td <{words.encode('utf-16-be').hex()}> Tj ET\n"
        return f"BT /{font} {size} Tf {x} {792 - y} Td <{words.encode('cp1252').hex()}> Tj ET\n"

    @classmethod
    def lines(cls, lines, x=72, y=140, step=13, **style):
        return "".join(cls.text(line, x, y + step * index, **style) for index, line in enumerate(lines))

    @staticmethod
    def rule(x1, y1, x2, y2):
        return f"0.5 w {x1} {792 - y1} m {x2} {792 - y2} l S\n"

    @classmethod
    def rows(cls, rows, places, y=140, step=18, **style):
        """Cells at the given distances from the left."""
        return "".join(
            cls.text(cell, x, y + step * index, **style)
            for index, row in enumerate(rows)
            for cell, x in zip(row, places, strict=True)
            if cell
        )

    @classmethod
    def build(cls, *pages, info="", outline=(), password=None, page_extras="", fonts="", catalog="", objects=()):
        """`objects` are numbered from 4, for `fonts` and `page_extras` to refer to."""
        objects = ["", "", f"<<{info}>>", *objects]

        def add(body):
            objects.append(body)
            return f"{len(objects)} 0 R"

        fonts += "".join(
            f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{base}/Encoding/WinAnsiEncoding>>"
            for name, base in FONTS.items()
        )
        fonts += (
            "/japanese<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-H/DescendantFonts[<<"
            "/Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3"
            "/FontDescriptor<</Flags 6/Ascent 723/Descent -241/FontBBox[-123 -257 1001 910]>>"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>]>>"
        )
        resources = add(f"<</Font<<{fonts}>>>>")
        key, encryption = cls._encryption(password) if password is not None else (None, "")
        kids = []
        for content in pages:
            stream, filters = content if isinstance(content, tuple) else (content.encode("latin-1"), "")
            if key:
                stream = rc4(md5(key + (len(objects) + 1).to_bytes(5, "little")).digest()[:10], stream)
            contents = add(f"<</Length {len(stream)}{filters}>>\nstream\n{stream.decode('latin-1')}\nendstream")
            page = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources {resources}/Contents {contents}"
            kids.append(add(f"<<{page}{page_extras}>>"))
        first_mark = len(objects) + 1
        for index, (title, page) in enumerate(outline, 1):
            following = f"/Next {first_mark + index} 0 R" if index < len(outline) else ""
            add(f"<</Title({title})/Dest[{kids[page - 1]}/Fit]{following}>>")
        objects[0] = (
            f"<</Type/Catalog{catalog}/Pages 2 0 R{f'/Outlines<</First {first_mark} 0 R>>' if outline else ''}>>"
        )
        objects[1] = f"<</Type/Pages/Kids[{' '.join(kids)}]/Count {len(kids)}>>"
        return cls._file(objects, encryption)

    @classmethod
    def scan_of(cls, content):
        """A page that is only a picture of `content`."""
        import pypdfium2

        bitmap = pypdfium2.PdfDocument(cls.build(content))[0].render(scale=2, grayscale=True)
        pixels = zlib.compress(bytes(bitmap.buffer)).hex()
        image = f"BI /W {bitmap.stride} /H {bitmap.height} /BPC 8 /CS /G /F [/AHx /Fl] ID {pixels}> EI"
        return f"q 612 0 0 792 0 0 cm {image} Q\n"

    @staticmethod
    def _encryption(password):
        owner = b"o" * 32
        key = md5((password.encode() + PASSWORD_PADDING)[:32] + owner + struct.pack("<i", -64) + b"id").digest()[:5]
        user = rc4(key, PASSWORD_PADDING)
        return key, f"/Encrypt<</Filter/Standard/V 1/R 2/P -64/O<{owner.hex()}>/U<{user.hex()}>>>/ID[(id)(id)]"

    @staticmethod
    def _file(objects, trailer):
        text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            table += f"{len(text):010} 00000 n \n"
            text += f"{number} 0 obj\n{body}\nendobj\n"
        size = len(objects) + 1
        ending = f"trailer\n<</Size {size}/Root 1 0 R/Info 3 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF\n"
        return f"{text}xref\n0 {size}\n{table}{ending}".encode("latin-1")


def rc4(key, data):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    output, j = bytearray(), 0
    for count, byte in enumerate(data, 1):
        i = count % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        output.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(output)
