"""What a call asks for: a URL or a local file, and perhaps a part of it."""

import os
import re
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlsplit

import msgspec

from quoth.errors import InvalidURL, UsageError
from quoth.fragments import is_route
from quoth.net.url import Url, parse_typed

_PATH = re.compile(r"/(?!/)|~[/\\]|\.\.?[/\\]|[A-Za-z]:[/\\](?!/)")
_BARE_HOST = r"(?:https?://)?(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?"
_WHOLE_URL = r"(?i)[<\"'`]?(?:(?:https?|file)://|www\.|(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?/)"


class Target(msgspec.Struct, frozen=True):
    place: Url | Path
    fragment: str = ""

    @property
    def section(self) -> str | None:
        """A route stays as it was written, to be shown in the URL."""
        return self.fragment if is_route(self.fragment) else unquote(self.fragment) or None


class Grant(msgspec.Struct, frozen=True):
    """Private hosts, and files or folders, that the user has allowed for one call, beyond the settings."""

    hosts: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()

    @classmethod
    def of(cls, target: str) -> Self:
        """For a target that the user typed: what it names alone."""
        places = [parse_target(one).place for one in split_targets(target)]
        hosts = tuple(place.authority for place in places if isinstance(place, Url))
        return cls(hosts, tuple(str(place) for place in places if isinstance(place, Path)))


def split_targets(text: str) -> list[str]:
    """The URLs that white space parts. A space inside one URL or path, as in `/my file.pdf`, parts nothing."""
    words = [word.rstrip(",;") for word in text.split() if word.strip(",;")] if isinstance(text, str) else []
    if len(words) < 2 or _PATH.match(words[0]):
        return [text]
    if all(re.fullmatch(_BARE_HOST, word) for word in words) or all(re.match(_WHOLE_URL, word) for word in words[1:]):
        return list(dict.fromkeys(words))
    parts = re.split(r"(?i)[,;]?\s+(?=https?://)", text.strip())
    return list(dict.fromkeys(parts)) if re.match(_WHOLE_URL, parts[0]) else [text]


def parse_target(text: str) -> Target:
    if not isinstance(text, str):
        raise UsageError(f"url must be text, not {type(text).__name__}", "Pass an http or https address.")
    text = text.strip()
    if text[:5].lower() == "file:":
        return _file_url(text)
    if text.startswith("\\\\"):  # See `_file_url`.
        raise InvalidURL("A path cannot name another machine", "Copy the file here, or map the share to a drive.")
    if not _PATH.match(text):
        url = parse_typed(text)
        return Target(url, url.fragment)
    # In a path, # begins a section unless the file really has it in its name.
    cuts = [index for index, character in enumerate(text) if character == "#"][:8]
    cut = next((cut for cut in [len(text), *reversed(cuts)] if os.path.exists(os.path.expanduser(text[:cut]))), None)
    cut = max(cuts, default=len(text)) if cut is None else cut
    name, fragment = text[:cut], text[cut + 1 :]
    return Target(_path(name), fragment)


def _file_url(text: str) -> Target:
    from urllib.request import url2pathname

    try:
        parts = urlsplit(text)
    except ValueError:
        parts = None
    # Merely looking at //host/share makes Windows connect to that host and offer it the user's credentials.
    if not parts or parts.netloc not in ("", "localhost") or re.match(r"[/\\]{2}", unquote(parts.path)):
        raise InvalidURL("A file: URL cannot name another machine", "Write it as file:///path.")
    return Target(_path(url2pathname(parts.path)), parts.fragment)


def _path(name: str) -> Path:
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", name) or name.startswith("/\\"):
        raise InvalidURL("That is not a valid path", "Pass an absolute path or an http or https address.")
    return Path(os.path.abspath(os.path.expanduser(name)))
