"""Whom quoth trusts beyond `ca_file`, and chains that lack a certificate."""

import os
import shutil
import ssl
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from rig.command import run
from rig.site import PROSE

from quoth.errors import CertificateError
from quoth.net import system_roots

FORMS = {
    "der": lambda certificate: certificate.public_bytes(Encoding.DER),
    "pem": lambda certificate: certificate.public_bytes(Encoding.PEM),
    "pkcs7": lambda certificate: pkcs7.serialize_certificates([certificate], Encoding.DER),
}


def certificate_of(authority):
    return x509.load_pem_x509_certificate(authority.cert_pem.bytes())


@pytest.fixture
def incomplete(internet, tmp_path):
    """`incomplete(issuer, address)` gives a site that sends only its own certificate."""

    def incomplete(issuer, address):
        key, now, parent = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC), certificate_of(issuer)
        place = x509.AccessDescription(
            x509.AuthorityInformationAccessOID.CA_ISSUERS, x509.UniformResourceIdentifier(address)
        )
        name, day = x509.Name.from_rfc4514_string("CN=a.example"), timedelta(days=1)
        builder = x509.CertificateBuilder(parent.subject, name, key.public_key(), 7, now - day, now + day)
        for extension in (
            x509.SubjectAlternativeName([x509.DNSName("a.example")]),
            x509.AuthorityInformationAccess([place]),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(parent.public_key()),
            x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.SERVER_AUTH]),
        ):
            builder = builder.add_extension(extension, critical=False)
        leaf = builder.sign(serialization.load_pem_private_key(issuer.private_key_pem.bytes(), None), hashes.SHA256())
        secret = key.private_bytes(Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        (tmp_path / "leaf.pem").write_bytes(leaf.public_bytes(Encoding.PEM) + secret)
        site = internet.site("a.example")
        site.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        site.tls.load_cert_chain(tmp_path / "leaf.pem")
        site.serve("*")
        return site

    return incomplete


@pytest.mark.parametrize("form", FORMS)
async def test_a_missing_intermediate_is_fetched_once(web, internet, incomplete, form):
    intermediate, authority = internet.ca.create_child_ca(), internet.site("ca.example")
    authority.serve("/i.crt", FORMS[form](certificate_of(intermediate)))
    incomplete(intermediate, "http://ca.example/i.crt")
    for path in ("/a", "/b"):
        assert PROSE in (await web.fetch(f"a.example{path}")).text
    assert len(authority.requests) == 1


@pytest.mark.parametrize("issuer", [trustme.CA, lambda: trustme.CA().create_child_ca()])
async def test_a_fetched_certificate_is_no_root(web, internet, incomplete, issuer):
    stranger, authority = issuer(), internet.site("ca.example")
    authority.serve("/i.crt", FORMS["der"](certificate_of(stranger)))
    site = incomplete(stranger, "http://ca.example/i.crt")
    with pytest.raises(CertificateError, match="unknown issuer"):
        await web.fetch("a.example")
    assert (len(authority.requests), site.requests) == (1, [])


async def test_a_public_certificate_cannot_lead_to_a_private_address(new_web, internet, incomplete, site):
    intermediate = internet.ca.create_child_ca()
    incomplete(intermediate, site.serve("/i.crt", FORMS["der"](certificate_of(intermediate))))
    with pytest.raises(CertificateError):
        await new_web(allow_private=True).fetch("a.example")
    assert site.connections == 0


async def test_nodes_variable_adds_authorities_and_a_stale_one_does_no_harm(new_web, internet, monkeypatch):
    url = internet.site("a.example").serve("/")
    monkeypatch.setenv("NODE_EXTRA_CA_CERTS", internet.ca_file)
    assert PROSE in (await new_web(ca_file=None).fetch(url)).text
    monkeypatch.setenv("NODE_EXTRA_CA_CERTS", f"{internet.ca_file}.gone")
    assert PROSE in (await new_web().fetch(url, fresh=True)).text


@pytest.mark.skipif(sys.platform != "linux", reason="the system's authorities are files only on Linux")
@pytest.mark.parametrize("proxy", ["socks5h", "https"])
async def test_the_systems_authorities_are_trusted(new_web, internet, monkeypatch, tmp_path, proxy):
    shutil.copy(internet.ca_file, tmp_path / "0123abcd.0")
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    web = new_web(ca_file=None, proxy=internet.proxy.url(proxy))
    assert PROSE in (await web.fetch(internet.site("a.example").serve("/"))).text


@pytest.mark.skipif(sys.platform != "win32", reason="needs the store of Windows")
async def test_the_store_of_windows_is_read(new_web, internet, monkeypatch):
    assert system_roots.load()
    root = FORMS["der"](certificate_of(internet.ca))
    url = internet.site("a.example").serve("/")
    monkeypatch.setattr(ssl, "enum_certificates", lambda _: [(root, "x509_asn", {"1.3.6.1.5.5.7.3.3"})])
    with pytest.raises(CertificateError):  # trusted to sign code only
        await new_web(ca_file=None).fetch(url)
    monkeypatch.setattr(ssl, "enum_certificates", lambda _: [(root, "x509_asn", True)])
    assert PROSE in (await new_web(ca_file=None).fetch(url)).text


def test_of_a_keychain_only_trusted_roots_count(monkeypatch):
    trusted, untrusted = trustme.CA(), trustme.CA()
    wanted = FORMS["der"](certificate_of(trusted))

    def security(command, **_):
        if command[1] == "find-certificate":
            return subprocess.CompletedProcess(command, 0, trusted.cert_pem.bytes() + untrusted.cert_pem.bytes())
        with open(command[3], "rb") as file:
            return subprocess.CompletedProcess(command, int(file.read() != wanted))

    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "run", security)
        patch.setattr(sys, "platform", "darwin")
        assert system_roots.load() == [wanted]


def test_the_bundle_may_lie_in_a_folder_of_any_name(internet, tmp_path):
    (folder := tmp_path / "王芳 Dvořák").mkdir()
    temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))
    done = run("fetch", internet.site("a.example").serve("/"), env=os.environ | temporary)
    assert PROSE in done.stdout, done.stderr
