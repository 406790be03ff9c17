"""Which cookies may be sent on. The libcurl that quoth uses knows no public suffixes, such as `co.uk`."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList


def spans_sites(cookie: bytes) -> bool:
    """Whether a line of a Netscape cookie file is for every site under a public suffix (RFC 6265, 5.3)."""
    domain, covers_subdomains, _ = cookie.removeprefix(b"#HttpOnly_").split(b"\t", 2)
    return covers_subdomains == b"TRUE" and _suffixes().is_public(domain.decode(errors="replace").strip("."))


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
