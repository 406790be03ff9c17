"""Gives an element the tag that its style or its class stands for: struck, raised, a block, preformatted, indented."""

import re
from itertools import islice

from turbohtml import Document, Element, Text

from quoth.conversion.html.classes import Classes

INDENTED = "indented"
"""The class that an element gets if its style indents it."""

_STYLED = ", ".join(
    (
        "[style*=line-through i], :is(span, a, small, font)[style*=vertical-align i], span[style*=display i]",
        "[style*=white-space i], :is(div, p)[style*=-left i]",
    )
)
_UTILITIES = {
    "line-through text-decoration-line-through strikethrough strike-through a-text-strike": "line-through",
    "align-super superscript": "vertical-align:super",
    "align-sub subscript": "vertical-align:sub",
    "block d-block": "display:block",
    "whitespace-pre": "white-space:pre",
    "whitespace-pre-wrap whitespace-pre-line": "white-space:pre-wrap",
}
_STYLE_OF = {name: style for names, style in _UTILITIES.items() for name in names.split()}
_RAISED = re.compile(r"vertical-align:(su[pb])")
_BLOCK = re.compile(r"display:(?:block|flex|grid|list-item)")
_INDENT = re.compile(r"(?:margin|padding)-left:(?:(?:[2-9]|1[5-9]|[2-9]\d)\dpx|[1-9]\dp[xt]|[1-9][\d.]*(?:r?em|%|ex))")
_FORMER = r"(?i)(?<![a-z])(?:old|was|previous|former|original|compare|strik|cross|before|regular)"
_AMOUNT = r"\d+(?:[., ]\d{3})*(?:[.,]\d\d?)?"
# The price that replaces a former one stands within so many characters of it.
_PRICES_SIDE_BY_SIDE = 120


def apply_styles(tree: Document, classes: Classes) -> None:
    for element in classes.named(_STYLE_OF):
        styles = [_STYLE_OF.get(name, "") for name in (element.attr("class") or "").split()]
        if element.tag == "span" or any(style not in ("", "display:block") for style in styles):
            element.attrs["style"] = ";".join([*styles, element.attr("style") or ""])
    for element in tree.select(_STYLED):
        if len(element) and not element.closest("pre"):
            _restyle(element, "".join((element.attr("style") or "").lower().split()))
    for element in classes.named(
        name for name in classes.names if ("rice" in name or name == "was") and re.search(_FORMER, name)
    ):
        if _is_former_price(element):
            element.wrap_children(Element("s"))


def _restyle(element: Element, style: str) -> None:
    if "white-space:pre" in style and "\n" in element.text.strip():
        _keep_lines(element, style)
    if "line-through" in style:
        element.wrap_children(Element("s"))
    if raised := _RAISED.search(style):
        element.wrap_children(Element(raised[1]))
    if element.tag == "span" and _BLOCK.search(style):
        element.tag = "div"
    if _INDENT.search(style):
        element.add_class(INDENTED)


def _keep_lines(element: Element, style: str) -> None:
    if element.select_one("p, pre, ul, ol, table, h1, h2, h3"):
        return
    if element.tag in ("code", "tt") or "mono" in style or re.search("white-space:pre(?!-)", style):
        element.tag = "pre"
        return
    for text in [node for node in element.descendants if isinstance(node, Text) and "\n" in node.data]:
        text.replace_with(*[node for line in text.data.split("\n") for node in (Element("br"), Text(line))][1:])


def _is_former_price(element: Element) -> bool:
    """Its class says so, but shops leave that class on a price that still holds. So a lower one must stand by it."""
    own = _amounts(element.text)
    around = element.parent
    while len(own) == 1 and isinstance(around, Element):
        text = " ".join(islice(around.stripped_strings, _PRICES_SIDE_BY_SIDE))
        if len(text) > _PRICES_SIDE_BY_SIDE:
            break
        if any(own[0] / 10 < amount < own[0] for amount in _amounts(text)):
            return True
        around = around.parent
    return False


def _amounts(text: str) -> list[float]:
    """In hundredths."""
    found = re.findall(_AMOUNT, re.sub(r"\d+ ?%", "", text[: 4 * _PRICES_SIDE_BY_SIDE]))
    return [float(re.sub(r"\D", "", amount)) * (1 if amount[-3:-2] in (".", ",") else 100) for amount in found]
