"""RSS and Atom, with Media RSS, iTunes and Dublin Core. No declared entity is ever expanded or fetched."""

import html
import re
from functools import lru_cache
from urllib.parse import urljoin

from lxml import etree
from lxml.etree import _Element as Element

from quoth.conversion import feed_items, xml
from quoth.conversion.feed_items import FeedItem, as_html
from quoth.conversion.source import Source
from quoth.document import Document
from quoth.errors import Unreadable

_ENTITY = re.compile(r"""<!ENTITY\s+(?:%|\S+\s+(?:SYSTEM|PUBLIC|["'][^"']{0,1000}&(?!#)))""")
_CDATA_OR_STRAY = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!amp;|lt;|gt;|quot;|apos;|#\w+;)(\w+;)?|<(?![\w/!?])", re.DOTALL
)
_ROOT = re.compile(r"<(rss|feed|rdf:RDF)[\s>]")
_TITLE_MARKUP = re.compile(r"</?(?:b|i|em|strong|code|span|a|p|div|sup|sub)(?: [^<>]*)?>")
_TAG = re.compile(r"</\w+>|<(?:br|p|img)\b")
# Feeds spell these namespaces in several ways, and each is known by a piece of its address.
_PREFIXES = {"mrss": "media:", "itunes": "itunes:", "purl.org/dc/": "dc:", "modules/content": "content:"}
_OWN_NAMESPACES = ("atom", "rss", "userland", "netscape")
_BODIES = (
    "content:encoded",
    "content",
    "description",
    "summary",
    "itunes:summary",
    "media:description",
    "dc:description",
    "itunes:subtitle",
)
_DATES = ("published", "pubDate", "dc:date", "issued", "updated", "modified")
_AUTHORS = ("dc:creator", "author", "itunes:author")

Fields = dict[str, list[Element]]


def read(source: Source) -> Document:
    text = source.text().strip()
    opening = _ROOT.search(text)
    if opening is None:
        return xml.read(source)
    if _ENTITY.search(text, 0, opening.start()):
        raise Unreadable("The feed declares external or nested XML entities, which is unsafe", "Try the site's pages.")
    text, notes = _whole(text[opening.start() :], opening[1])
    if (root := _parsed(text)) is None:
        return xml.read(source)
    items = [each for each in root.iter("{*}item", "{*}entry") if _name(str(each.tag)) in ("item", "entry")]
    about = _fields(next(root.iter("{*}channel"), root))
    listed = map(_item, items)
    description = _body(about, ("description", "subtitle", "itunes:summary"))
    return feed_items.document(_title(about), description, listed, source.url, notes)


def _whole(text: str, root: str) -> tuple[str, tuple[str, ...]]:
    """The feed up to its end tag, or up to its last whole entry if it was cut short."""
    end_tag = f"</{root}>"
    if (end := text.rfind(end_tag)) >= 0:
        return text[: end + len(end_tag)], ()
    last = "</entry>" if root == "feed" else "</item>"
    whole, found, _ = text.rpartition(last)
    if not found:
        raise Unreadable("The feed is cut short before its first entry ends", "Fetch it again.")
    return whole + last, ("The feed is cut short, so its last entries are missing.",)


def _parsed(text: str) -> Element | None:
    parser = etree.XMLParser(resolve_entities=False, recover=True, remove_comments=True, remove_pis=True)
    root: Element | None = etree.fromstring(text, parser)
    # Feeds are full of bare ampersands and of HTML's entities, which a recovering parser would drop.
    return etree.fromstring(_CDATA_OR_STRAY.sub(_escaped, text), parser) if len(parser.error_log) else root


def _escaped(match: re.Match[str]) -> str:
    if match[0].startswith("<!"):  # As text, it also survives the recovery of a broken feed.
        return html.escape(match[0].removeprefix("<![CDATA[").removesuffix("]]>"))
    return html.escape(html.unescape(match[0]))


@lru_cache(maxsize=256)
def _name(tag: str) -> str:
    """An element's name with the usual prefix for its namespace, which for RSS and Atom is none."""
    address, _, name = tag.rpartition("}")
    namespace = address.lower()
    prefix = next((prefix for piece, prefix in _PREFIXES.items() if piece in namespace), None)
    is_own = not namespace or any(piece in namespace for piece in _OWN_NAMESPACES)
    return (prefix or ("" if is_own else "other:")) + name


def _fields(parent: Element) -> Fields:
    fields: Fields = {}
    for child in parent:
        name = _name(str(child.tag))
        fields.setdefault(name, []).append(child)
        if name in ("media:group", "media:content"):
            for each in child.iterdescendants():
                fields.setdefault(_name(str(each.tag)), []).append(each)
    return fields


def _item(item: Element) -> FeedItem:
    fields = _fields(item)
    links = [(link.get("rel", "alternate"), link.get("href") or link.text) for link in fields.get("link", ())]
    pages = [target for relation, target in links if relation == "alternate"]
    pages += [
        each.text
        for each in fields.get("guid", ())
        if each.get("isPermaLink") != "false" and "://" in (each.text or "")
    ]
    attachments = [each.get("url") for each in fields.get("enclosure", ())]
    attachments += [target for relation, target in links if relation == "enclosure"]
    media = (
        each
        for each in fields.get("media:content", ())
        if (each.get("medium") or each.get("type", ""))[:5] in ("audio", "video")
    )
    authors = next((fields[name] for name in _AUTHORS if name in fields), ())
    link = next(filter(None, pages), None)
    return FeedItem(
        _title(fields),
        urljoin(item.base, link.strip()) if link and item.base and "[" not in item.base + link else link,
        next((fields[name][0].text for name in _DATES if name in fields), None),
        ", ".join(filter(None, ((author.findtext("{*}name") or author.text or "").strip() for author in authors))),
        _body(fields, _BODIES),
        tuple(filter(None, attachments or [each.get("url") for each in media][:1])),
    )


def _title(fields: Fields) -> str:
    titles = (each for name in ("title", "dc:title", "media:title", "itunes:title") for each in fields.get(name, ()))
    for title in titles:
        if text := ("".join(map(str, title.itertext())) if len(title) else title.text or "").strip():
            # In RSS a title may be text or HTML, and `Vec<T>` is text.
            return text if _is_plain(title) else html.unescape(_TITLE_MARKUP.sub("", text))
    return ""


def _body(fields: Fields, names: tuple[str, ...]) -> str:
    """The fullest of the descriptions, as HTML. Podcasts often keep theirs in a field of iTunes'."""
    bodies = [_markup(element) for name in names if name in fields for element in fields[name]]
    first = next(filter(None, bodies), "")
    return max(bodies, key=len) if first and max(map(len, bodies)) > 2 * len(first) else first


def _markup(element: Element) -> str:
    text = (element.text or "").strip()
    if len(element):
        inner = "".join(etree.tostring(child, encoding="unicode") for child in element)
        return html.escape(element.text or "") + re.sub(r"(</?)\w+:", r"\1", inner)
    is_extension = _name(str(element.tag)).startswith(("media:", "itunes:")) and element.get("type") != "html"
    return as_html(text) if _is_plain(element) or (is_extension and not _TAG.search(text)) else text


def _is_plain(element: Element) -> bool:
    """Atom's text is plain unless it says otherwise."""
    default = "text" if str(element.tag).startswith("{http://www.w3.org/2005/Atom}") else ""
    return element.get("type", default) in ("text", "text/plain", "plain")
