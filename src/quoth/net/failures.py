"""The network errors that the client acts on."""

from quoth.errors import CertificateError, NetworkError


class ConnectionFailed(NetworkError):
    """A failure that may pass, so another attempt is worth making."""


class ConnectionDropped(ConnectionFailed):
    """Unlike the others, it comes after the request may have reached the server."""


class UnknownIssuer(CertificateError):
    """The system may know the issuer, or the server may have left out a certificate."""
