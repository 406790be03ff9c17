"""GitLab's issues and merge requests, on any host.

The API gives comments only to those who log in, so they are read from the JSON that the page itself loads.
"""

from urllib.parse import quote

import msgspec

from quoth.document import Document, one_line
from quoth.errors import QuothError
from quoth.fetching.sites.api import SiteApi, decode
from quoth.fetching.sites.posts import Thread, day, heading, line, markdown_body

MAX_PAGES = 10  # of 100 discussions


class User(msgspec.Struct):
    username: str = ""


class Issue(msgspec.Struct):
    title: str
    description: str | None = None
    state: str = ""
    author: User = msgspec.field(default_factory=User)
    created_at: str = ""
    labels: list[str] = []
    user_notes_count: int | None = None
    source_branch: str = ""
    target_branch: str = ""


class Position(msgspec.Struct):
    new_path: str | None = None
    new_line: int | None = None


class Comment(msgspec.Struct):
    id: int | str = ""
    note: str = ""
    author: User | None = None
    created_at: str = ""
    system: bool = False
    """A line such as "added a label"."""
    position: Position | None = None


class Discussion(msgspec.Struct):
    notes: list[Comment] = []


async def fetch(api: SiteApi, project: str, kind: str, number: str) -> Document:
    kind = kind.replace("work_items", "issues")
    origin = api.url.origin_href
    issue = await api.get_json(f"{origin}/api/v4/projects/{quote(project, safe='')}/{kind}/{number}", Issue)
    page = f"{origin}/{project}/-/{kind}/{number}"
    discussions, unread = ([], None) if issue.user_notes_count == 0 else await _discussions(api, page)
    author, date = one_line(issue.author.username), day(issue.created_at)
    name, changes = f"Issue #{number}", ""
    if kind == "merge_requests":
        name = f"Merge request !{number}"
        changes = f"{issue.source_branch} into {issue.target_branch} · changes: {page}/diffs"
    thread = Thread(heading(issue.title, level=1), line(name, issue.state, ", ".join(issue.labels), changes))
    with thread.unit(author, date):
        thread.add(*markdown_body(issue.description))
    for discussion in discussions:
        for index, comment in enumerate(each for each in discussion.notes if not each.system):
            _add_comment(thread, comment, is_reply=index > 0)
    title = one_line(f"{issue.title} · {project}")
    return Document(thread.blocks(), api.url.href, title, author or None, date, "GitLab", "thread", next_page=unread)


async def _discussions(api: SiteApi, page: str) -> tuple[list[Discussion], str | None]:
    """Those that could be read, and the URL of the rest."""
    discussions: list[Discussion] = []
    address = first = f"{page}/discussions.json?per_page=100"
    cause = ""
    for _ in range(MAX_PAGES):
        try:
            response = await api.get(address, {"Accept": "application/json"})
            discussions += decode(response, list[Discussion])
        except QuothError as error:
            cause = f" {error.cause}."
            break
        if not (cursor := response.headers.get("x-next-page-cursor")):
            return discussions, None
        address = f"{first}&cursor={quote(cursor, safe='')}"
    api.notes.append(f"The {'later ' if discussions else ''}comments are missing.{cause} They are at {address}")
    return discussions, address


def _add_comment(thread: Thread, comment: Comment, *, is_reply: bool) -> None:
    author, date = comment.author.username if comment.author else "ghost", day(comment.created_at)
    at = comment.position
    place = at and at.new_path and f"on {at.new_path}:{at.new_line or ''}".removesuffix(":")
    label = heading(author, date, "reply" if is_reply else place, anchors=(one_line(f"note_{comment.id}"),))
    with thread.unit(author, date, label=label):
        thread.add(*markdown_body(comment.note))
