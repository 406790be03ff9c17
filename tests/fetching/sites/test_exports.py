import pytest
from rig.site import PROSE

from quoth.fetching.sites.routes import ROUTES, routes_for
from quoth.net.url import parse

ID = "1a" * 20


@pytest.mark.parametrize(
    ("url", "export"),
    [
        (f"docs.google.com/document/u/0/d/{ID}/edit?usp=sharing", f"/document/d/{ID}/export?format=md"),
        (f"docs.google.com/spreadsheets/d/{ID}/edit", f"/spreadsheets/d/{ID}/export?format=xlsx"),
        ("gitlab.com/hive/tools/scale/-/blob/main/src/a.py?ref_type=heads", "/hive/tools/scale/-/raw/main/src/a.py"),
        ("gitlab.com/hive/scale/-/merge_requests/3/diffs", "/hive/scale/-/merge_requests/3.diff"),
        ("github.com/hive/scale/commit/abc1234", "/hive/scale/commit/abc1234.patch"),
        ("github.com/hive/scale/compare/v1.0...fix/drift", "/hive/scale/compare/v1.0...fix/drift.diff"),
        ("github.com/hive/scale/pull/8/files", "/hive/scale/pull/8.diff"),
    ],
)
async def test_a_route_that_is_another_url_falls_back_to_the_page(web, internet, url, export):
    site = internet.site(url.partition("/")[0])
    site.serve("*")
    result = await web.fetch(url)
    assert site.requests[0].target == export
    assert PROSE in result.text
    assert "ordinary page, which may lack" in str(result)
    site.serve(export.partition("?")[0], "The export.", content_type="text/plain")
    result = await web.fetch(url, fresh=True)
    assert (result.text, result.document.url) == ("The export.", f"https://{url}")


async def test_a_google_document_has_its_name_and_no_picture_data(web, internet):
    named = {"Content-Disposition": "attachment; filename*=UTF-8''Bee%20plan.md"}
    body = "Feed in March. ![][image1]\n\n[image1]: <data:image/png;base64,AAAA>"
    internet.site("docs.google.com").serve("*", body, headers=named, content_type="text/x-markdown")
    result = await web.fetch(f"docs.google.com/document/d/{ID}/edit")
    assert (result.document.title, result.text.strip()) == ("Bee plan.md", "Feed in March. ![][image1]")


async def test_gitlabs_fragment_picks_lines(web, internet):
    internet.site("gitlab.com").serve("/hive/scale/-/raw/main/a.py", "a\nb\nc\nd\n", content_type="text/plain")
    assert (await web.fetch("gitlab.com/hive/scale/-/blob/main/a.py#L2-3")).text == "b\nc"


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_each_example_is_of_its_route(route):
    assert route in routes_for(parse(route.example))


@pytest.mark.parametrize(
    "url",
    [
        f"docs.google.com/document/d/e/{ID}/pub",
        "github.com/topics/bees",
        "github.com/hive/scale?tab=license",
        "github.com/hive/scale/compare/a...b.diff",
        "github.com:8443/hive/scale",
        "www.youtube.com/playlist?list=PL0123456789",
        "www.reddit.com/comments/ab1/.rss",
        "notreddit.com/comments/ab1",
        "stackoverflow.com/questions/tagged/rust",
    ],
)
def test_other_pages_of_these_sites_have_no_route(url):
    assert routes_for(parse(f"https://{url}")) == []


async def test_an_export_is_kept_only_as_long_as_its_headers_say(web, internet):
    for text in ("Feed in March.", "Feed in April."):
        internet.site("docs.google.com").serve(
            "*", text, headers={"Cache-Control": "no-store"}, content_type="text/plain"
        )
        assert (await web.fetch(f"docs.google.com/document/d/{ID}/edit")).text == text
    assert (await web.store.info()).entries == 0
