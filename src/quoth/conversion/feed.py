"""RSS and Atom. turbohtml never expands or fetches a declared entity, and recovers from broken XML."""

import html
import re

from turbohtml.extract import Entry, feed

from quoth.conversion import entries, xml
from quoth.conversion.source import Source
from quoth.document import Document
from quoth.errors import Unreadable

_ENTITY = re.compile(r"""<!ENTITY\s+(?:%|\S+\s+(?:SYSTEM|PUBLIC|["'][^"']{0,1000}&(?!#)))""")
_CDATA_OR_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!amp;|lt;|gt;|quot;|apos;|#\w+;)(\w+;)?", re.DOTALL)
_ITEM_START = re.compile(r"<(?:item|entry)[\s>]")
_ENCLOSURE = re.compile(r"""<enclosure\s[^<>]*?url=["']([^"'<>]+)""")
_ROOT = re.compile(r"<(rss|feed|rdf:RDF)[\s>]")
_PREFIX = re.compile(r"<([a-zA-Z]\w*):")
_VERSION = re.compile(r"""\s(?:version|xmlns)=(?:"[^"]*"|'[^']*')""")
_VERSIONS = {"rss": ' version="2.0"', "feed": ' xmlns="http://www.w3.org/2005/Atom"'}
_CLOSINGS = {"rss": "</channel></rss>", "feed": "</feed>", "rdf:RDF": "</rdf:RDF>"}


def read(source: Source) -> Document:
    text = source.text().strip()
    root = _ROOT.search(text)
    if root is None:
        return xml.read(source)
    if _ENTITY.search(text, 0, root.start()):
        raise Unreadable("The feed declares external or nested XML entities, which is unsafe", "Try the site's pages.")
    text, notes = _closed(text[root.start() :], root[1])
    parsed = feed(_CDATA_OR_AMPERSAND.sub(_escaped, _with_strict_root(text, root[1])))
    items = _ITEM_START.split(text)[1:]
    if parsed is None or (items and not parsed.entries):
        return xml.read(source)
    # The parser leaves out enclosures, which are a podcast's only link.
    enclosures = [_ENCLOSURE.search(item) for item in items]
    if len(enclosures) != len(parsed.entries):
        enclosures = [None] * len(parsed.entries)
    listed = map(_entry, parsed.entries, (found and html.unescape(found[1]) for found in enclosures))
    return entries.document(_plain(parsed.title), parsed.description, listed, source.url, notes)


def _closed(text: str, root: str) -> tuple[str, tuple[str, ...]]:
    """The feed up to its end tag, or up to its last whole entry if it was cut short."""
    end_tag = f"</{root}>"
    if (end := text.rfind(end_tag)) >= 0:
        return text[: end + len(end_tag)], ()
    last = "</entry>" if root == "feed" else "</item>"
    whole, found, _ = text.rpartition(last)
    if not found:
        raise Unreadable("The feed is cut short before its first entry ends", "Fetch it again.")
    return whole + last + _CLOSINGS[root], ("The feed is cut short, so its last entries are missing.",)


def _with_strict_root(text: str, root: str) -> str:
    """The parser wants the latest version named, and every prefix declared."""
    tag, _, rest = text.partition(">")
    if root in _VERSIONS:
        tag = _VERSION.sub("", tag) + _VERSIONS[root]
    undeclared = set(_PREFIX.findall(rest)) - set(re.findall(r"xmlns:(\w+)", tag)) - {"xml"}
    return tag + "".join(f' xmlns:{prefix}="urn:{prefix}"' for prefix in sorted(undeclared)) + ">" + rest


def _escaped(match: re.Match[str]) -> str:
    """Feeds are full of bare ampersands and of HTML's entities, which XML does not know."""
    if match[0].startswith("<"):  # As text, it also survives the lenient parse of a broken feed.
        return html.escape(match[0].removeprefix("<![CDATA[").removesuffix("]]>"))
    return html.escape(html.unescape(match[0]))


def _entry(entry: Entry, enclosure: str | None) -> entries.Entry:
    body = entry.content if isinstance(entry.content, str) and entry.content.strip() else entry.summary
    date = entry.published or entry.updated
    return entries.Entry(_plain(entry.title), entry.link, date, entry.author, body or "", enclosure)


def _plain(title: str | None) -> str:
    """A title may be text or HTML, and `Vec<T>` is text."""
    return html.unescape(re.sub(r"</?(?:b|i|em|strong|code|span|a)(?: [^<>]*)?>", "", title or ""))
