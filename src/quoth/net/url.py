"""URLs as a browser parses them (WHATWG), so that the host that is checked is the host that is asked."""

import re

import ada_url
import msgspec

from quoth.document import one_line
from quoth.errors import InvalidURL

# Servers refuse request lines of 8 to 16 KB.
MAX_URL_LENGTH = 16_384

_DEFAULT_PORTS = {"http": 80, "https": 443}
# `example.com:8080` has a port, not a scheme.
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:(?!\d+(?:[/?#]|$))")
# The standard lets in punctuation that no DNS name has, and that other parsers read differently.
_HOST = re.compile(r"[\w-]{1,63}(?:\.[\w-]{1,63})*|\[[0-9a-f:]+\]", re.ASCII)


class Url(msgspec.Struct, frozen=True):
    href: str
    """The normal form, without the fragment."""
    scheme: str
    host: str
    """Lower-case ASCII with no trailing dot; an address in its usual form, without brackets."""
    port: int
    path: str
    query: str
    fragment: str

    @property
    def authority(self) -> str:
        return authority(self.host, self.port)

    @property
    def origin(self) -> tuple[str, str, int]:
        return self.scheme, self.host, self.port

    @property
    def origin_href(self) -> str:
        return "/".join(self.href.split("/", 3)[:3])


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def parse_typed(text: str) -> Url:
    """A URL as a person or a model writes it: perhaps a bare host, perhaps in quotes or angle brackets."""
    text = text.strip()
    if text[:1] + text[-1:] in ("<>", '""', "''", "``"):
        text = text[1:-1].strip()
    if not text:
        raise InvalidURL("The URL is empty", "Pass an http or https address.")
    return parse(text if _SCHEME.match(text) else f"https://{text.removeprefix('//')}")


def parse(text: str, base: Url | None = None) -> Url:
    if len(text) > MAX_URL_LENGTH:
        raise InvalidURL(f"The URL is longer than {MAX_URL_LENGTH:,} characters", "Pass a shorter one.")
    try:
        url = ada_url.URL(text, base.href if base else None)
        if url.hostname.endswith("."):
            # libcurl would miss its pin for this form. The setter parses again, in case a number is left.
            url.hostname = url.hostname.rstrip(".")
    except ValueError:
        raise _malformed(text) from None
    scheme, host = url.protocol[:-1], url.hostname
    if scheme not in _DEFAULT_PORTS:
        raise InvalidURL(f"{one_line(scheme, 20)}: URLs cannot be fetched", "Pass an http or https address.")
    if url.username or url.password:
        raise InvalidURL("The URL holds a user name or password, which are never sent", "Pass it without them.")
    if len(host) > 253 or not _HOST.fullmatch(host):
        raise _malformed(text)
    href, _, fragment = url.href.partition("#")
    port = int(url.port or _DEFAULT_PORTS[scheme])
    return Url(href, scheme, host.strip("[]"), port, url.pathname, url.search[1:], fragment)


def shown(text: str, limit: int = 100) -> str:
    """What may or may not be a URL, on one line and without credentials."""
    return one_line(re.sub(r"^(\w+://)?[^/@:]*+:[^/]*@", r"\1", text), limit)


def _malformed(text: str) -> InvalidURL:
    return InvalidURL(f'"{shown(text)}" is not a valid URL', "Pass an http or https address, or search for one.")
