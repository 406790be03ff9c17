"""Which proxy a connection goes through: the setting's, or else the environment's."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

from quoth.errors import SettingsError
from quoth.net.hostlist import HostList, HostPattern
from quoth.net.url import authority
from quoth.settings import proxy_scheme


@dataclass(frozen=True, slots=True)
class Proxy:
    scheme: str
    host: str
    port: int
    username: str | None = field(repr=False)
    password: str | None = field(repr=False)

    @classmethod
    def parse(cls, text: str, source: str) -> Self:
        scheme = proxy_scheme(text, source)
        # Split at the last @ by hand: people paste passwords with / # ? and @ unescaped.
        credentials, _, address = text.split("://", 1)[-1].rpartition("@")
        username, _, password = credentials.partition(":")
        try:
            parts = urlsplit(f"//{address}")
            host, port = parts.hostname, parts.port or {"http": 80, "https": 443}.get(scheme, 1080)
        except ValueError:
            host = None
        if not host:
            raise SettingsError(f"{source} has no valid host and port", f"Write it as {scheme}://host:port.")
        return cls(scheme, host, port, unquote(username) or None, unquote(password) or None)

    def __str__(self) -> str:
        """Without credentials, so that it is safe to show."""
        return f"{self.scheme}://{authority(self.host, self.port)}"

    @property
    def takes_addresses(self) -> bool:
        """Names are resolved here, and the proxy is given a checked address."""
        return self.scheme in ("socks4", "socks5")

    @property
    def hides_lookups(self) -> bool:
        """Chosen so that no DNS query leaves this machine."""
        return self.scheme in ("socks4a", "socks5h")


def _variable(name: str) -> str:
    return (os.environ.get(name.lower()) or os.environ.get(name) or "").strip()


class Proxies:
    def __init__(self, setting: str | None) -> None:
        self._explicit = bool(setting)
        if setting is None:
            names = {"http": "HTTP_PROXY", "https": "HTTPS_PROXY", "all": "ALL_PROXY"}
            self._by_scheme = {key: Proxy.parse(text, name) for key, name in names.items() if (text := _variable(name))}
        else:
            self._by_scheme = {"all": Proxy.parse(setting, "proxy")} if setting else {}
        exempt = _variable("NO_PROXY").replace(",", " ").split() if self._by_scheme else []
        self._exempt_all = "*" in exempt
        patterns = []
        for text in exempt:
            # The variable is shared with other programs, each with a syntax of its own.
            with suppress(ValueError):
                patterns.append(HostPattern.parse(text, subdomains=True))
        self._exempt = HostList(tuple(patterns))

    def choose(self, scheme: str, host: str, port: int, *, private: bool) -> Proxy | None:
        if not self._by_scheme:
            return None
        if (private or not self._explicit) and (self._exempt_all or self._exempt.covers(host, port)):
            return None
        own = self._by_scheme.get(scheme) or self._by_scheme.get("all")
        # With only HTTPS_PROXY set, a redirect to http:// must not reveal the user's address.
        return own if own or private else next(iter(self._by_scheme.values()))
