import gzip
import json

import pytest
from rig.site import PROSE, Reply

ENTRY = """<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"><entry>
  <id>{id}</id><published>2026-01-05T10:00:00Z</published><updated>2026-03-01T10:00:00Z</updated>
  <title>Weighing
    hives</title><summary> We weigh
  hives daily. </summary><author><name>Author One</name></author><author><name>Author Two</name></author>
  <arxiv:doi>10.1000/hive</arxiv:doi><category term="q-bio.PE"/></entry></feed>"""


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


async def test_an_abstract_is_the_record_and_the_way_to_the_full_text(web, internet):
    internet.site("arxiv.org").serve("*")
    api = internet.site("export.arxiv.org")
    api.serve("/api/query", ENTRY.format(id="http://arxiv.org/abs/2601.00001v2"), content_type="application/atom+xml")
    result = await web.fetch("arxiv.org/abs/2601.00001")
    assert (result.document.title, result.document.author) == ("Weighing hives", "Author One, Author Two")
    for expected in ("We weigh hives daily.", "DOI: 10.1000/hive", "https://arxiv.org/pdf/2601.00001v2"):
        assert expected in result.text
    assert PROSE in (await web.fetch("arxiv.org/abs/2601.00002")).text  # too soon for the API's terms
    assert len(api.requests) == 1


@pytest.mark.parametrize("body", [ENTRY.format(id="http://arxiv.org/api/errors#bad_id"), "<feed/>", "Rate exceeded."])
async def test_an_arxiv_error_with_status_200_is_not_content(web, internet, body):
    internet.site("export.arxiv.org").serve("/api/query", body)
    assert PROSE in (await web.fetch(internet.site("arxiv.org").serve("/abs/2601.00001"))).text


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
