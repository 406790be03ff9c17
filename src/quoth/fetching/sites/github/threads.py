"""Issues and pull requests with all their comments, and releases."""

from urllib.parse import parse_qs

import msgspec

from quoth.conversion.markdown import split
from quoth.document import Block, Document, one_line, visible
from quoth.fetching.context import decode
from quoth.fetching.sites.github.api import Repository
from quoth.fetching.sites.posts import body, heading, line

RELEASES_A_PAGE = 10  # as on the site, so that ?page=N means the same


class Named(msgspec.Struct):
    """A user, a label or a release's file."""

    login: str = ""
    name: str | None = None
    browser_download_url: str = ""


class Merge(msgspec.Struct):
    merged_at: str | None = None


class Post(msgspec.Struct):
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


class Issue(Post, kw_only=True):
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


async def conversation(repository: Repository, number: str) -> Document:
    issue = await repository.get(f"issues/{number}", Issue)
    lists = {"issuecomment-": (f"issues/{number}/comments", "comments")} if issue.comments != 0 else {}
    if issue.pull_request:
        lists["pullrequestreview-"] = (f"pulls/{number}/reviews", "reviews")
        lists["discussion_r"] = (f"pulls/{number}/comments", "comments on the code")
    posts = [
        (post, f"{anchor}{post.id}")
        for anchor, (path, what) in lists.items()
        for post in await repository.get_all(path, list[Post], what)
        # Each comment on code comes inside a review, which often says nothing itself.
        if post.body or post.state not in ("", "COMMENTED")
    ]
    state = "merged" if issue.pull_request and issue.pull_request.merged_at else issue.state
    labels = ", ".join(label if isinstance(label, str) else label.name or "" for label in issue.labels)
    kind = "Pull request" if issue.pull_request else "Issue"
    changes = issue.pull_request and f"changes: https://github.com/{repository.name}/pull/{number}/files"
    facts = line(f"{kind} #{number}", state, issue.state_reason, labels, changes)
    blocks = [heading(issue.title, level=1), facts, *_markdown(issue.body)]
    for post, anchor in sorted(posts, key=lambda pair: pair[0].time):
        blocks += [_byline(post, anchor), *_markdown(post.body)]
    return _document(repository, blocks, issue.title, issue.author, issue.time)


async def releases(repository: Repository) -> Document:
    asked = parse_qs(repository.url.query).get("page", ["1"])[0]
    page = int(asked) if asked.isdecimal() and len(asked) < 9 else 1
    response = await repository.ask(f"releases?per_page={RELEASES_A_PAGE}&page={page}")
    blocks = [block for found in decode(response, list[Release]) for block in _release(found)]
    if 'rel="next"' in response.headers.get("link", ""):
        blocks.append(line(f"Older releases: https://github.com/{repository.name}/releases?page={page + 1}"))
    none = [line(f"There are no releases here. The tags are at https://github.com/{repository.name}/tags")]
    return _document(repository, blocks or none, "Releases")


async def release(repository: Repository, which: str) -> Document:
    found = await repository.get(f"releases/{which.replace('tag/', 'tags/', 1)}", Release)
    files = "\n".join(line(f"- {asset.browser_download_url}").text for asset in found.assets)
    blocks = _release(found) + ([heading("Files"), Block("text", files)] if files else [])
    return _document(repository, blocks, f"Release {found.tag_name}", date=found.published_at)


def _release(found: Release) -> list[Block]:
    name = found.name != found.tag_name and found.name
    facts = (found.tag_name, name, (found.published_at or "")[:10], found.prerelease and "pre-release")
    return [heading(*facts, anchors=(one_line(found.tag_name),)), *_markdown(found.body)]


def _byline(post: Post, anchor: str) -> Block:
    role = post.author_association.lower() if post.author_association in ("OWNER", "MEMBER", "COLLABORATOR") else ""
    place = post.path and f"on {post.path}:{post.line or post.original_line or ''}".removesuffix(":")
    verdict = post.state.lower().replace("_", " ")
    return heading(post.author, role, post.time[:10], verdict, place, anchors=(anchor,))


def _markdown(text: str | None) -> list[Block]:
    return body(split(visible((text or "").replace("\r\n", "\n"))))


def _document(
    repository: Repository, blocks: list[Block], title: str, author: str | None = None, date: str | None = None
) -> Document:
    title, day = one_line(f"{title} · {repository.name}"), one_line((date or "")[:10]) or None
    notes = tuple(repository.shortfalls)
    return Document(tuple(blocks), repository.url.href, title, author, day, "GitHub", "thread", notes)
