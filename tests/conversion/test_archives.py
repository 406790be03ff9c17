import bz2
import gzip
import io
import lzma
import tarfile

import pytest

from quoth.conversion import convert
from quoth.errors import NotFound, TooLarge, Unreadable, UnsupportedType

FILES = {"pump-1.0/README.md": b"# Pump\n\nIt lifts water.", "pump-1.0/src/lift table.csv": b"model,lift\nBrook,4\n"}


def tar(files, mode="w"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, data in files.items():
            info = tarfile.TarInfo(f"./{name}")
            if isinstance(data, str):
                info.type, info.linkname, data = tarfile.SYMTYPE, data, b""
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


@pytest.fixture(params=["zip", "w", "w:gz", "w:xz"])
def archive(request, office):
    return office.zip(FILES) if request.param == "zip" else tar(FILES, request.param)


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_a_compressed_file_is_read_as_what_it_holds(compress, pdf):
    document = convert(compress(b"a,b\n1,2\n"), "application/gzip", "https://a.example/t.csv.gz")
    assert (document.format, document.markdown, document.url) == ("csv", "a,b\n1,2\n", "https://a.example/t.csv.gz")
    assert "Two" in convert(compress(pdf.build(pdf.text("One"), pdf.text("Two"))), pages=range(2, 3)).markdown


def test_what_is_compressed_keeps_to_its_limit():
    assert convert(gzip.compress(b"A line of a log.\n" * 1_100_000, 1)).notes == ("Only the first 16 MB were read.",)
    with pytest.raises(TooLarge):
        convert(gzip.compress(b"%PDF-1.4" + bytes(65 << 20), 1))


def test_a_compressed_file_that_is_cut_or_holds_no_text_says_so():
    whole = gzip.compress("".join(f"Line {n}\n" for n in range(9000)).encode())
    assert "cut short" in convert(whole[: len(whole) // 2]).notes[0]
    with pytest.raises(Unreadable, match="cut short"):
        convert(whole[:12])
    with pytest.raises(UnsupportedType, match="twice"):
        convert(gzip.compress(whole))
    with pytest.raises(UnsupportedType, match="TIFF"):
        convert(gzip.compress(b"II*\0" + bytes(range(256))))


def test_an_archive_lists_its_files(archive):
    assert convert(archive).markdown == (
        "An archive of 2 files. To read one, add its path to the URL, as in #pump-1.0/README.md\n\n"
        "| File | Size |\n| --- | --- |\n| pump-1.0/README.md | 23 bytes |\n| pump-1.0/src/lift table.csv | 19 bytes |"
    )


def test_a_part_names_a_file_or_a_folder(archive):
    for part in ("pump-1.0/README.md", "README.md", "./README.md"):
        document = convert(archive, part=part)
        assert (document.title, document.notes) == ("Pump", ("This is pump-1.0/README.md, a file in the archive.",))
    assert convert(archive, part="src/lift%20table.csv").format == "csv"
    assert "README" not in convert(archive, part="src/").markdown
    with pytest.raises(NotFound, match="no file LICENSE"):
        convert(archive, part="LICENSE")


def test_a_link_leads_only_to_a_file_in_the_archive(tmp_path):
    (tmp_path / "secret").write_text("hunter2")
    archive = tar({"a.txt": b"Inside", "b.txt": "a.txt", "c.txt": str(tmp_path / "secret")})
    assert convert(archive, part="b.txt").markdown == "Inside"
    with pytest.raises(NotFound, match="is a link"):
        convert(archive, part="c.txt")


def test_a_cut_tar_file_lists_what_is_left():
    document = convert(tar({"a.txt": b"a", "b.txt": bytes(9000), "c.txt": b"c"})[:4000])
    assert "a.txt" in document.markdown
    assert "cut short" in document.notes[0]
