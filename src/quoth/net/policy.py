"""What the user allows: private addresses, and domains. Pure."""

from collections.abc import Sequence
from typing import Self

import msgspec
from msgspec.structs import replace

from quoth.errors import BlockedDomain, PrivateAddress
from quoth.net.address import Address, is_plainly_private, literal, private_kind
from quoth.net.hostlist import HostList
from quoth.net.url import authority
from quoth.settings import Settings, where_to_set

_NONE = HostList()


class Policy(msgspec.Struct, frozen=True):
    private: bool | HostList = False
    allowed_domains: HostList = _NONE
    blocked_domains: HostList = _NONE
    led_by_public_page: bool = False
    known_private: HostList = _NONE
    """What `allow_private` lists. Unlike a grant for a typed URL, it says that a host is private."""

    @classmethod
    def of(cls, settings: Settings) -> Self:
        private = settings.allow_private
        listed = HostList.parse(() if isinstance(private, bool) else private, "allow_private", subdomains=False)
        return cls(
            private if isinstance(private, bool) else listed,
            HostList.parse(settings.allowed_domains, "allowed_domains", subdomains=True),
            HostList.parse(settings.blocked_domains, "blocked_domains", subdomains=True),
            known_private=listed,
        )

    def granting(self, hosts: Sequence[str]) -> Self:
        """This policy, with some more private hosts allowed."""
        if self.private is True or not hosts:
            return self
        listed = self.private.patterns if self.private else ()
        return replace(
            self, private=HostList(listed + HostList.parse(hosts, "allow_private", subdomains=False).patterns)
        )

    def public_only(self) -> Self:
        """The policy for wherever a public page leads."""
        return self if self.led_by_public_page else replace(self, private=False, led_by_public_page=True)

    def allows_domain(self, host: str) -> bool:
        return not self.blocked_domains.covers(host) and (not self.allowed_domains or self.allowed_domains.covers(host))

    def check_domain(self, host: str) -> None:
        if self.blocked_domains.covers(host):
            raise BlockedDomain(f"{host} is in the user's {where_to_set('blocked_domains')}", "Use another source.")
        if not self.allows_domain(host):
            raise BlockedDomain(f"{host} is not in the user's {where_to_set('allowed_domains')}", "Use another source.")

    def check_name(self, host: str, port: int) -> None:
        """Refuse a host that is private on its face, unless a listed network may yet cover its addresses."""
        by_address = isinstance(self.private, HostList) and any(pattern.network for pattern in self.private.patterns)
        if not by_address:
            self.admit(host, port, ())

    def admit(self, host: str, port: int, addresses: Sequence[Address]) -> tuple[bool, tuple[Address, ...]]:
        """Whether the host is private, and which of its addresses may be used. Raises if none may."""
        spelled = literal(host)
        kinds = {address: private_kind(address, from_dns=spelled is None) for address in addresses}
        if not any(kinds.values()) and not is_plainly_private(host):
            return False, tuple(addresses)
        if self._opens(host, port, None):
            return True, tuple(addresses)
        # A public address beside a refused one does not save the name: that mix is how rebinding begins.
        if opened := tuple(address for address in addresses if self._opens(host, port, address)):
            return True, opened
        kind = private_kind(spelled) if spelled is not None else next(filter(None, kinds.values()), "local name")
        raise self._refusal(authority(host, port), kind)

    def admit_unresolved(self, host: str, port: int) -> bool:
        """Whether a name that only the proxy resolves is private. Raises if it may not be reached."""
        if not self.known_private.covers(host, port):
            return self.admit(host, port, ())[0]
        if self.led_by_public_page:
            raise self._refusal(authority(host, port), "private")
        return True

    def _opens(self, host: str, port: int, address: Address | None) -> bool:
        return self.private if isinstance(self.private, bool) else self.private.covers(host, port, address)

    def _refusal(self, target: str, kind: str | None) -> PrivateAddress:
        cause = f"{target} is a private address" + ("" if kind == "private" else f" ({kind})")
        if self.led_by_public_page:
            return PrivateAddress(f"{cause}, and a public page may never lead to one", "Use another source.")
        return PrivateAddress(cause, f"The user can allow it with {where_to_set('allow_private')}.", subject=target)
