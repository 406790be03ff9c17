"""The certificate authorities to trust: the usual ones, and the user's own beside them."""

import os
import ssl
import weakref
from functools import cached_property
from pathlib import Path

from quoth.errors import SettingsError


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
            weakref.finalize(self, os.unlink, file.name)
            file.write("".join(map(ssl.DER_cert_to_PEM_cert, self.own)).encode() + Path(DEFAULT_CACERT).read_bytes())
        return file.name
