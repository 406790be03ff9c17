import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.conversion import SizeLimit, convert, size_limit
from quoth.errors import QuothError, TooLarge, Unreadable, UnsupportedType, UsageError

MIB = 1024 * 1024
PAGE = b"<!DOCTYPE html><html><title>Pumps</title><body><p>A small pump lifts water.</p></body></html>"
FEED = b'<?xml version="1.0"?>\n<rss version="2.0"><channel><title>News</title></channel></rss>'
NOISE = bytes(range(256)) * 4


@pytest.mark.parametrize(
    ("data", "content_type", "name", "expected"),
    [
        (PAGE, None, "", "html"),
        (b"\xef\xbb\xbf\n<!-- hi -->\n" + PAGE, "application/octet-stream", "", "html"),
        (PAGE.decode().encode("utf-16"), None, "", "html"),
        (PAGE, "application/json", "", "html"),
        (PAGE, "text/html", "README.md", "html"),
        (PAGE, "text/plain", "index.html", "text"),
        (b"<script>let a</script>", None, "App.vue", "text"),
        (b"Files open with %PDF-1.7", "text/plain", "", "text"),
        (b"let a = 1", "video/mp2t", "main.ts", "text"),
        (b"\x1b[31mred\x1b[0m\n" * 9, None, "", "text"),
        (b"[section]\nkey = 1", None, "", "text"),
        (b"# Title\n\n## Part\n", "text/plain", "llms.txt", "markdown"),
        (b"# Title\n\n## Part\n", "text/plain", "script.py", "text"),
        (b"words", "text/plain", "README.MD?plain=1", "markdown"),
        (b'{"a": 1}', "text/html", "", "json"),
        (b"[1, 2]", None, "", "json"),
        (b"{}", "Application/LD+JSON; charset=utf-8", "", "json"),
        (b"a,b\n1,2", "application/vnd.ms-excel", "export.csv", "csv"),
        (FEED, "text/xml", "", "feed"),
        (FEED, "text/html", "", "feed"),
        (b'<?xml version="1.0"?><urlset/>', None, "", "xml"),
        (b"<svg/>", "image/svg+xml", "", "xml"),
    ],
)
def test_the_format_of_text(data, content_type, name, expected):
    assert convert(data, content_type, f"https://a.example/{name}").format == expected


@pytest.mark.parametrize("content_type", [None, "text/html", "text/plain; charset=utf-8", "image/png"])
def test_a_signature_beats_the_label(pdf, content_type):
    assert convert(pdf.build(pdf.text("Hello")), content_type, "https://a.example/a.html").markdown == "Hello"


def test_a_pdf_may_follow_a_warning_from_its_server(pdf):
    assert convert(b"<b>Notice</b>: oops\n" + pdf.build(pdf.text("Hello")), "application/pdf").markdown == "Hello"


def test_a_page_sent_as_a_pdf_is_read_with_a_note():
    document = convert(PAGE, "application/pdf", "https://a.example/paper.pdf")
    assert "small pump" in document.markdown
    assert document.notes == ("This is labelled as a PDF, but holds html instead.",)


@pytest.mark.parametrize(
    ("head", "content_type", "name"),
    [
        (b"\0\0\0\x18ftypmp42" + NOISE, "text/html", "a video"),
        (b"\x7fELF" + NOISE, None, "an executable"),
        (b"7z\xbc\xaf\x27\x1c" + NOISE, "application/octet-stream", "an archive"),
        (b"\x09\x04\x06\0" + b"\0\0A\0r\0\x01\0" * 600, "application/vnd.ms-excel", "an Excel 4 or older"),
        (b"OggS" + NOISE, None, "an audio file"),
        (b"II*\0" + NOISE, None, "a TIFF image"),
        (NOISE, "video/x-new", "a video"),
        (NOISE, "application/pdf", "unknown or damaged"),
    ],
)
def test_other_binaries_are_refused_by_name_from_their_head(head, content_type, name):
    for attempt in (size_limit, convert):
        with pytest.raises(UnsupportedType, match=name):
            attempt(head, content_type, None)


def test_text_may_be_read_in_part_and_documents_may_not(office):
    assert size_limit(PAGE, None, None) == size_limit(b"", None, None) == SizeLimit(16 * MIB, partial=True)
    assert size_limit(b"%PDF-1.7", None, None) == size_limit(office.docx("")[:200], None, None)
    assert size_limit(b"%PDF-1.7", None, None) == SizeLimit(64 * MIB, partial=False)
    document = convert(b"words\n" * 3 * MIB, "text/plain; charset=utf-8")
    assert (len(document.markdown), document.notes) == (16 * MIB, ("Only the first 16 MB were read.",))
    with pytest.raises(TooLarge, match="64 MB"):
        convert(b"%PDF-1.7" + bytes(64 * MIB))


@pytest.mark.parametrize("data", [b"", b" \r\n", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("content_type", [None, "application/pdf", "text/html"])
def test_an_empty_file_says_so(data, content_type):
    with pytest.raises(Unreadable, match="empty"):
        convert(data, content_type)


def test_text_in_place_of_bytes_is_a_usage_error():
    with pytest.raises(UsageError, match="must be bytes"):
        convert("<p>Hello</p>")


SAMPLES = {
    "gbk": "小水泵可以把雨水从桶里送到花园最高的地方，它应该放在平整的底座上。",
    "big5": "小水泵可以把雨水從桶裡送到花園最高的地方，它應該放在平整的底座上。",
    "shift_jis": "小さなポンプは雨水を庭の一番高い花壇まで運ぶことができます。",
    "euc-kr": "작은 펌프는 빗물을 정원의 가장 높은 화단까지 끌어올릴 수 있습니다.",
    "windows-1251": "Небольшой насос может поднять воду из бочки на самую высокую грядку.",
    "windows-1252": "Größe und Preis: die “kleine” Pumpe kostet 30 € – für den Garten.",
    "utf-8": "Größe 小さな насос 👍",
}


@pytest.mark.parametrize("encoding", SAMPLES)
@pytest.mark.parametrize("label", ["; charset={}", '; Charset="{}"', "", "; charset=nonsense"])
def test_encodings_declared_or_not(encoding, label):
    text = SAMPLES[encoding]
    assert convert(text.encode(encoding), "text/plain" + label.format(encoding)).markdown == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize(("kind", "frame"), [("plain", "{}"), ("html", "<p>{}</p>")])
def test_a_byte_order_mark_beats_the_header(encoding, kind, frame):
    data = ("\ufeff" + frame.format(SAMPLES["utf-8"])).encode(encoding)
    assert convert(data, f"text/{kind}; charset=gbk").markdown == SAMPLES["utf-8"]


def test_labels_mean_what_they_mean_to_a_browser():
    assert convert(b"\x93a\x94", "text/plain; charset=iso-8859-1").markdown == "“a”"


def test_the_first_accent_may_come_late():
    assert convert(b"plain words\n" * 30_000 + "café".encode()).markdown.endswith("café")


@pytest.mark.parametrize("content_type", ["text/plain", "text/plain; charset=utf-8"])
def test_a_character_cut_in_half_spoils_nothing(content_type):
    assert convert("庭のポンプです".encode()[:-1], content_type).markdown == "庭のポンプで"


def png(width, height, padding=0):
    chunks = {b"IHDR": struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0), b"IDAT": bytes(padding), b"IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in chunks.items()
    )


IMAGES = {
    "png": png(3, 2),
    "gif": b"GIF89a\3\0\2\0\0\0\0,\0\0\0\0\3\0\2\0\0\2\2D\1\0;",
    "jpeg": b"\xff\xd8\xff\xc0\0\x0b\x08\0\2\0\3\1\1\x11\0\xff\xda\0\x08\1\1\0\0?\0" + b"\x7f" * 20 + b"\xff\xd9",
    "webp": b"RIFF\x1a\0\0\0WEBPVP8L\x0e\0\0\0/\2\x40\0\0" + bytes(9),
}


@pytest.mark.parametrize("kind", IMAGES)
def test_an_image_is_passed_on_and_described(kind):
    document = convert(IMAGES[kind], "application/octet-stream")
    assert (document.image.media_type, document.image.data) == (f"image/{kind}", IMAGES[kind])
    assert f"(image/{kind}), 3 × 2 pixels, {len(IMAGES[kind])} bytes" in document.markdown
    with pytest.raises(Unreadable, match="cut short"):
        convert(IMAGES[kind][:-9])


@pytest.mark.parametrize("shape", [(3, 2, 5 * MIB), (9000, 2, 0)])
def test_an_image_that_a_model_would_refuse_is_only_described(shape):
    document = convert(png(*shape))
    assert document.image is None
    assert "too large" in document.markdown


OPENINGS = [b"", b"{", b'{"cells":[', b"<rss >", b"<feed>", b"\xff\xfe", *(image[:16] for image in IMAGES.values())]
TYPES = [None, "text/csv", "text/markdown", "application/rss+xml", "application/feed+json", "text/xml;charset=utf-16"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(OPENINGS), st.binary() | st.text().map(str.encode), st.sampled_from(TYPES))
def test_any_bytes_give_a_document_or_a_one_line_error(opening, rest, content_type):
    try:
        shown = convert(opening + rest, content_type).markdown
    except QuothError as error:
        shown = str(error).replace("\n", "\0")
    assert not {"\0", "\x1b"} & set(shown)
