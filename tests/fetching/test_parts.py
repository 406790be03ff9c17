import io
import zipfile
from contextlib import aclosing

import msgspec
import pytest
from rig.pdf import Pdf

from quoth.conversion import Converter
from quoth.errors import NotFound
from quoth.fetching.cache import Cache
from quoth.fetching.parts import Parts
from quoth.fetching.snapshot import Snapshot

BOOK = Pdf.build(*(Pdf.text(f"Sheet {n}", y=300) for n in (1, 2, 3)))


def bundle():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("guide.md", "# Guide\n\n## Siting\n\nOn a level base.\n\n## Faults\n\nAir in the line.")
        archive.writestr("book.pdf", BOOK)
        archive.writestr("shell.html", "<!doctype html><title>Sign in</title><input type=password>Sign in")
    return buffer.getvalue()


@pytest.fixture(params=["served", "local"])
def place(request, site, tmp_path):
    site.serve("/a.zip", bundle(), headers={"Cache-Control": "max-age=60"})
    (tmp_path / "a.zip").write_bytes(bundle())
    return f"{site.url}/a.zip" if request.param == "served" else str(tmp_path / "a.zip")


async def test_a_fragment_reads_one_file_of_an_archive_with_no_second_download(new_web, site, place, tmp_path):
    web = new_web(allow_private=True, allow_files=[tmp_path])
    assert "On a level base" in (await web.fetch(f"{place}#guide.md")).text
    assert "| book.pdf |" in (await web.fetch(place)).text
    assert (await web.fetch(f"{place}#guide.md#faults")).text == "## Faults\n\nAir in the line."
    assert (await web.fetch(f"{place}#book.pdf#page=2")).text == "[Page 2]\n\nSheet 2"
    assert "Sign in" in (await web.fetch(f"{place}#shell.html", raw=True)).text
    with pytest.raises(NotFound, match="no file"):
        await web.fetch(f"{place}#other.md")
    assert len(site.requests) <= 1


async def test_any_pages_of_a_pdf_come_from_one_download(new_web, site):
    site.serve("/a.pdf", BOOK, headers={"Cache-Control": "max-age=60"})
    web = new_web(allow_private=True)
    for fragment in ("#page=1", "#page=3", ""):
        assert "Sheet" in (await web.fetch(f"{site.url}/a.pdf{fragment}")).text
    assert len(site.requests) == 1


async def test_pages_stored_by_version_1_give_other_pages_with_their_origin():
    archived = "The live page is gone (HTTP 404). This is an archived copy from 2019-05-01, by the Wayback Machine."
    document = {"blocks": [["text", "Sheet 1"]], "format": "pdf", "notes": ["This is page 1 of 3.", archived]}
    stored = msgspec.msgpack.encode({"document": document, "taken": 1.0, "source": BOOK, "pages": [1, 2]})
    async with aclosing(Converter()) as converter:
        whole, _ = await Parts(converter, Cache(None)).get(msgspec.msgpack.decode(stored, type=Snapshot), "", "a", None)
    assert ("Sheet 3" in whole.markdown, whole.notes) == (True, (archived,))
