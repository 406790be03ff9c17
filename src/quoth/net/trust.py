"""The certificate authorities to trust: the usual ones, the user's own and the system's."""

import asyncio
import os
import ssl
import sys
import weakref
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from quoth.errors import SettingsError
from quoth.net import system_roots
from quoth.net.system_roots import certificates_in
from quoth.settings import where_to_set

# Each has a bundle of its own on disk.
MAX_COMPLETED_HOSTS = 64

# Each bundle on disk, and the process that wrote it.
_bundles: dict[str, int] = {}


class Bundle:
    """One PEM file with the usual authorities and some more. A file, since libcurl parses a blob for each connection.

    It lasts as long as this object.
    """

    def __init__(self, more: Sequence[bytes]) -> None:
        from curl_cffi.curl import DEFAULT_CACERT

        path = DEFAULT_CACERT
        if more:
            import tempfile

            with tempfile.NamedTemporaryFile(prefix="quoth-", suffix=".pem", delete=False) as file:
                _bundles[file.name] = os.getpid()
                weakref.finalize(self, _remove, file.name)
                file.write("".join(map(ssl.DER_cert_to_PEM_cert, more)).encode() + Path(path).read_bytes())
            path = file.name
        self.path = _openable_by_libcurl(path)

    def certificates(self) -> list[bytes]:
        return certificates_in(Path(self.path).read_bytes())


class Trust:
    def __init__(self, ca_file: str | None) -> None:
        self._ca_file = ca_file
        self._system: list[bytes] | None = None
        self._widened: Bundle | None = None
        self._completed: dict[str, Bundle] = {}

    @cached_property
    def own(self) -> list[bytes]:
        """The user's certificates, as DER."""
        certificates = []
        try:
            certificates += _read(self._ca_file)
        except (OSError, ValueError):
            raise SettingsError(
                f"{where_to_set('ca_file')} holds no readable certificate", "Give a PEM file."
            ) from None
        with suppress(OSError, ValueError):  # The variable is Node's, which also goes on without the file.
            certificates += _read(os.environ.get("NODE_EXTRA_CA_CERTS"))
        return certificates

    @property
    def bundle(self) -> Bundle:
        return self._widened or self._first_bundle

    @cached_property
    def _first_bundle(self) -> Bundle:
        return Bundle(self.own)

    def bundle_for(self, host: str) -> Bundle:
        return self._completed.get(host) or self.bundle

    async def add_system_roots(self) -> None:
        """Left until a certificate is refused, since most machines add nothing to the usual authorities."""
        if self._system is not None:
            return
        added = await asyncio.to_thread(lambda: set(system_roots.load()).difference(self.bundle.certificates()))
        if self._system is None:  # Another call may have been quicker.
            self._system = [certificate for certificate in added if _is_readable(certificate)]
            self._widened = Bundle([*self.own, *self._system]) if self._system else None

    def add_intermediates(self, host: str, verified: Sequence[bytes]) -> None:
        """For that host alone: libcurl trusts all that is in a bundle, without the constraints of its root."""
        if len(self._completed) >= MAX_COMPLETED_HOSTS:
            del self._completed[next(iter(self._completed))]
        self._completed[host] = Bundle([*self.own, *(self._system or ()), *verified])


def _read(path: str | None) -> list[bytes]:
    """Windows exports DER; everything else gives PEM."""
    if not path:
        return []
    data = Path(path).expanduser().read_bytes()
    certificates = certificates_in(data) or [data]
    if not _is_readable(b"".join(certificates)):
        raise ValueError(path)
    return certificates


def _is_readable(certificates: bytes) -> bool:
    """One damaged certificate makes libcurl refuse its whole bundle."""
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=certificates)
    except (OSError, ValueError):
        return False
    return True


def _openable_by_libcurl(path: str) -> str:
    """On Windows it gets the path in the locale's code page, which may lack letters of the user's name."""
    if sys.platform == "win32" and not path.isascii():
        import ctypes

        short = ctypes.create_unicode_buffer(32_768)
        if ctypes.WinDLL("kernel32").GetShortPathNameW(path, short, len(short)):
            return str(short.value)
    return path


def remove_bundles() -> None:
    """For a process that ends without running its finalizers."""
    for path in list(_bundles):
        _remove(path)


def _remove(path: str) -> None:
    if _bundles.pop(path, None) == os.getpid():  # A forked child leaves its parent's alone.
        with suppress(OSError):
            os.unlink(path)
