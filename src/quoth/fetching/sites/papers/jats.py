"""JATS, the XML of journal articles, as the HTML that quoth already reads. Pure."""

from collections.abc import Iterable, Iterator
from html import escape

from lxml import etree
from lxml.etree import _Element as Element

from quoth.conversion.html import fragment
from quoth.document import Block, join
from quoth.links import plain_text

_SAME = "p sub sup table thead tbody tfoot tr td th"
_BLOCKS = "sec ack app ref-list fig table-wrap table-wrap-foot caption boxed-text fn notes glossary disp-formula"
_TAGS = {
    **{tag: tag for tag in _SAME.split()},
    **dict.fromkeys([*_BLOCKS.split(), "supplementary-material"], "div"),
    "i": "i",
    "b": "b",
    "italic": "i",
    "bold": "b",
    "monospace": "code",
    "strike": "s",
    "break": "br",
    "ref": "p",
    "list": "ul",
    "list-item": "li",
    "def-list": "dl",
    "term": "dt",
    "def": "dd",
    "disp-quote": "blockquote",
    "preformat": "pre",
    "code": "pre",
}
_HEADED = {
    "sec": "",
    "app": "Appendix",
    "ack": "Acknowledgements",
    "ref-list": "References",
    "notes": "",
    "glossary": "",
}
# Their parts stand side by side with no space or punctuation between them.
_SEPARATORS = {"element-citation": ", ", "citation": ", ", "nlm-citation": ", ", "person-group": ", ", "name": " "}
_UNSHOWN = ("object-id", "alt-text", "long-desc", "permissions", "annotation", "annotation-xml")
_MATHML = "http://www.w3.org/1998/Math/MathML"
_LINK = "{http://www.w3.org/1999/xlink}href"


def blocks(elements: Iterable[Element], level: int = 2) -> list[Block]:
    """`level` is that of the outermost headings."""
    return fragment("".join(_html(element, level) for element in elements), None)


def title(parent: Element, path: str) -> str:
    """As plain text, in which 10⁶ is still not 106."""
    return plain_text(join(blocks(parent.findall(path)[:1])))


def _html(element: Element, level: int) -> str:
    if not isinstance(element.tag, str) or (name := etree.QName(element)).localname in _UNSHOWN:
        return ""
    tag = name.localname
    if name.namespace == _MATHML:
        return f"<{tag}{_attributes(element, 'open', 'close', 'separators')}>{_content(element, level)}</{tag}>"
    if tag == "alternatives":  # such as a formula in MathML, in TeX and as a picture
        forms = [element.find(path) for path in ("{*}math", "table", "tex-math", "*")]
        return next((_html(form, level) for form in forms if form is not None), "")
    if tag == "tex-math":
        source = (element.text or "").rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
        return f"<code>{escape(source.strip())}</code>"
    if tag in ("graphic", "inline-graphic"):
        parent = element.getparent()
        return "" if parent is not None and parent.tag == "fig" else " (a picture that is not shown) "
    if tag in _HEADED:
        return _section(element, level, _HEADED[tag])
    content = _content(element, level, _SEPARATORS.get(tag, ""))
    if tag in ("ext-link", "uri") and element.get(_LINK, "").startswith("http"):
        return f'<a href="{escape(element.get(_LINK, ""))}">{content}</a>'
    if tag in ("label", "title"):
        return f"<b>{content}</b> "
    if tag == "pub-id":
        return f" {escape(element.get('pub-id-type', 'id'))}:{content}"
    if tag == "list" and element.get("list-type") == "order":
        return f"<ol>{content}</ol>"
    if html := _TAGS.get(tag):
        return f"<{html}{_attributes(element, 'colspan', 'rowspan')}>{content}" + ("" if html == "br" else f"</{html}>")
    return content


def _section(element: Element, level: int, usual_title: str) -> str:
    names = [child for child in element if child.tag in ("label", "title")]
    title = " ".join(_content(name, level) for name in names).strip() or usual_title
    rest = "".join(_html(child, level + bool(title)) for child in element if child not in names)
    return f"<div><h{min(level, 6)}>{title}</h{min(level, 6)}>{rest}</div>" if title else f"<div>{rest}</div>"


def _content(element: Element, level: int, separator: str = "") -> str:
    parts = _parts(element, level)
    is_unpunctuated = separator and not any((child.tail or "").strip() for child in element)
    return separator.join(filter(str.strip, parts)) if is_unpunctuated else "".join(parts)


def _parts(element: Element, level: int) -> Iterator[str]:
    yield escape(element.text or "")
    for child in element:
        yield _html(child, level)
        # In a citation, two names or numbers that touch are still two.
        touches = element.tag in ("mixed-citation", "string-name") and child.tag not in _TAGS
        yield escape(child.tail or (" " if touches else ""))


def _attributes(element: Element, *names: str) -> str:
    return "".join(f' {name}="{escape(value)}"' for name in names if (value := element.get(name)) is not None)
