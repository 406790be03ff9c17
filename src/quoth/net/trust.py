"""The certificate authorities to trust: the usual ones, and the user's own beside them."""

import os
import ssl
import weakref
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from quoth.errors import SettingsError

# Each bundle on disk, and the process that wrote it.
_bundles: dict[str, int] = {}


class Trust:
    def __init__(self, ca_file: str | None) -> None:
        self._ca_file = ca_file

    @cached_property
    def own(self) -> list[bytes]:
        """The user's certificates, as DER. Windows exports that form; everything else gives PEM."""
        if not self._ca_file:
            return []
        try:
            data = Path(self._ca_file).expanduser().read_bytes()
            # Only the marked parts count: bundles carry comments in any language.
            parts = data.decode("ascii", "ignore").replace("\0", "").split(ssl.PEM_HEADER)[1:]
            pems = (ssl.PEM_HEADER + part.partition(ssl.PEM_FOOTER)[0] + ssl.PEM_FOOTER for part in parts)
            certificates = [ssl.PEM_cert_to_DER_cert(pem) for pem in pems] or [data]
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=b"".join(certificates))
        except (OSError, ValueError):
            raise SettingsError("ca_file (QUOTH_CA_FILE) holds no readable certificate", "Give a PEM file.") from None
        return certificates

    @cached_property
    def bundle(self) -> str:
        """The path of one PEM file with them all. A file, since libcurl parses a blob anew for each connection."""
        from curl_cffi.curl import DEFAULT_CACERT

        if not self.own:
            return DEFAULT_CACERT
        import tempfile

        with tempfile.NamedTemporaryFile(prefix="quoth-", suffix=".pem", delete=False) as file:
            _bundles[file.name] = os.getpid()
            weakref.finalize(self, _remove, file.name)
            file.write("".join(map(ssl.DER_cert_to_PEM_cert, self.own)).encode() + Path(DEFAULT_CACERT).read_bytes())
        return file.name


def remove_bundles() -> None:
    """For a process that ends without running its finalizers."""
    for path in list(_bundles):
        _remove(path)


def _remove(path: str) -> None:
    if _bundles.pop(path, None) == os.getpid():  # A forked child leaves its parent's alone.
        with suppress(OSError):
            os.unlink(path)
