import pytest
from rig.pdf import Pdf
from rig.site import PROSE, Reply, page

from quoth.errors import NotFound

WHEN = "20240309120000"


@pytest.fixture
def archive(internet, dns, monkeypatch):
    """An HTTP proxy, since a name must have been seen to be public, and socks5h looks none up."""
    monkeypatch.setenv("QUOTH_PROXY", internet.proxy.url("http"))
    dns["a.example"] = ["198.18.0.7"]
    internet.site("a.example", "unresolved.example").serve("*", "Gone.", status=410)
    archive = internet.site("archive.org", "web.archive.org")
    archive.serve("/wayback/available", {"archived_snapshots": {"closest": {"status": "200", "timestamp": WHEN}}})
    archive.serve("*", page(PROSE + ' <a href="more">More</a>'))
    return archive


@pytest.mark.parametrize("path", ["/bees", "/2019/05/how-to-keep-10-hives-in-2019.html", "/api/v2/XMLHttpRequest"])
async def test_a_page_that_is_gone_comes_from_the_archive_with_its_date(new_web, archive, path):
    result = await new_web().fetch(f"a.example{path}")
    assert "archived copy from 2024-03-09" in str(result)
    assert "](https://a.example/" in result.text
    assert archive.requests[0].params == {"url": f"https://a.example{path}"}
    assert archive.requests[1].path == f"/web/{WHEN}id_/https://a.example{path}"


@pytest.mark.parametrize(
    ("url", "settings"),
    [
        ("a.example/bees?user=1", {}),
        ("a.example/d/1BxiMVs0XRA5nFMdKvBdBZjgm/edit", {}),
        ("a.example/f/550e8400-e29b-41d4-a716-446655440000", {}),
        ("a.example/x/9f86d081884c7d65", {}),
        ("a.example/reset/abcdef", {}),
        ("unresolved.example/bees", {}),
        ("a.example/bees", {"archive": False}),
        ("a.example/bees", {"allowed_domains": "a.example"}),
    ],
)
async def test_the_archive_hears_of_nothing_that_may_be_private(new_web, archive, url, settings):
    with pytest.raises(NotFound):
        await new_web(**settings).fetch(url)
    assert archive.requests == []


async def test_the_archive_hears_of_no_private_host(new_web, archive, site):
    with pytest.raises(NotFound):
        await new_web(allow_private=True).fetch(f"{site.url}/bees")
    assert archive.requests == []


@pytest.mark.parametrize("answer", [Reply({"archived_snapshots": {}}), Reply(status=429), Reply("<html>Oops")])
async def test_without_a_copy_the_first_error_stands(new_web, archive, answer):
    archive.on("/wayback/available", answer)
    with pytest.raises(NotFound, match="410"):
        await new_web().fetch("a.example/bees")


async def test_every_part_of_an_archived_file_says_that_it_is_archived(new_web, archive):
    archive.serve("*", Pdf.build(*(Pdf.text(f"Sheet {n}", y=300) for n in (1, 2, 3))))
    web = new_web(archive=True)
    for fragment in ("#page=1", "#page=2", ""):
        assert "archived copy from 2024-03-09" in str(await web.fetch(f"a.example/bees.pdf{fragment}"))
