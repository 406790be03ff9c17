import base64
import time

import pytest
from rig.site import PROSE, Reply

from quoth.errors import BlockedDomain, NotFound, UsageError

REPO = "/repos/hive/scale"
SOURCE = "".join(f"line_{number} = {number}\n" for number in range(1, 301))
LIMITED = Reply({"message": "API rate limit exceeded"}, 403, {"X-RateLimit-Remaining": "0"})


@pytest.fixture
def api(internet):
    return internet.site("api.github.com")


@pytest.fixture
def raw(internet):
    return internet.site("raw.githubusercontent.com")


@pytest.fixture(autouse=True)
def pages(internet):
    internet.site("github.com").serve("*")
    return internet.site("github.com")


def comment(number, body, **more):
    return {
        "id": number,
        "user": {"login": f"user{number}"},
        "body": body,
        "created_at": f"2026-01-0{number}T00:00:00Z",
    } | more


def issue(**more):
    return comment(1, "It drifts.", title="Wrong weight", state="closed", labels=[{"name": "bug"}], comments=2) | more


async def test_the_root_is_the_readme_from_the_api_then_the_raw_file_then_the_page(web, api, raw):
    readme = {"name": "README.md", "content": base64.encodebytes(b"# Scale\n\nFrom the API.").decode()}
    api.on(f"{REPO}/readme", Reply(readme), LIMITED)
    raw.on(
        "/hive/scale/HEAD/README.md", Reply("From the file.", content_type="text/plain"), Reply("404: Not Found", 404)
    )
    for expected in ("# Scale\n\nFrom the API.", "From the file.", PROSE):
        result = await web.fetch("github.com/hive/scale.git", fresh=True)
        assert expected in result.text
        assert result.document.url.startswith("https://github.com/hive/scale")


async def test_a_blob_is_its_source_and_a_fragment_picks_lines(web, raw):
    raw.serve("/hive/scale/fix/drift/src/a.py", SOURCE, content_type="text/plain")
    url = "github.com/hive/scale/blob/fix/drift/src/a.py"
    part = await web.fetch(f"{url}#L10-L12")
    assert part.text == "line_10 = 10\nline_11 = 11\nline_12 = 12"
    assert "Lines 10–12 of 300" in str(part)
    assert (await web.fetch(url)).document.markdown == SOURCE
    with pytest.raises(UsageError, match="only 300 lines"):
        await web.fetch(f"{url}#L999")
    assert len(raw.requests) == 1


async def test_a_tree_is_a_listing_even_on_a_branch_with_a_slash(web, api):
    entries = [{"name": "a.py", "type": "file", "size": 1200}, {"name": "tests", "type": "dir"}]
    api.serve(f"{REPO}/contents/src", entries)
    assert (await web.fetch("github.com/hive/scale/tree/fix/drift/src")).text.startswith(
        "- tests/\n- a.py (1,200 bytes)"
    )
    assert api.requests[-1].params == {"ref": "fix/drift"}


async def test_an_issue_has_its_comments_from_every_page(web, api):
    api.serve(f"{REPO}/issues/7", issue())
    following = {"Link": '<https://api.github.com/repositories/1/issues/7/comments?page=2>; rel="next"'}
    api.serve(f"{REPO}/issues/7/comments", [comment(2, "## owner\r\nSame here.")], headers=following)
    api.on("/repositories/1/issues/7/comments", Reply([comment(3, "Tare it.", user=None)]), LIMITED)
    result = await web.fetch("github.com/hive/scale/issues/7")
    assert [(heading.level, heading.text) for heading in result.document.outline] == [
        (1, "Wrong weight"),
        (2, "user2 · 2026-01-02"),
        (4, "owner"),
        (2, "ghost · 2026-01-03"),
    ]
    assert "Issue #7 · closed · bug" in result.text
    assert "Only the first 1 comments" in str(await web.fetch("github.com/hive/scale/issues/7", fresh=True))


async def test_a_pull_request_has_reviews_and_code_comments_in_order(web, api):
    api.serve(f"{REPO}/issues/8", issue(pull_request={"merged_at": "2026-02-01T00:00:00Z"}))
    api.serve(f"{REPO}/issues/8/comments", [comment(4, "Thanks.")])
    api.serve(f"{REPO}/pulls/8/reviews", [comment(3, "", state="APPROVED"), comment(5, "", state="COMMENTED")])
    api.serve(f"{REPO}/pulls/8/comments", [comment(2, "Off by one.", path="a.py", line=9)])
    result = await web.fetch("github.com/hive/scale/pull/8")
    assert "Pull request #8 · merged" in result.text
    assert [heading.text for heading in result.document.outline[1:]] == [
        "user2 · 2026-01-02 · on a.py:9",
        "user3 · 2026-01-03 · approved",
        "user4 · 2026-01-04",
    ]


async def test_releases(web, api):
    release = {
        "tag_name": "v2",
        "name": None,
        "body": "Faster.",
        "assets": [{"browser_download_url": "https://a.example/z"}],
    }
    api.on(f"{REPO}/releases", Reply([release], headers={"Link": '<https://api.github.com/x>; rel="next"'}), Reply([]))
    api.serve(f"{REPO}/releases/tags/v2", release)
    assert "releases?page=2" in (await web.fetch("github.com/hive/scale/releases")).text
    assert "no releases" in (await web.fetch("github.com/hive/scale/releases?page=2")).text
    assert (
        "Faster.\n\n## Files\n\n- https://a.example/z"
        in (await web.fetch("github.com/hive/scale/releases/tag/v2")).text
    )


async def test_a_rate_limit_falls_back_to_the_page_and_says_so(web, api):
    api.on("*", LIMITED)
    result = await web.fetch("github.com/hive/scale/issues/7")
    assert PROSE in result.text
    assert "rate-limited" in str(result)


async def test_only_quoths_own_token_is_sent_and_only_to_the_api(new_web, internet, api, raw, pages, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "ambient")
    api.redirect("*", to=raw.serve("/moved", status=404))
    await new_web().fetch("github.com/hive/scale")
    await new_web(github_token="mine").fetch("github.com/hive/scale", fresh=True)
    assert [request.headers["Authorization"] for request in api.requests] == [None, "Bearer mine"]
    assert not any(request.headers["Authorization"] for request in raw.requests + pages.requests)


async def test_what_a_token_gave_is_not_stored(new_web, api):
    api.serve(f"{REPO}/issues/7", issue(comments=0))
    web = new_web(github_token="mine")
    assert "It drifts." in (await web.fetch("github.com/hive/scale/issues/7")).text
    assert (await web.store.info()).entries == 0


async def test_the_adapter_stays_within_the_domain_policy(new_web, api):
    assert PROSE in (await new_web(blocked_domains="api.github.com").fetch("github.com/hive/scale/issues/7")).text
    with pytest.raises(BlockedDomain):
        await new_web(allowed_domains="api.github.com").fetch("github.com/hive/scale/issues/7")
    assert api.requests == []


async def test_a_rate_limit_is_remembered_until_its_reset_but_not_for_a_token(new_web, api, pages):
    reset = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": int(time.time()) + 1830}
    api.on("*", Reply({}, 403, reset), Reply(issue(comments=0)))
    pages.serve("*", status=404)
    for number in (7, 8):
        with pytest.raises(NotFound, match=r"rate-limited\. Try again in about 30 minutes.*QUOTH_GITHUB_TOKEN"):
            await new_web().fetch(f"github.com/hive/scale/issues/{number}")
    assert len(api.requests) == 1
    assert "It drifts." in (await new_web(github_token="mine").fetch("github.com/hive/scale/issues/7")).text


async def test_another_403_is_told_as_it_is(web, api):
    api.serve("*", {"message": "Repository access blocked"}, status=403)
    result = str(await web.fetch("github.com/hive/scale/issues/7"))
    assert "(Repository access blocked)" in result
    assert "rate" not in result


async def test_an_expired_token_is_said_and_the_call_goes_on_without_it(new_web, api):
    api.on("*", lambda request: Reply({}, 401) if request.headers["Authorization"] else Reply(issue(comments=0)))
    result = await new_web(github_token="old").fetch("github.com/hive/scale/issues/7")
    assert "It drifts." in result.text
    assert "expired" in str(result)


async def test_a_readmes_relative_links_start_from_its_folder(web, api):
    text = "[Use](use.md#a), [top](/LICENSE), [here](#b), [far](https://a.example/), `x[1](y)`.\n\n[ref]: ../src"
    api.serve(
        f"{REPO}/readme",
        {"name": "README.md", "path": "docs/README.md", "content": base64.b64encode(text.encode()).decode()},
    )
    root = "https://github.com/hive/scale/blob/HEAD"
    assert (await web.fetch("github.com/hive/scale")).text.startswith(
        f"[Use]({root}/docs/use.md#a), [top]({root}/LICENSE), [here](#b), [far](https://a.example/), `x[1](y)`."
        f"\n\n[ref]: {root}/src"
    )


async def test_an_lfs_pointer_is_not_the_file(web, raw, internet):
    raw.serve("*", f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 16\n")
    internet.site("media.githubusercontent.com").serve("/media/hive/scale/main/a.csv", "hive,kg\nnorth,41\n")
    assert "north" in (await web.fetch("github.com/hive/scale/blob/main/a.csv")).text


async def test_a_gist_has_all_its_files_or_says_that_it_may_not(web, api, internet):
    place = f"gist.github.com/hive/{'a' * 32}"
    internet.site("gist.github.com").serve(f"/hive/{'a' * 32}/raw", "a = 1", content_type="text/plain")
    assert "there may be more" in str(await web.fetch(place))
    api.serve(f"/gists/{'a' * 32}", {"files": {"a.py": {"content": "a = 1"}, "b.py": {"content": "b = 2"}}})
    assert (await web.fetch(f"{place}#file-b-py", fresh=True)).text == "## b.py\n\n```\nb = 2\n```"
