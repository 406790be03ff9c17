"""XML that an API sent. No entity is ever expanded or fetched."""

from lxml import etree
from lxml.etree import _Element as Element

from quoth.fetching.sites.api import not_understood
from quoth.net.messages import Response


def root_of(response: Response, *tags: str) -> Element:
    """`tags` are the roots that are expected, so that an error page with status 200 is not taken for one."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(response.body.lstrip(), parser)
    except etree.XMLSyntaxError:
        raise not_understood(response) from None
    if etree.QName(root).localname not in tags:
        raise not_understood(response)
    return root


def text_of(element: Element, path: str = ".") -> str:
    found = element.find(path)
    return "" if found is None else " ".join("".join(map(str, found.itertext())).split())
