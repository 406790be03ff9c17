import gzip
import json
from html import escape

import pytest
from rig.site import PROSE, Reply

from quoth.errors import RateLimited


def stack_reply(items, **more):
    body = gzip.compress(json.dumps({"items": items, "has_more": False, **more}).encode())
    return Reply(body, headers={"Content-Encoding": "gzip"}, content_type="application/json")


def answer(number, score, **more):
    return {"question_id": 5, "answer_id": number, "score": score, "body": f"<p>Answer {number}.</p>", **more}


@pytest.fixture
def stack(internet):
    internet.site("stackoverflow.com", "unix.stackexchange.com").serve("*")
    api = internet.site("api.stackexchange.com")
    question = {"question_id": 5, "title": "Why is Vec&lt;T&gt; slow?", "body": "<pre><code>a &lt; b</code></pre>"}
    api.on("/2.3/questions/5", stack_reply([question | {"score": 3, "tags": ["rust"], "creation_date": 1767225600}]))
    return api


async def test_a_question_has_all_its_answers_with_the_accepted_one_first(web, stack):
    pages = (stack_reply([answer(11, 40)], has_more=True), stack_reply([answer(12, -1, is_accepted=True)]))
    stack.on("/2.3/questions/5/answers", *pages)
    stack.on("/2.3/answers/11", stack_reply([answer(11, 40)]))
    result = await web.fetch("unix.stackexchange.com/a/11/99")
    assert (result.document.title, result.document.date) == ("Why is Vec<T> slow?", "2026-01-01")
    assert "```\na < b\n```\n\n## Accepted answer · score -1\n\nAnswer 12.\n\n## Answer · score 40" in result.text
    assert {request.params["site"] for request in stack.requests} == {"unix"}


async def test_a_backoff_is_honoured(web, stack):
    stack.on("/2.3/questions/5/answers", stack_reply([answer(11, 40)], backoff=10))
    assert "Answer 11." in (await web.fetch("stackoverflow.com/questions/5/why")).text
    assert PROSE in (await web.fetch("stackoverflow.com/q/5")).text
    assert sum(request.path.endswith("answers") for request in stack.requests) == 1


@pytest.mark.parametrize("reply", [stack_reply([]), Reply({"error_name": "throttle_violation"}, 400), Reply("<p>Down")])
async def test_a_question_that_the_api_does_not_give_comes_from_the_page(web, stack, reply):
    stack.on("/2.3/questions/5", reply)
    assert PROSE in (await web.fetch("stackoverflow.com/questions/5")).text


async def test_a_hacker_news_thread_is_nested(web, internet):
    reply = {"id": 4, "author": "user3", "text": "It&#x27;s true.<p>Really.", "children": []}
    comments = [
        {
            "id": 2,
            "author": "user2",
            "text": "<p>First.</p>",
            "children": [{"id": 3, "text": None, "children": [reply]}],
        },
        {"id": 5, "author": None, "text": None, "children": []},
    ]
    story = {"id": 1, "title": "Hive scales", "url": "https://a.example/", "points": 12, "children": comments}
    internet.site("hn.algolia.com").serve("/api/v1/items/1", story)
    assert (await web.fetch("news.ycombinator.com/item?id=1")).text == (
        "# Hive scales\n\nhttps://a.example/ · 12 points\n\n"
        "- **user2**: First.\n  - **unknown**: (deleted)\n    - **user3**: It's true.\n\n      Really."
    )


def posts(result):
    return [unit.name for unit in result.document.units if unit.kind == "post"]


def item(number, *children):
    return {
        "id": number,
        "author": f"user{number}",
        "created_at": "2026-01-02T03:00:00Z",
        "text": "Yes.",
        "children": children,
    }


async def test_hacker_news_comments_are_in_the_sites_order(web, internet):
    internet.site("hn.algolia.com").serve("*", item(1, item(2), item(3, item(4), item(5))))
    ranks = internet.site("hacker-news.firebaseio.com")
    assert "not in the site's order" in str(await web.fetch("news.ycombinator.com/item?id=1"))
    ranks.serve("/v0/item/1.json", {"kids": [3, 2, 6], "descendants": 5})
    ranks.serve("/v0/item/3.json", {"kids": [5, 4]})
    result = await web.fetch("news.ycombinator.com/item?id=1", fresh=True)
    assert posts(result) == [f"user{number}, 2026-01-02" for number in (1, 3, 5, 4, 2)]
    assert result.document.notes == ("Only 4 of the 5 comments could be read; the newest come late.",)


async def test_comments_stand_under_their_answer_or_are_said_to_be_missing(web, stack):
    stack.on("/2.3/questions/5/answers", stack_reply([answer(11, 40), answer(12, 3)]))
    result = await web.fetch("stackoverflow.com/q/5")
    assert "The comments are missing" in str(result)
    assert "/posts/5;11;12/comments" in result.document.next_page
    comment = {"post_id": 11, "score": 9, "body": "Use <code>b</code> now.", "owner": {"display_name": "user1"}}
    stack.on("/2.3/posts/5;11;12/comments", stack_reply([comment | {"creation_date": 1767225600}]))
    result = await web.fetch("stackoverflow.com/q/5", fresh=True)
    assert "Answer 11.\n\nComments:\n\n- **user1** (2026-01-01, score 9): Use `b` now.\n\n## Answer" in result.text
    assert "user1, 2026-01-01" in posts(result)
    assert result.document.notes == ()


async def test_a_spent_quota_is_remembered_and_is_the_final_error(new_web, stack, internet):
    internet.site("stackoverflow.com").serve("*", status=403)
    said = "too many requests from this IP, more requests available in 36100 seconds"
    stack.on("/2.3/questions/5", Reply({"error_message": said, "error_name": "throttle_violation"}, 400))
    for _ in range(2):
        with pytest.raises(RateLimited, match=r"refused.*about 10 hours.*QUOTH_STACKEXCHANGE_KEY"):
            await new_web(render=False).fetch("stackoverflow.com/q/5")
    assert len(stack.requests) == 1


async def test_a_key_is_sent_and_never_shown_and_a_wrong_one_is_dropped(new_web, stack):
    web = new_web(stackexchange_key="s3cret")
    assert "s3cret" not in str(await web.fetch("stackoverflow.com/q/5"))  # whose answers fail
    assert stack.requests[0].params["key"] == "s3cret"
    wrong = Reply({"error_message": "`key` doesn't match a known application"}, 400)
    stack.on("*", lambda request: wrong if "key" in request.params else stack_reply([answer(11, 40)]))
    result = await web.fetch("stackoverflow.com/q/6")
    assert "Answer 11." in result.text
    assert "rejected stackexchange_key in" in str(result)


async def test_a_slow_api_gives_way_to_the_page(web, stack):
    stack.on("/2.3/questions/5", lambda request: request.wait_for_hangup(6) and None)
    assert "did not answer in time, so this is the ordinary page" in str(await web.fetch("stackoverflow.com/q/5"))


def entry(name, content, title=""):
    about = f"<author><name>/u/{name}</name></author><updated>2026-01-02T03:00:00+00:00</updated><title>{title}</title>"
    return f'<entry>{about}<content type="html">{escape(content)}</content></entry>'


async def test_a_reddit_post_comes_with_its_comments_once_a_minute(web, internet):
    links = '<span><a href="https://a.example/">[link]</a></span> <span><a href="/c">[comments]</a></span>'
    entries = entry("user1", f'<div class="md"><p>Mine swarmed.</p></div> submitted by {links}', "Swarms")
    entries += entry("user2", '<div class="md"><h1>Split</h1><p>Do it in May.</p></div>')
    reddit, spent = internet.site("www.reddit.com"), {"X-Ratelimit-Remaining": "0.0", "X-Ratelimit-Reset": "41"}
    reddit.serve("/comments/ab1/.rss", f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>', headers=spent)
    reddit.serve("*")
    result = await web.fetch("old.reddit.com/r/bees/comments/ab1/swarms/?utm_source=share")
    assert result.text == (
        "# Swarms\n\nLink: https://a.example/\n\nMine swarmed.\n\n- **u/user2**: **Split**\n\n  Do it in May."
    )
    assert posts(result) == ["u/user1, 2026-01-02", "u/user2, 2026-01-02"]
    assert "may lack the comments" in str(await web.fetch("www.reddit.com/r/bees/comments/ab2/"))
    assert sum(request.path.endswith(".rss") for request in reddit.requests) == 1


async def test_a_post_on_x_is_reached_through_a_short_link_too(web, internet):
    quoted = '<blockquote><p>Bees are out.<br>At last…</p>— Hives (@hives) <a href="/1">May 2, 2026</a></blockquote>'
    embed = {"html": quoted, "author_name": "Hives", "author_url": "https://twitter.com/hives"}
    internet.site("publish.twitter.com").serve("/oembed", embed)
    internet.site("x.com").serve("*", status=403)
    result = await web.fetch(internet.site("t.co").redirect("/a", to="https://x.com/hives/status/12?s=20"))
    assert result.text.startswith("Bees are out.")
    assert (result.document.author, result.document.date) == ("Hives (@hives)", "2026-05-02")
    assert "cut this long post" in str(result)


async def test_a_gitlab_issue_on_any_host_has_its_comments_or_the_way_to_them(web, internet):
    lab = internet.site("code.example")
    issue = {"title": "Drift", "description": "It drifts.", "state": "opened", "author": {"username": "user1"}}
    lab.serve("/api/v4/projects/hive%2Ftools%2Fscale/issues/7", issue)
    note = {"id": "9", "note": "Tare it.", "author": {"username": "user2"}, "created_at": "2026-01-02T00:00:00Z"}
    first = Reply([{"notes": [note, {"note": "added a label", "system": True}]}], headers={"X-Next-Page-Cursor": "c"})
    lab.on("/hive/tools/scale/-/issues/7/discussions.json", first, Reply(status=500))
    result = await web.fetch("code.example/hive/tools/scale/-/issues/7")
    assert result.text == "# Drift\n\nIssue #7 · opened\n\nIt drifts.\n\n## user2 · 2026-01-02\n\nTare it."
    assert posts(result) == ["user1", "user2, 2026-01-02"]
    assert result.document.next_page.endswith("&cursor=c")
    assert "later comments are missing" in str(result)
