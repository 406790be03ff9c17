"""arXiv abstract pages: the record from the export API, and the way to the full text."""

import re
from xml.etree import ElementTree

from quoth.document import Block, Document, one_line
from quoth.fetching.context import FetchContext
from quoth.fetching.sites.posts import heading, line
from quoth.net.url import Url

# The API's terms allow one request in three seconds. Sooner than that, the ordinary page will do.
INTERVAL_SECONDS = 3
_PAPER = re.compile(r"/abs/((?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Za-z-]+)?/\d{7})(?:v\d+)?)/?")
_NAMES = {"": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}
_LONGEST_FIELD = 10_000


async def fetch(context: FetchContext, url: Url) -> Document | None:
    if not (paper := _PAPER.fullmatch(url.path)):
        return None
    if await context.store.reserve("api:arxiv", INTERVAL_SECONDS, 1, 0) is None:
        return None
    # Old identifiers are known to the API without their subject class.
    wanted = re.sub(r"\.[A-Za-z-]+/", "/", paper[1])
    response = await context.ask(f"https://export.arxiv.org/api/query?id_list={wanted}")
    try:
        entry = ElementTree.fromstring(response.body).find("entry", _NAMES)
    except ElementTree.ParseError:
        return None
    # An error comes with status 200, as an entry whose id is not a paper's.
    if entry is None or "/abs/" not in _text(entry, "id") or not _text(entry, "summary"):
        return None
    return _record(entry, url)


def _record(entry: ElementTree.Element, url: Url) -> Document:
    version = _text(entry, "id").partition("/abs/")[2]
    authors = ", ".join(_text(author, "name") for author in entry.findall("author", _NAMES))
    published, updated = _text(entry, "published")[:10], _text(entry, "updated")[:10]
    facts = {
        "Authors": authors if one_line(authors) != authors else "",  # where the header has no room for all
        "Updated": updated if updated != published else "",
        "Subjects": ", ".join(category.get("term", "") for category in entry.findall("category", _NAMES)),
        "Comments": _text(entry, "arxiv:comment"),
        "Journal": _text(entry, "arxiv:journal_ref"),
        "DOI": _text(entry, "arxiv:doi"),
        "Full text": f"https://arxiv.org/pdf/{version} (recent papers also at https://arxiv.org/html/{version})",
    }
    title = one_line(_text(entry, "title"))
    listed = "\n".join(line(f"- {name}: {value}").text for name, value in facts.items() if value)
    blocks = (heading(title, level=1), Block("text", _text(entry, "summary")), Block("text", listed))
    return Document(blocks, url.href, title, one_line(authors) or None, published or None, "arXiv", "record")


def _text(element: ElementTree.Element, name: str) -> str:
    return one_line(element.findtext(name, "", _NAMES), _LONGEST_FIELD)
