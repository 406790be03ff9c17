"""A gist with all its files. Its raw URL gives only one."""

import msgspec

from quoth.conversion import syntax
from quoth.document import Document, one_line, slug, visible
from quoth.fetching.sites.api import SiteApi, decode
from quoth.fetching.sites.github.api import API, ask
from quoth.fetching.sites.posts import Thread, day, heading, markdown_body


class File(msgspec.Struct):
    content: str = ""
    language: str | None = None
    truncated: bool = False
    raw_url: str = ""


class Owner(msgspec.Struct):
    login: str = ""


class Gist(msgspec.Struct):
    files: dict[str, File]
    description: str | None = None
    owner: Owner | None = None
    created_at: str = ""
    comments: int = 0
    comments_url: str = ""
    truncated: bool = False


async def fetch(api: SiteApi, place: str) -> Document:
    """`place` is `[user/]id[/revision]`."""
    parts = place.split("/")
    gist = decode(await ask(api, f"{API}/gists/{'/'.join(parts[-2 if len(parts[-1]) == 40 else -1 :])}"), Gist)
    title = one_line(gist.description or next(iter(gist.files), "Gist"))
    thread, notes = Thread(heading(title, level=1)), []
    for name, file in gist.files.items():
        thread.add(heading(name, anchors=(f"file-{slug(name.replace('.', ' '))}",)))
        if file.language == "Markdown":
            thread.add(*markdown_body(file.content))
        else:
            thread.add(syntax.code(visible(file.content), slug(file.language or "")))
        if file.truncated:
            notes.append(one_line(f"{name} is cut short. All of it is at {file.raw_url}", 1000))
    if gist.truncated:
        notes.append(f"GitHub lists only the first {len(gist.files)} files.")
    if gist.comments:
        notes.append(one_line(f"Its {gist.comments} comments are at {gist.comments_url}"))
    author = one_line(gist.owner.login) if gist.owner else None
    return Document(thread.blocks(), api.url.href, title, author, day(gist.created_at), "GitHub", "gist", tuple(notes))
