"""Issues and pull requests with all their comments, and releases."""

from urllib.parse import parse_qs

import msgspec

from quoth.document import Block, Document, one_line
from quoth.fetching.sites.api import SiteApi, decode
from quoth.fetching.sites.github.api import Repository
from quoth.fetching.sites.posts import Thread, day, heading, line, markdown_body

RELEASES_A_PAGE = 10  # as on the site, so that ?page=N means the same


class Named(msgspec.Struct):
    """A user, a label or a release's file."""

    login: str = ""
    name: str | None = None
    browser_download_url: str = ""


class Merge(msgspec.Struct):
    merged_at: str | None = None


class Comment(msgspec.Struct):
    id: int = 0
    user: Named | None = None
    author_association: str = ""
    body: str | None = None
    created_at: str = ""
    submitted_at: str | None = None
    state: str = ""
    path: str = ""
    line: int | None = None
    original_line: int | None = None

    @property
    def time(self) -> str:
        return self.submitted_at or self.created_at

    @property
    def author(self) -> str:
        return one_line(self.user.login) if self.user else "ghost"  # GitHub's name for a deleted account


class Issue(Comment, kw_only=True):
    title: str
    state_reason: str | None = None
    comments: int | None = None
    labels: list[Named | str] = []
    pull_request: Merge | None = None


class Release(msgspec.Struct):
    tag_name: str
    name: str | None = None
    body: str | None = None
    published_at: str | None = None
    prerelease: bool = False
    assets: list[Named] = []


async def conversation(api: SiteApi, name: str, number: str) -> Document:
    repository = Repository(api, name)
    issue = await repository.get(f"issues/{number}", Issue)
    lists = {"issuecomment-": (f"issues/{number}/comments", "comments")} if issue.comments != 0 else {}
    if issue.pull_request:
        lists["pullrequestreview-"] = (f"pulls/{number}/reviews", "reviews")
        lists["discussion_r"] = (f"pulls/{number}/comments", "comments on the code")
    posts = [
        (post, f"{anchor}{post.id}")
        for anchor, (path, what) in lists.items()
        for post in await repository.get_all(path, list[Comment], what)
        # Each comment on code comes inside a review, which often says nothing itself.
        if post.body or post.state not in ("", "COMMENTED")
    ]
    state = "merged" if issue.pull_request and issue.pull_request.merged_at else issue.state
    labels = ", ".join(label if isinstance(label, str) else label.name or "" for label in issue.labels)
    kind = "Pull request" if issue.pull_request else "Issue"
    changes = issue.pull_request and f"changes: https://github.com/{repository.name}/pull/{number}/files"
    facts = line(f"{kind} #{number}", state, issue.state_reason, labels, changes)
    thread = Thread(heading(issue.title, level=1), facts)
    with thread.unit(issue.author, day(issue.time)):
        thread.add(*markdown_body(issue.body))
    for post, anchor in sorted(posts, key=lambda pair: pair[0].time):
        with thread.unit(post.author, day(post.time), label=_byline(post, anchor)):
            thread.add(*markdown_body(post.body))
    return _document(repository, thread, issue.title, issue.author, issue.time)


async def releases(api: SiteApi, name: str, which: str) -> Document:
    """`which` is `latest` or `tag/NAME`, or empty for the list."""
    repository = Repository(api, name)
    return await (_one_release(repository, which) if which else _list_of_releases(repository))


async def _list_of_releases(repository: Repository) -> Document:
    asked = parse_qs(repository.api.url.query).get("page", ["1"])[0]
    page = int(asked) if asked.isdecimal() and len(asked) < 9 else 1
    response = await repository.ask(f"releases?per_page={RELEASES_A_PAGE}&page={page}")
    thread, listed = Thread(), decode(response, list[Release])
    for found in listed:
        _add_release(thread, found)
    if not listed:
        thread.add(line(f"There are no releases here. The tags are at https://github.com/{repository.name}/tags"))
    if 'rel="next"' in response.headers.get("link", ""):
        repository.next_page = f"https://github.com/{repository.name}/releases?page={page + 1}"
        thread.add(line(f"Older releases: {repository.next_page}"))
    return _document(repository, thread, "Releases")


async def _one_release(repository: Repository, which: str) -> Document:
    found, thread = await repository.get(f"releases/{which.replace('tag/', 'tags/', 1)}", Release), Thread()
    _add_release(thread, found)
    if files := "\n".join(line(f"- {asset.browser_download_url}").text for asset in found.assets):
        thread.add(heading("Files"), Block("text", files))
    return _document(repository, thread, f"Release {found.tag_name}", date=found.published_at)


def _add_release(thread: Thread, found: Release) -> None:
    name, date = found.name != found.tag_name and found.name, day(found.published_at)
    label = heading(found.tag_name, name, date, found.prerelease and "pre-release", anchors=(one_line(found.tag_name),))
    with thread.unit(found.tag_name, date, label=label):
        thread.add(*markdown_body(found.body))


def _byline(post: Comment, anchor: str) -> Block:
    role = post.author_association.lower() if post.author_association in ("OWNER", "MEMBER", "COLLABORATOR") else ""
    place = post.path and f"on {post.path}:{post.line or post.original_line or ''}".removesuffix(":")
    verdict = post.state.lower().replace("_", " ")
    return heading(post.author, role, post.time[:10], verdict, place, anchors=(anchor,))


def _document(
    repository: Repository, thread: Thread, title: str, author: str | None = None, date: str | None = None
) -> Document:
    title, url = one_line(f"{title} · {repository.name}"), repository.api.url.href
    return Document(thread.blocks(), url, title, author, day(date), "GitHub", "thread", next_page=repository.next_page)
