import pytest
from rig.pdf import Pdf
from rig.site import PROSE, Reply, page
from searching.pages import QUERY, items, serve

from quoth.errors import NotFound

WHEN = "20240309120000"
MADE = {"Memento-Datetime": "Sat, 09 Mar 2024 12:00:00 GMT"}


def nearest(request):
    _, _, time, url = request.path.split("/", 3)
    if time != f"{WHEN}id_":
        return Reply(status=302, headers={"Location": f"/web/{WHEN}id_/{url.replace('/moved', '/')}"})
    return Reply(page(PROSE + ' <a href="more">More</a>'), headers=MADE)


@pytest.fixture
def archive(internet, dns, monkeypatch):
    """An HTTP proxy, since a name must have been seen to be public, and socks5h looks none up."""
    monkeypatch.setenv("QUOTH_PROXY", internet.proxy.url("http"))
    monkeypatch.setenv("QUOTH_ARCHIVE", "true")
    dns["a.example"] = ["198.18.0.7"]
    internet.site("a.example", "unresolved.example").serve("*", "Gone.", status=410)
    archive = internet.site("web.archive.org")
    archive.on("*", nearest)
    return archive


@pytest.mark.parametrize("path", ["/bees", "/2019/05/how-to-keep-10-hives-in-2019.html", "/api/v2/XMLHttpRequest"])
async def test_a_page_that_is_gone_comes_from_the_archive_with_its_date(new_web, archive, path):
    result = await new_web().fetch(f"a.example{path}")
    assert "archived copy from 2024-03-09" in str(result)
    assert "](https://a.example/" in result.text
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


@pytest.mark.parametrize("answer", [Reply(status=404), Reply(status=429), Reply("<html>Oops")])
async def test_without_a_copy_the_first_error_stands(new_web, archive, answer):
    archive.on("*", answer)
    with pytest.raises(NotFound, match="410"):
        await new_web().fetch("a.example/bees")


async def test_every_part_of_an_archived_file_says_that_it_is_archived(new_web, archive):
    pdf = Pdf.build(*(Pdf.text(f"Sheet {n}", y=300) for n in (1, 2, 3)))
    archive.serve(f"/web/{WHEN}id_/https://a.example/bees.pdf", pdf, headers=MADE)
    web = new_web(archive=True)
    for fragment in ("#page=1", "#page=2", ""):
        assert "archived copy from 2024-03-09" in str(await web.fetch(f"a.example/bees.pdf{fragment}"))


async def test_by_default_the_error_gives_the_archives_url_and_tells_it_nothing(new_web, archive):
    web = new_web(archive=None)
    with pytest.raises(NotFound, match="If the page was public") as raised:
        await web.fetch("a.example/bees")
    assert archive.requests == []
    assert "archived copy from 2024-03-09" in str(await web.fetch(str(raised.value).split()[-1]))


async def test_by_default_the_archive_is_asked_for_a_search_hit(new_web, archive, internet, dns):
    serve(internet, "bing", items())
    web = new_web(archive=None, engines="bing")
    url = (await web.search(QUERY)).hits[0].url
    host = url.split("/")[2]
    dns[host] = ["198.18.0.8"]
    internet.site(host).serve("*", "Gone.", status=404)
    assert "archived copy from 2024-03-09" in str(await web.fetch(url))


async def test_a_copy_of_a_redirect_says_which_page_it_is(new_web, archive):
    assert "led to another page, https://a.example/" in str(await new_web().fetch("a.example/moved"))
