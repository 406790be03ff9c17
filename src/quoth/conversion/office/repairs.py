"""Edit a file before anydoc sees it, to keep what its model has no room for.

It has no superscripts, so 10⁶ would read 106; no hidden text, so that would be shown; and no slide boundaries.
Marks from Unicode's noncharacters carry these through to `write`.
"""

import re
from collections.abc import Mapping

from quoth.errors import Unreadable

RAISED, LOWERED, HIDDEN, END, NEW_SLIDE = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"

_ON = rb'(?![^>]*val="(?:0|false|off)")'
_OOXML_STYLES = (
    (HIDDEN, re.compile(rb"<w:vanish\b" + _ON)),
    (RAISED, re.compile(rb'vertAlign [^>]*"superscript"|<a:rPr [^>]*baseline="[1-9]')),
    (LOWERED, re.compile(rb'vertAlign [^>]*"subscript"|<a:rPr [^>]*baseline="-')),
)
_ODF_STYLES = (
    (HIDDEN, re.compile(rb'text:display="none"')),
    (RAISED, re.compile(rb'text-position="(?:super|[1-9])')),
    (LOWERED, re.compile(rb'text-position="(?:sub|-)')),
)
_RTF_STYLES = {b"super": RAISED, b"sub": LOWERED, b"v": HIDDEN}

# A run that holds no other run, as one around a text box does.
_RUN = re.compile(rb"<((?:[wa]:)?r)(?: [^>]*)?>(?:[^<]++|<(?!/?\1[ >]))*+</\1>")
_RUN_TEXT = re.compile(rb"(<(?:[wa]:)?t(?: [^>/]*)?>)([^<]*)")
_RUN_STYLE = re.compile(rb'<w:rStyle w:val="([^"]*)"')
_WORD_STYLE = re.compile(rb'<w:style (?=[^>]*"character")[^>]*styleId="([^"]*)"[^>]*(?<!/)>(.*?)</w:style>', re.DOTALL)
_ODF_STYLE = re.compile(rb'<style:style [^>]*?style:name="([^"]*)"[^>]*(?<!/)>(.*?)</style:style>', re.DOTALL)
_ODF_SPAN = re.compile(rb'(<text:span text:style-name="([^"]*)">)((?:[^<]++|<text:(?:s|tab|line-break)\b[^>]*/>)*+)')
_ODS_HIDDEN_ROW = re.compile(rb'(?s)<table:table-row [^>]*visibility="(?:collapse|filter)".*?</table:table-row>')
_ODS_HIDDEN_STYLE = re.compile(rb'style:name="([^"]*)"[^>]*>\s*<style:table-properties [^>]*table:display="false"')
_HTML_SCRIPT = re.compile(rb"(<su([pb])\b[^>]*(?<!/)>)([^<]+)(?=</su)")
_RTF_TOKEN = re.compile(rb"[{}]|\\(super|sub|v|nosupersub|plain|par|cell)(0?)(?![a-z0-9]) ?|\\[\\{}]")

_PPTX_SLIDE = (
    '<p:sp><p:nvSpPr><p:cNvPr id="0" name=""/><p:cNvSpPr/><p:nvPr><p:ph type="title"/></p:nvPr></p:nvSpPr><p:spPr/>'
    f"<p:txBody><a:bodyPr/><a:p><a:r><a:t>{NEW_SLIDE}</a:t></a:r></a:p></p:txBody></p:sp>"
).encode()
_ODP_SLIDE = (
    f'<draw:frame presentation:class="title"><draw:text-box><text:p>{NEW_SLIDE}</text:p></draw:text-box></draw:frame>'
).encode()


def part(name: str, xml: bytes, parts: Mapping[str, bytes]) -> bytes:
    if re.fullmatch(r"word/(document\d*|footnotes|endnotes)\.xml|xl/sharedStrings\.xml", name):
        return _ooxml(xml, _styles(_WORD_STYLE, _OOXML_STYLES, parts.get("word/styles.xml", b"")))
    if re.fullmatch(r"ppt/slides/[^/]*\.xml", name):
        return re.sub(rb"</p:grpSpPr>|<p:grpSpPr/>", lambda end: end[0] + _PPTX_SLIDE, _ooxml(xml, {}), count=1)
    if name == "content.xml":
        return _odf(xml, _styles(_ODF_STYLE, _ODF_STYLES, parts.get("styles.xml", b"") + xml))
    if name.endswith(("html", ".htm")):
        return _HTML_SCRIPT.sub(lambda m: m[1] + _marked(m[3], RAISED if m[2] == b"p" else LOWERED), xml)
    return xml


def rtf(data: bytes) -> bytes:
    """Styles in RTF last until they are switched off or their group closes."""
    outer: list[str] = []
    current = ""

    def mark(token: re.Match[bytes]) -> bytes:
        nonlocal current
        before = current
        if token[0] == b"{":
            outer.append(current)
        elif token[0] == b"}":
            current = outer.pop() if outer else ""
            # The mark goes inside the group, which may be one that is never shown.
            return (_rtf_character(current or END) if current != before else b"") + b"}"
        elif token[1] in _RTF_STYLES and not token[2]:
            current = _RTF_STYLES[token[1]]
        elif token[1] in (b"par", b"cell"):
            return token[0] + (_rtf_character(current) if current else b"")
        elif token[1] and (token[1] == b"plain" or (token[1] == b"v") == (current == HIDDEN)):
            current = ""
        return token[0] + (_rtf_character(current or END) if current != before else b"")

    marked = _RTF_TOKEN.sub(mark, data)
    if outer and not data.rstrip(b"\0 \r\n").endswith(b"}"):
        raise Unreadable("The rtf file is cut short: its end is missing", "Fetch it again, or try another copy.")
    return marked


def _rtf_character(character: str) -> bytes:
    return b"{\\uc0\\u%d }" % (ord(character) - 0x10000)


def _styles(
    definition: re.Pattern[bytes], signs: tuple[tuple[str, re.Pattern[bytes]], ...], xml: bytes
) -> dict[bytes, str]:
    """The mark for each named style that needs one."""
    return {name: mark for name, body in definition.findall(xml) for mark, sign in reversed(signs) if sign.search(body)}


def _ooxml(xml: bytes, styles: Mapping[bytes, str]) -> bytes:
    def mark_run(run: re.Match[bytes]) -> bytes:
        named = _RUN_STYLE.search(run[0])
        inherited = styles.get(named[1]) if named and b"<w:vanish" not in run[0] else None
        mark = next((mark for mark, sign in _OOXML_STYLES if sign.search(run[0])), inherited)
        return _RUN_TEXT.sub(lambda text: text[1] + _marked(text[2], mark), run[0]) if mark else run[0]

    return _RUN.sub(mark_run, xml) if re.search(rb"vertAlign|baseline=|<w:vanish|<w:rStyle", xml) else xml


def _odf(xml: bytes, styles: Mapping[bytes, str]) -> bytes:
    if styles:
        xml = _ODF_SPAN.sub(lambda m: m[1] + _marked(m[3], styles[m[2]]) if m[2] in styles else m[0], xml)
    xml = _ODS_HIDDEN_ROW.sub(b"", xml)
    for name in _ODS_HIDDEN_STYLE.findall(xml):
        xml = re.sub(rb'(?s)<table:table [^>]*style-name="%b".*?</table:table>' % re.escape(name), b"", xml)
    xml = xml.replace(b">&lt;number&gt;</text:page-number>", b"></text:page-number>")
    return re.sub(rb"<draw:page [^>]*(?<!/)>", lambda page: page[0] + _ODP_SLIDE, xml)


def _marked(text: bytes, mark: str) -> bytes:
    return b"&#%d;%b&#%d;" % (ord(mark), text, ord(END))
