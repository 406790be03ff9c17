"""A repository's files: its README, one file, a folder, or the changes of a pull request."""

import base64
import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

import msgspec

from quoth.conversion import verbatim
from quoth.document import Block, Document, one_line
from quoth.errors import NotFound, QuothError, UsageError
from quoth.fetching.context import decode, with_note
from quoth.fetching.sites.github.api import Repository
from quoth.net.messages import Response
from quoth.net.url import Url

RAW = "https://raw.githubusercontent.com"
LISTING_LIMIT = 1000  # the API's own, for one folder
# A branch's name may hold slashes, so only trying tells where it ends and the path begins.
MAX_REF_PARTS = 3
_LINES = re.compile(r"L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?")


class Entry(msgspec.Struct):
    name: str
    type: str = "file"
    size: int = 0
    content: str = ""


async def readme(repository: Repository) -> Document:
    context = repository.context
    raw = f"{RAW}/{repository.name}/HEAD"
    document = None
    with suppress(QuothError, ValueError):
        entry = await repository.get("readme", Entry)
        document = await context.converter.convert(base64.b64decode(entry.content), "text/plain", f"{raw}/{entry.name}")
    document = document or await _convert(repository, await context.ask(f"{raw}/README.md"), "README.md")
    pointer = Block("text", f"This is the README. The files are at https://github.com/{repository.name}/tree/HEAD")
    return _titled(replace(document, blocks=(*document.blocks, pointer)), repository, "")


async def file(repository: Repository, place: str) -> Document:
    try:
        response = await repository.context.ask(f"{RAW}/{repository.name}/{place}")
    except NotFound:
        if not repository.context.settings.github_token:
            raise
        # A private file; the token goes to the API alone.
        response = await _contents(repository, place, "application/vnd.github.raw+json")
    return _titled(await _convert(repository, response, place), repository, place.partition("/")[2])


async def diff(repository: Repository, number: str) -> Document:
    response = await repository.ask(f"pulls/{number}", "application/vnd.github.diff")
    return _titled(await _convert(repository, response, f"{number}.diff"), repository, f"changes of #{number}")


async def listing(repository: Repository, place: str) -> Document:
    entries = decode(await _contents(repository, place, "application/vnd.github+json"), list[Entry])
    lines = [
        one_line(f"- {entry.name}/" if entry.type == "dir" else f"- {entry.name} ({entry.size:,} bytes)")
        for entry in sorted(entries, key=lambda entry: entry.type != "dir")
    ]
    base = f"https://github.com/{repository.name}"
    blocks = [Block("text", text, "\n") for text in lines]
    blocks.append(Block("text", f"Read a file at {base}/blob/{place}/NAME, and a folder at {base}/tree/{place}/NAME"))
    notes = (f"GitHub lists only the first {LISTING_LIMIT:,} entries.",) if len(entries) >= LISTING_LIMIT else ()
    return _titled(Document(tuple(blocks), format="listing", notes=notes), repository, place.partition("/")[2])


def narrow(url: Url, document: Document) -> Document | None:
    """The lines that `#L10-L20` names."""
    named = _LINES.fullmatch(url.fragment)
    if not named or "/blob/" not in url.path or document.format in ("html", "notebook", "feed", "pdf"):
        return None
    lines = document.markdown.removesuffix("\n").split("\n")
    first, last = sorted((max(1, int(named[1])), max(1, int(named[2] or named[1]))))
    if first > len(lines):
        raise UsageError(
            f"The file has only {len(lines):,} lines", f"Ask for earlier ones, or drop the #{url.fragment}."
        )
    part = replace(document, blocks=tuple(verbatim.blocks("\n".join(lines[first - 1 : last]))))
    return with_note(part, f"Lines {first}–{min(last, len(lines))} of {len(lines)}.")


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
    as_text = replace(response, headers={"content-type": "text/plain"})
    return await repository.context.convert(as_text, f"{RAW}/{repository.name}/{place}")


def _titled(document: Document, repository: Repository, path: str) -> Document:
    title = one_line(f"{repository.name}: {unquote(path)}" if path else repository.name)
    return replace(document, url=repository.url.href, title=title, site="GitHub")
