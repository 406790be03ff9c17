"""Stack Exchange questions with their answers and comments, from API 2.3."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import islice
from urllib.parse import quote

import msgspec

from quoth.conversion.html import fragment
from quoth.document import Document, one_line
from quoth.errors import NotFound, QuothError
from quoth.fetching.sites.api import Quota, SiteApi, decode, successful
from quoth.fetching.sites.posts import Thread, body, day, heading, line
from quoth.settings import where_to_set

HOST = "api.stackexchange.com"
PAGE_SIZE = 100  # the API's limit, also for the posts that one request may name
MAX_PAGES = 5
_KEYLESS = Quota("keyless", f"The user can raise the limit with {where_to_set('stackexchange_key')}.")


class Owner(msgspec.Struct):
    display_name: str = ""


class Message(msgspec.Struct):
    """A question, an answer or a comment."""

    question_id: int = 0
    answer_id: int = 0
    comment_id: int = 0
    post_id: int = 0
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


class Wrapper(msgspec.Struct):
    items: list[Message]
    has_more: bool = False
    backoff: int = 0


@dataclass(slots=True)
class Community:
    api: SiteApi
    key: str | None = field(repr=False)
    next_page: str | None = None

    def address(self, method: str, options: str = "") -> str:
        site = self.api.url.host.removeprefix("www.").removesuffix(".com").removesuffix(".stackexchange")
        return f"https://{HOST}/2.3/{method}?site={site}&filter=withbody&pagesize={PAGE_SIZE}{options}"

    async def get(self, method: str, options: str = "") -> Wrapper:
        backoff = Quota(re.sub("[0-9;]", "", method))
        await self.api.check_limit(HOST, backoff)
        key = f"&key={quote(self.key, safe='')}" if self.key else ""
        response = await self.api.send(self.address(method, options + key), quota=None if key else _KEYLESS)
        # Every error of this API has status 400.
        if key and response.status == 400 and re.search(rb"\bkey\b", response.body):
            self.key = None
            self.api.notes.append(f"Stack Exchange rejected {where_to_set('stackexchange_key')}, so it was not used.")
            return await self.get(method, options)
        # An error's body could repeat the key.
        wrapper = decode(successful(replace(response, body=b"") if key and not response.ok else response), Wrapper)
        if wrapper.backoff:  # to ask the same method sooner gets the address banned
            await self.api.remember_limit(HOST, backoff, wrapper.backoff)
        return wrapper

    async def get_all(self, method: str, order: str) -> tuple[list[Message], QuothError | str | None]:
        """The items, and if they are not all, the failure or else the URL of the rest."""
        items: list[Message] = []
        for page in range(1, MAX_PAGES + 1):
            try:
                wrapper = await self.get(method, f"{order}&page={page}")
            except QuothError as error:
                self.next_page = self.next_page or self.address(method, f"{order}&page={page}")
                return items, error
            items += wrapper.items
            if not wrapper.has_more:
                return items, None
        rest = self.address(method, f"{order}&page={MAX_PAGES + 1}")
        self.next_page = self.next_page or rest
        return items, f"The rest are at {rest}"


async def fetch(api: SiteApi, kind: str, number: str) -> Document:
    community, url = Community(api, api.context.settings.stackexchange_key), api.url
    if kind == "a":
        number = str(_only(await community.get(f"answers/{number}")).question_id)
    question = _only(await community.get(f"questions/{number}"))
    answers: list[Message] = []
    notes: list[str] = []
    if question.answer_count != 0:
        answers, gap = await community.get_all(f"questions/{number}/answers", "&sort=votes&order=desc")
        if isinstance(gap, QuothError) and not answers:
            raise gap
        notes += [f"Only the top {len(answers)} answers could be read. {gap}"] if gap else []
    answers.sort(key=lambda answer: (not answer.is_accepted, -answer.score))
    comments = await _comments(community, [question.question_id, *(answer.answer_id for answer in answers)], notes)
    title, date = one_line(html.unescape(question.title)), day(question.creation_date)
    closed = question.closed_reason and f"closed: {question.closed_reason}"
    thread = Thread(heading(title, level=1))
    with thread.unit(question.author, date):
        thread.add(line(f"score {question.score}", ", ".join(question.tags), closed, not answers and "no answers"))
        _add_text(thread, question, comments[question.question_id], url.href)
    for answer in answers:
        written, edited = day(answer.creation_date), day(answer.last_edit_date)
        facts = (f"score {answer.score}", answer.author, written, edited and f"edited {edited}")
        anchors = (str(answer.answer_id), f"answer-{answer.answer_id}")
        label = heading("Accepted answer" if answer.is_accepted else "Answer", *facts, anchors=anchors)
        with thread.unit(answer.author, written, label=label):
            _add_text(thread, answer, comments[answer.answer_id], url.href)
    author = question.author or None
    return Document(
        thread.blocks(), url.href, title, author, date, url.host, "thread", tuple(notes), next_page=community.next_page
    )


def _only(wrapper: Wrapper) -> Message:
    if not wrapper.items:  # with status 200
        raise NotFound("Stack Exchange's API has no such post", "It may have been deleted.")
    return wrapper.items[0]


async def _comments(community: Community, posts: list[int], notes: list[str]) -> dict[int, list[Message]]:
    """By post, oldest first. They are asked for by score, so that a limit costs the least useful."""
    ids = ";".join(map(str, islice(posts, PAGE_SIZE)))
    found, gap = await community.get_all(f"posts/{ids}/comments", "&sort=votes&order=desc")
    if gap:
        notes.append(f"{'Some' if found else 'The'} comments are missing. {gap}")
    if len(posts) > PAGE_SIZE:
        notes.append(f"Only the top {PAGE_SIZE - 1} answers have their comments.")
    comments = defaultdict(list)
    for comment in sorted(found, key=lambda comment: comment.creation_date):
        comments[comment.post_id].append(comment)
    return comments


def _add_text(thread: Thread, post: Message, comments: list[Message], url: str) -> None:
    thread.add(*body(fragment(post.body, url)))
    if comments:
        thread.add(line("Comments:"))
    for comment in comments:
        date, anchor = day(comment.creation_date), f"comment{comment.comment_id}_{comment.post_id}"
        fact = ", ".join(filter(None, (date, f"score {comment.score}" if comment.score else None)))
        thread.add_comment(comment.author, date, fragment(comment.body, url), anchor=anchor, fact=fact)
