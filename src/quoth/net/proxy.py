"""Which proxy a connection goes through: the setting's, or else the environment's, or else the system's."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Self
from urllib.parse import unquote, urlsplit

from quoth.errors import SettingsError
from quoth.net.address import Address, literal, unwrap
from quoth.net.hostlist import HostList, HostPattern
from quoth.net.url import authority
from quoth.settings import proxy_scheme


@dataclass(frozen=True, slots=True)
class Proxy:
    """Not a `msgspec.Struct`, which gives all its fields to pretty printers, as in the tracebacks of Rich."""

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


class Exemptions:
    """`NO_PROXY`. The variable is shared with other programs, each with a syntax of its own."""

    def __init__(self, text: str) -> None:
        entries = re.findall(r"""[^\s,;|"']+""", text.lower())
        self._single_labels = "<local>" in entries
        self._wildcards = [entry for entry in entries if "*" in entry[1:] or entry == "*"]
        patterns = []
        for entry in entries:
            with suppress(ValueError):
                patterns.append(HostPattern.parse(entry, subdomains=True))
        self._hosts = HostList(tuple(patterns))

    def cover(self, host: str, port: int) -> bool:
        is_name = literal(host) is None
        # 10.* is about addresses, and must not free 10.example.com.
        wildcards = (each for each in self._wildcards if not (is_name and re.fullmatch(r"\d[\d.*]*", each)))
        return (
            (self._single_labels and is_name and "." not in host)
            or any(fnmatchcase(host, wildcard) for wildcard in wildcards)
            or self._hosts.covers(host, port)
        )


class Proxies:
    def __init__(self, setting: str | None) -> None:
        self._setting = Proxy.parse(setting, "proxy") if setting else None
        self._exemptions = Exemptions(_variable("NO_PROXY") if setting != "" else "")
        self._system_exempts: Callable[[str], object] = lambda host: False
        # Each with its source. They are parsed on use, since one that quoth never needs may be meant for another tool.
        self._found: dict[str, tuple[str, str]] = {}
        if setting is None:
            names = {"http": "HTTP_PROXY", "https": "HTTPS_PROXY", "all": "ALL_PROXY"}
            self._found = {key: (text, name) for key, name in names.items() if (text := _variable(name))}
            if not self._found:
                self._use_system()

    def choose(
        self, scheme: str, host: str, port: int, *, private: bool, addresses: Sequence[Address] = ()
    ) -> Proxy | None:
        if self._setting:
            return None if private and self._exemptions.cover(host, port) else self._setting
        if not self._found or (private and _is_loopback(host, addresses)):
            return None
        if self._exemptions.cover(host, port) or self._system_exempts(host):
            return None
        own = self._found.get(scheme) or self._found.get("all")
        # With only HTTPS_PROXY set, a redirect to http:// must not reveal the user's address.
        found = own if own or private else next(iter(self._found.values()))
        return Proxy.parse(*found) if found else None

    def _use_system(self) -> None:
        """That of Windows or macOS. `getproxies` would pass it over whenever NO_PROXY is set."""
        import urllib.request

        for store in ("registry", "macosx_sysconf"):
            if read := getattr(urllib.request, f"getproxies_{store}", None):
                proxies = read()
                if socks := proxies.get("socks"):  # macOS writes even this one with http://
                    proxies["all"] = f"socks://{socks.split('://')[-1]}"
                keys = [key for key in ("http", "https", "all") if key in proxies]
                self._found = {key: (proxies[key], "The system's proxy") for key in keys}
                self._system_exempts = getattr(urllib.request, f"proxy_bypass_{store}")


def _is_loopback(host: str, addresses: Sequence[Address]) -> bool:
    known = addresses if (spelled := literal(host)) is None else (spelled,)
    if not known:
        return host.rpartition(".")[2] == "localhost"
    return all(address.is_loopback or address.is_unspecified for address in map(unwrap, known))
