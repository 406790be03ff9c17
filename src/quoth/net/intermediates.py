"""Finds the certificates that a server left out of its chain, at the address in its own (RFC 5280, 4.2.2.1)."""

import asyncio
import ssl
import warnings
from collections.abc import Awaitable, Callable
from contextlib import suppress

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from cryptography.x509.oid import AuthorityInformationAccessOID
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from quoth.errors import QuothError
from quoth.net import streams
from quoth.net.address import literal
from quoth.net.router import Route
from quoth.net.trust import Trust
from quoth.net.url import Url, parse

# Real chains have one or two.
MAX_MISSING = 3
# Past this, the certificate's own error says more than a time-out would.
SEARCH_SECONDS = 8
_UNREADABLE = (ValueError, x509.InvalidVersion, x509.DuplicateExtension, x509.UnsupportedGeneralNameType)


async def find(url: Url, route: Route, trust: Trust, download: Callable[[Url], Awaitable[bytes]]) -> list[bytes]:
    """As DER; none unless they lead from the server's certificate, for this host, to a trusted root."""
    with suppress(OSError, QuothError, x509.ExtensionNotFound, *_UNREADABLE):
        async with asyncio.timeout(SEARCH_SECONDS):
            leaf = x509.load_der_x509_certificate(await _certificate_of(url, route, trust))
            found: list[x509.Certificate] = []
            for _ in range(MAX_MISSING):
                if not (address := _issuer_address(found[-1] if found else leaf)):
                    break
                found += _certificates(await download(parse(address)))
                with suppress(VerificationError):
                    return await asyncio.to_thread(_verified, url.host, leaf, found, trust)
    return []


async def _certificate_of(url: Url, route: Route, trust: Trust) -> bytes:
    """libcurl does not show a certificate that it refused. Nothing is sent on this connection."""
    unverified = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unverified.check_hostname, unverified.verify_mode = False, ssl.CERT_NONE
    _, writer = await streams.connect(url, route, trust)
    try:
        await writer.start_tls(unverified, server_hostname=url.host)
        return writer.get_extra_info("ssl_object").getpeercert(binary_form=True) or b""
    finally:
        writer.transport.abort()


def _issuer_address(certificate: x509.Certificate) -> str | None:
    places = certificate.extensions.get_extension_for_class(x509.AuthorityInformationAccess).value
    issuers = (place for place in places if place.access_method == AuthorityInformationAccessOID.CA_ISSUERS)
    addresses = (str(place.access_location.value) for place in issuers)
    return next((address for address in addresses if address.lower().startswith("http")), None)  # not ldap:


def _certificates(data: bytes) -> list[x509.Certificate]:
    """The standard allows DER and PKCS #7, and some authorities serve PEM."""
    with suppress(ValueError):
        return [x509.load_der_x509_certificate(data)]
    with suppress(ValueError):
        return x509.load_pem_x509_certificates(data)
    return pkcs7.load_der_pkcs7_certificates(data)


def _verified(host: str, leaf: x509.Certificate, found: list[x509.Certificate], trust: Trust) -> list[bytes]:
    roots = []
    with warnings.catch_warnings(action="ignore"):  # about the serial numbers of old roots
        for certificate in trust.bundle.certificates():
            with suppress(*_UNREADABLE):
                roots.append(x509.load_der_x509_certificate(certificate))
    address = literal(host)
    subject = x509.DNSName(host) if address is None else x509.IPAddress(address)
    chain = PolicyBuilder().store(Store(roots)).build_server_verifier(subject).verify(leaf, found)
    return [certificate.public_bytes(Encoding.DER) for certificate in chain[1:-1]]
