"""Which cookies may be sent on. The libcurl that quoth uses knows no public suffixes, such as `co.uk`."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tldextract import TLDExtract


def spans_sites(cookie: bytes) -> bool:
    """Whether a line of a Netscape cookie file is for every site under a public suffix (RFC 6265, 5.3)."""
    domain, covers_subdomains, _ = cookie.removeprefix(b"#HttpOnly_").split(b"\t", 2)
    if covers_subdomains != b"TRUE":
        return False
    name = domain.decode(errors="replace").strip(".")
    return "." not in name or not _splitter()(name).domain


@cache
def _splitter() -> "TLDExtract":
    from tldextract import TLDExtract

    # With no URL and no folder, it uses the list that it ships with, and neither downloads nor writes.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
