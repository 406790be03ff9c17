"""Turns libcurl's error codes into errors that name the cause and the next step."""

import re

from curl_cffi.const import CurlECode as Code

from quoth.errors import CertificateError, NetworkError, ProxyError
from quoth.net.failures import ConnectionDropped, ConnectionFailed, UnknownIssuer
from quoth.net.proxy import Proxy
from quoth.net.url import Url
from quoth.settings import where_to_set

_DROPPED = {Code.GOT_NOTHING, Code.SEND_ERROR, Code.RECV_ERROR, Code.PARTIAL_FILE, Code.HTTP2, Code.HTTP2_STREAM}
_UNREACHED = {Code.COULDNT_CONNECT, Code.COULDNT_RESOLVE_PROXY, Code.OPERATION_TIMEDOUT}
# CURLproxycode: the SOCKS proxy works, but found the target refusing, unreachable or slow.
_SOCKS_TARGET_FAILED = {20, 21, 22, 24, 26}


def explain(code: int, detail: str, url: Url, proxy: Proxy | None, *, tunnel: int, socks: int) -> NetworkError:
    """`tunnel` is the status that an HTTP proxy gave to CONNECT, and `socks` libcurl's code for a SOCKS failure."""
    if proxy and (failure := _of_proxy(code, url, proxy, tunnel, socks)):
        return failure
    if code == Code.PEER_FAILED_VERIFICATION:
        reason = re.search(r"expired|not yet valid|self.signed|subject name", detail)
        why = {"subject name": "made out to another name"}.get(reason[0], reason[0]) if reason else "unknown issuer"
        return (CertificateError if reason and "self" not in why else UnknownIssuer)(
            f"The TLS certificate of {url.host} is not trusted ({why})",
            f"Use another source; behind a company's own CA, the user can set {where_to_set('ca_file')}.",
        )
    if code == Code.SSL_CONNECT_ERROR and "WRONG_VERSION_NUMBER" in detail:
        return NetworkError(f"{url.authority} does not speak TLS", "Try the URL with http://.")
    if code == Code.SSL_CONNECT_ERROR:
        return ConnectionFailed(f"The TLS handshake with {url.host} failed", "Try again, or use another source.")
    if code in _UNREACHED:
        return ConnectionFailed(
            f"Could not connect to {url.authority}", "Check the address and the network connection."
        )
    if code in _DROPPED:
        return dropped(url)
    return NetworkError(
        f"{url.host} sent no valid HTTP reply (libcurl error {code})", "Check the address and its port."
    )


def lacks_only_close_notify(code: int, detail: str) -> bool:
    """Whether the server closed its socket in good order, but without the last word of TLS. A reset is not that."""
    return code == Code.RECV_ERROR and bool(re.search(r"errno 0\b|closed abruptly|unexpected eof", detail))


def dropped(url: Url) -> ConnectionDropped:
    return ConnectionDropped(f"{url.host} closed the connection before its reply was complete", "Try again later.")


def login_refused(proxy: Proxy) -> ProxyError:
    return ProxyError(f"The proxy {proxy} wants a valid user name and password", "Check the proxy setting.")


def _of_proxy(code: int, url: Url, proxy: Proxy, tunnel: int, socks: int) -> NetworkError | None:
    if tunnel == 407:
        return login_refused(proxy)
    if tunnel >= 500 or socks in _SOCKS_TARGET_FAILED:
        return ConnectionFailed(
            f"The proxy {proxy} could not reach {url.authority}", "Check the address, or try later."
        )
    if tunnel >= 300:
        return ProxyError(f"The proxy {proxy} refused to connect to {url.host} (HTTP {tunnel})", "Use another source.")
    if code == Code.PROXY:
        return ProxyError(
            f"The proxy {proxy} refused to connect to {url.host}", "Check its kind, user name and password."
        )
    # Through a proxy, the only connection that libcurl makes itself is the one to the proxy.
    if code in _UNREACHED and not tunnel:
        return ProxyError(
            f"The proxy {proxy} is not answering, and nothing goes direct", "Start it or fix the setting."
        )
    if code in (Code.PEER_FAILED_VERIFICATION, Code.SSL_CONNECT_ERROR) and proxy.scheme == "https" and not tunnel:
        return ProxyError(
            f"The proxy {proxy} has no trusted TLS certificate", f"Name its CA with {where_to_set('ca_file')}."
        )
    return None
