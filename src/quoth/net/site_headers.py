"""The user's own headers for named hosts: where they may go, and keeping them out of replies."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from quoth.errors import InvalidURL, SettingsError
from quoth.net.messages import Response
from quoth.net.url import Url, parse_typed, shown
from quoth.settings import config_path

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
# Their values are ordinary words, which a page may well hold.
_NOT_SECRET = r"(?i)accept(-.*)?|user-agent|referer|origin|host"
# Anything shorter would match by chance. A cookie's value is often a name or a time zone, so it must be longer.
_SHORTEST_SECRET, _SHORTEST_COOKIE_VALUE = 8, 20


class SiteHeaders:
    def __init__(self, setting: Mapping[str, Mapping[str, str]] | None) -> None:
        self._by_origin: dict[tuple[str, str, int], Mapping[str, str]] = {}
        for site, headers in (setting or {}).items():
            if not all(map(_NAME.fullmatch, headers)):
                raise SettingsError(f"headers for {shown(site)} has a wrong name", 'Write Name = "value".')
            self._by_origin |= dict.fromkeys(_origins(site), headers)

    @property
    def variables(self) -> frozenset[str]:
        values = (value for headers in self._by_origin.values() for value in headers.values())
        return frozenset(name for value in values for name in _VARIABLE.findall(value))

    @property
    def hosts(self) -> frozenset[str]:
        return frozenset(host for _, host, _ in self._by_origin)

    def for_request(self, url: Url, *, private: bool) -> dict[str, str]:
        """Variables are read only now, so that a missing one stops no other site."""
        if url.origin not in self._by_origin or (url.scheme != "https" and not private):
            return {}

        def value_of(variable: re.Match[str]) -> str:
            if value := os.environ.get(variable[1], "").strip():
                return value
            raise SettingsError(
                f"headers for {url.host} names the variable {variable[1]}, which quoth was not given",
                f"The user can pass it on in the client's configuration, or write the value in {config_path()}.",
            )

        return {name: _VARIABLE.sub(value_of, value) for name, value in self._by_origin[url.origin].items()}


def _origins(site: str) -> list[tuple[str, str, int]]:
    """A bare host stands for both schemes, each on its usual port."""
    try:
        urls = [parse_typed(site if "://" in site else f"{scheme}://{site}") for scheme in ("https", "http")]
    except InvalidURL:
        urls = []
    if not urls or urls[0].path != "/" or urls[0].query:
        raise SettingsError(
            f'headers lists "{shown(site)}", which is not one host', "Write wiki.example.com or localhost:3000."
        )
    return [url.origin for url in urls]


def without_echoes(response: Response, sent: Mapping[str, str]) -> Response:
    """A debug page or an error may repeat what it was sent. The mark is as long as the value, to keep files valid."""
    body, headers = response.body, response.headers
    for secret in sorted(set(_secrets(sent)), key=len, reverse=True):
        mark = "REDACTED".ljust(len(secret.encode(errors="replace")), "X")
        body = body.replace(secret.encode(errors="replace"), mark.encode())
        headers = {name: value.replace(secret, mark) for name, value in headers.items()}
    return replace(response, body=body, headers=headers)


def _secrets(sent: Mapping[str, str]) -> Iterator[str]:
    from html import escape
    from urllib.parse import quote

    for name, value in sent.items():
        if re.fullmatch(_NOT_SECRET, name):
            continue
        parts = re.split(r"[;\s]+", value)
        if name.lower() == "cookie":
            values = (part.partition("=")[2] for part in parts)
            parts += [value for value in values if len(value) >= _SHORTEST_COOKIE_VALUE]
        for part in (value, *parts):
            if len(part) >= _SHORTEST_SECRET:
                yield from (part, escape(part), quote(part, safe="", errors="replace"), part.replace("/", "\\/"))
