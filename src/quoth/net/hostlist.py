"""Lists of hosts and networks, as `allow_private`, the domain policy and `NO_PROXY` give them. Pure."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Self

import msgspec

from quoth.document import one_line
from quoth.errors import InvalidURL, SettingsError
from quoth.net.address import Address, literal, unwrap
from quoth.net.url import parse_typed


class HostPattern(msgspec.Struct, frozen=True):
    name: str = ""
    network: IPv4Network | IPv6Network | None = None
    port: int | None = None
    subdomains: bool = False

    @classmethod
    def parse(cls, text: str, *, subdomains: bool) -> Self:
        """`host`, `host:port`, `*.host`, a URL, an address or a network. Raises ValueError for anything else."""
        try:
            return cls(network=ip_network(text, strict=False))
        except ValueError:
            if re.fullmatch(r"[\d.]+/\d+", text):
                raise
        bare = text.removeprefix("*").removeprefix(".")
        url = parse_typed(bare)
        port = url.port if re.search(r":\d+(/|$)", bare) else None
        if (address := literal(url.host)) is not None:
            return cls(network=ip_network(unwrap(address)), port=port)
        return cls(url.host, port=port, subdomains=subdomains or bare != text)

    def covers(self, host: str, port: int | None, address: Address | None) -> bool:
        if None not in (port, self.port) and port != self.port:
            return False
        if self.network is not None:
            return address is not None and unwrap(address) in self.network
        return host == self.name or (self.subdomains and host.endswith(f".{self.name}"))


class HostList(msgspec.Struct, frozen=True):
    patterns: tuple[HostPattern, ...] = ()

    @classmethod
    def parse(cls, texts: Iterable[str], setting: str, *, subdomains: bool) -> Self:
        patterns = []
        for text in texts:
            try:
                patterns.append(HostPattern.parse(text.strip(), subdomains=subdomains))
            except (InvalidURL, ValueError):
                shown = one_line(text.rpartition("@")[2], 80)
                raise SettingsError(
                    f'{setting} lists "{shown}", which is no host or network', "Write example.com or 10.0.0.0/8."
                ) from None
        return cls(tuple(patterns))

    def __bool__(self) -> bool:
        return bool(self.patterns)

    def covers(self, host: str, port: int | None = None, address: Address | None = None) -> bool:
        """Whether the host, or the address that it has, is listed. Without `port`, on any port."""
        if not self.patterns:
            return False
        address = address or literal(host)
        return any(pattern.covers(host, port, address) for pattern in self.patterns)
