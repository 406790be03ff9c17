"""The certificate authorities that the operating system trusts, which libcurl does not look for."""

import os
import re
import ssl
import sys
from contextlib import suppress
from pathlib import Path

# Debian, Arch and Alpine; Fedora; SUSE. A Python from uv or conda does not know where they are.
_BUNDLES = ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem")
_PEM = re.compile(f"{ssl.PEM_HEADER}.*?{ssl.PEM_FOOTER}", re.DOTALL)


def certificates_in(data: bytes) -> list[bytes]:
    """As DER. Only the marked parts count: bundles carry comments in any language."""
    return [ssl.PEM_cert_to_DER_cert(pem) for pem in _PEM.findall(data.decode("ascii", "ignore").replace("\0", ""))]


def load() -> list[bytes]:
    """As DER. It blocks, on macOS for as long as a second."""
    if sys.platform == "win32":
        server_authentication = ssl.Purpose.SERVER_AUTH.oid
        return [
            certificate
            for certificate, encoding, purposes in ssl.enum_certificates("ROOT")
            if encoding == "x509_asn" and (purposes is True or server_authentication in (purposes or ()))
        ]
    return _of_keychains() if sys.platform == "darwin" else _of_files()


def _of_files() -> list[bytes]:
    folder = ssl.get_default_verify_paths().capath
    hashed = Path(folder).glob("????????.[0-9]") if folder else ()
    # That variable replaces the system's bundle.
    bundles = () if os.environ.get("SSL_CERT_FILE") else map(Path, _BUNDLES)
    found = []
    for file in (*hashed, *bundles):
        with suppress(OSError, ValueError):
            found += certificates_in(file.read_bytes())
    return found


def _of_keychains() -> list[bytes]:
    """A keychain also holds certificates that nobody trusts, so the system is asked about each root in it."""
    import subprocess
    import tempfile

    from cryptography import x509

    def security(*arguments: str) -> "subprocess.CompletedProcess[bytes]":
        return subprocess.run(["/usr/bin/security", *arguments], capture_output=True, input=b"", timeout=10)

    trusted = []
    with suppress(OSError, subprocess.TimeoutExpired), tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "root.cer")
        for certificate in certificates_in(security("find-certificate", "-a", "-p").stdout):
            with suppress(ValueError, x509.InvalidVersion):
                parsed = x509.load_der_x509_certificate(certificate)
                if parsed.subject == parsed.issuer:
                    file.write_bytes(certificate)
                    # -l: it may be an authority. -L: nothing is fetched.
                    if security("verify-cert", "-c", str(file), "-p", "basic", "-l", "-L").returncode == 0:
                        trusted.append(certificate)
    return trusted
