"""Stack Exchange questions with their answers, from API 2.3, which allows 300 keyless requests a day."""

import html
import re
from datetime import UTC, datetime

import msgspec

from quoth.conversion.html import fragment
from quoth.document import Block, Document, one_line
from quoth.errors import HTTPError, QuothError, RateLimited
from quoth.fetching.context import FetchContext
from quoth.fetching.sites.posts import body, heading, line
from quoth.net.url import Url

MAX_PAGES = 5  # of 100 answers
_BACKOFF_KEY = "backoff:stackexchange"
_POST = re.compile(r"/(questions|q|a)/(\d+)(?:/.*)?")


class Owner(msgspec.Struct):
    display_name: str = ""


class Post(msgspec.Struct):
    question_id: int
    answer_id: int = 0
    title: str = ""
    body: str = ""
    score: int = 0
    is_accepted: bool = False
    answer_count: int | None = None
    closed_reason: str = ""
    tags: list[str] = []
    owner: Owner = msgspec.field(default_factory=Owner)
    creation_date: int = 0
    last_edit_date: int = 0

    @property
    def author(self) -> str:
        return one_line(html.unescape(self.owner.display_name))


class Reply(msgspec.Struct):
    items: list[Post]
    has_more: bool = False
    backoff: int = 0


async def fetch(context: FetchContext, url: Url) -> Document | None:
    if not (named := _POST.fullmatch(url.path)) or url.host.startswith(("api.", "chat.", "data.")):
        return None
    number = int(named[2])
    if named[1] == "a":
        number = next((answer.question_id for answer in (await _ask(context, url, f"answers/{number}")).items), 0)
    # A deleted question is an empty list, with status 200.
    if not number or not (questions := (await _ask(context, url, f"questions/{number}")).items):
        return None
    question = questions[0]
    answers, complete = ([], True) if question.answer_count == 0 else await _answers(context, url, number)
    title = one_line(html.unescape(question.title))
    closed = question.closed_reason and f"closed: {question.closed_reason}"
    blocks = [
        heading(title, level=1),
        line(f"score {question.score}", ", ".join(question.tags), closed, not answers and "no answers"),
        *body(fragment(question.body, url.href)),
    ]
    for answer in sorted(answers, key=lambda answer: (not answer.is_accepted, -answer.score)):
        blocks += _answer(answer, url)
    notes = () if complete else (f"Only the top {len(answers)} answers could be read.",)
    date = _day(question.creation_date)
    return Document(tuple(blocks), url.href, title, question.author or None, date, url.host, "thread", notes)


async def _answers(context: FetchContext, url: Url, question: int) -> tuple[list[Post], bool]:
    answers: list[Post] = []
    for page in range(1, MAX_PAGES + 1):
        try:
            reply = await _ask(context, url, f"questions/{question}/answers", f"&sort=votes&order=desc&page={page}")
        except QuothError:
            if not answers:
                raise
            break
        answers += reply.items
        if not reply.has_more:
            return answers, True
    return answers, False


async def _ask(context: FetchContext, url: Url, method: str, options: str = "") -> Reply:
    key = f"{_BACKOFF_KEY}:{re.sub('[0-9]', '', method)}"
    if await context.store.get(key):
        raise RateLimited("The Stack Exchange API asked for a pause", "Try again later.")
    site = url.host.removeprefix("www.").removesuffix(".com").removesuffix(".stackexchange")
    query = f"site={site}&filter=withbody&pagesize=100{options}"
    try:
        reply = await context.ask_json(f"https://api.stackexchange.com/2.3/{method}?{query}", Reply)
    except HTTPError as error:
        # Every error of this API has status 400.
        raise (
            RateLimited(error.cause, error.advice) if "throttle" in str(error) or "too many" in str(error) else error
        ) from None
    if reply.backoff:  # to ask the same method sooner gets the address banned
        await context.store.set(key, b"1", reply.backoff)
    return reply


def _answer(answer: Post, url: Url) -> list[Block]:
    edited = _day(answer.last_edit_date)
    facts = (f"score {answer.score}", answer.author, _day(answer.creation_date), edited and f"edited {edited}")
    anchors = (str(answer.answer_id), f"answer-{answer.answer_id}")
    kind = "Accepted answer" if answer.is_accepted else "Answer"
    return [heading(kind, *facts, anchors=anchors), *body(fragment(answer.body, url.href))]


def _day(timestamp: int) -> str | None:
    return datetime.fromtimestamp(timestamp, UTC).date().isoformat() if timestamp else None
