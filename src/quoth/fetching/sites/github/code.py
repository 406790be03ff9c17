"""A repository's files: its README, one file, a folder, or the changes of a pull request."""

import base64
import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

import msgspec

from quoth.document import Block, Document, one_line
from quoth.errors import NotFound, QuothError, Unreadable
from quoth.fetching.sites.api import FILE_SECONDS, SiteApi, decode
from quoth.fetching.sites.github.api import JSON, Repository
from quoth.fetching.sites.github.readme_links import with_whole_links
from quoth.net.messages import Response

RAW = "https://raw.githubusercontent.com"
LISTING_LIMIT = 1000  # the API's own, for one folder
# A branch's name may hold slashes, so only trying tells where it ends and the path begins.
MAX_REF_PARTS = 3
LARGE_FILES = "https://media.githubusercontent.com/media"
_LFS_POINTER = re.compile(rb"version https://git-lfs\.github\.com/spec/v1\r?\noid sha256:\w+\s+size \d+\s*")


class Content(msgspec.Struct):
    """A file or a folder."""

    name: str
    path: str = ""
    type: str = "file"
    size: int = 0
    content: str = ""


async def readme(api: SiteApi, name: str) -> Document:
    repository, raw = Repository(api, name), f"{RAW}/{name}/HEAD"
    try:
        found = await repository.get("readme", Content)
        path = found.path or found.name
        document = await api.context.converter.convert(_decoded(found), "text/plain", f"{raw}/{path}")
    except QuothError as error:
        path = "README.md"
        try:
            document = await _convert(repository, await api.get(f"{raw}/{path}"), path)
        except QuothError:
            raise error from None
    blocks = with_whole_links(document.blocks, f"https://github.com/{name}/blob/HEAD", path)
    pointer = Block("text", f"This is the README. The files are at https://github.com/{name}/tree/HEAD")
    return _titled(replace(document, blocks=(*blocks, pointer)), repository, "")


async def file(api: SiteApi, name: str, place: str) -> Document:
    repository = Repository(api, name)
    try:
        response = await api.get(f"{RAW}/{name}/{place}", seconds=FILE_SECONDS)
    except NotFound:
        if not api.context.settings.github_token:
            raise
        # A private file; the token goes to the API alone.
        response = await _contents(repository, place, "application/vnd.github.raw+json")
    if _LFS_POINTER.fullmatch(response.body):
        response = await api.get(f"{LARGE_FILES}/{name}/{place}", seconds=FILE_SECONDS)
    return _titled(await _convert(repository, response, place), repository, place.partition("/")[2])


async def diff(api: SiteApi, name: str, number: str) -> Document:
    """For a private repository, whose `.diff` URL takes no token."""
    repository = Repository(api, name)
    response = await repository.ask(f"pulls/{number}", "application/vnd.github.diff")
    return _titled(await _convert(repository, response, f"{number}.diff"), repository, f"changes of #{number}")


async def listing(api: SiteApi, name: str, place: str) -> Document:
    repository = Repository(api, name)
    entries = decode(await _contents(repository, place, JSON), list[Content])
    lines = [
        one_line(f"- {entry.name}/" if entry.type == "dir" else f"- {entry.name} ({entry.size:,} bytes)")
        for entry in sorted(entries, key=lambda entry: entry.type != "dir")
    ]
    base = f"https://github.com/{repository.name}"
    blocks = [Block("text", text, "\n") for text in lines]
    blocks.append(Block("text", f"Read a file at {base}/blob/{place}/NAME, and a folder at {base}/tree/{place}/NAME"))
    notes = (f"GitHub lists only the first {LISTING_LIMIT:,} entries.",) if len(entries) >= LISTING_LIMIT else ()
    return _titled(Document(tuple(blocks), format="listing", notes=notes), repository, place.partition("/")[2])


def _decoded(found: Content) -> bytes:
    try:
        return base64.b64decode(found.content)
    except ValueError:
        raise Unreadable("GitHub's API sent a damaged README", "Try again later.") from None


async def _contents(repository: Repository, place: str, media: str) -> Response:
    parts = place.split("/")
    *shorter, longest = (
        f"contents/{'/'.join(parts[end:])}".rstrip("/") + f"?ref={'/'.join(parts[:end])}".removesuffix("?ref=HEAD")
        for end in range(1, min(len(parts), MAX_REF_PARTS) + 1)
    )
    for path in shorter:
        with suppress(NotFound):
            return await repository.ask(path, media)
    return await repository.ask(longest, media)


async def _convert(repository: Repository, response: Response, place: str) -> Document:
    """As text, whatever the reply's type: the source of a page is not that page."""
    as_text = replace(response, headers={**response.headers, "content-type": "text/plain"})
    return await repository.api.context.convert(as_text, f"{RAW}/{repository.name}/{place}")


def _titled(document: Document, repository: Repository, path: str) -> Document:
    title = one_line(f"{repository.name}: {unquote(path)}" if path else repository.name)
    return replace(document, url=repository.api.url.href, title=title, site="GitHub")
