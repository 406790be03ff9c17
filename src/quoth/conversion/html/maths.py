"""Formulas as TeX, once each, from whichever copy the page holds."""

import re

from turbohtml import Document, Element, Text

from quoth.document import visible

TAG = "quoth-tex"

_WRAPPERS = ".katex-display, .katex, .mwe-math-element, mjx-container"
_TAGS = "math, mjx-container, script[type^='math/tex']"
_FORMULAS = f"{_WRAPPERS}, {_TAGS}, .math, .arithmatex, img.latex"
_CLASSES = re.findall(r"\.([\w-]+)", _FORMULAS)
_RENDERED_COPIES = ".MathJax, .MathJax_Preview, .MathJax_Display, .MathJax_SVG, .MathJax_CHTML, .MJX_Assistive_MathML"
_DELIMITED = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$|(\\begin.*)", re.DOTALL)
_STYLED = re.compile(r"\{\\(?:display|text)style (.*)\}")
_LAYOUTS = {
    "msup": "{0}^{1}",
    "msub": "{0}_{1}",
    "msubsup": "{0}_{1}^{2}",
    "mover": "{0}^{1}",
    "munder": "{0}_{1}",
    "munderover": "{0}_{1}^{2}",
    "mfrac": "\\frac{{{a}}}{{{b}}}",
    "mroot": "\\sqrt[{b}]{{{a}}}",
    "msqrt": "\\sqrt{{{all}}}",
    "mfenced": "({all})",
    "annotation": "",
    "annotation-xml": "",
    "mphantom": "",
}
# Deeper MathML is given as its bare text, which keeps the recursion short.
_MAX_DEPTH = 40


def mark_formulas(tree: Document, classes: set[str]) -> None:
    """Replaces each formula with a `TAG` element that holds its Markdown. `classes` are all that the page uses."""
    if classes.isdisjoint(_CLASSES) and not tree.select_one(_TAGS):
        return
    inner: set[Element] = set()
    has_scripts = False
    for element in tree.select(_FORMULAS):
        if element in inner or not (tex := " ".join(visible(_tex(element)).split())):
            continue
        inner.update(element.select(_FORMULAS))
        has_scripts = has_scripts or element.tag == "script"
        styled = _STYLED.fullmatch(tex)
        tex = (styled[1].strip() if styled else tex).replace("](", "] (")
        dollars = "$$" if _stands_alone(element) else "$"
        formula = Element(TAG, children=[Text(f"{dollars}{tex}{dollars}")])
        for name in ("hidden", "id"):
            if (value := element.attr(name)) is not None:
                formula.attrs[name] = value
        element.replace_with(formula)
    if has_scripts:
        tree.remove(_RENDERED_COPIES)


def _tex(element: Element) -> str:
    if element.tag == "script":
        return element.text
    if element.tag == "img":
        return element.attr("alt") or ""
    if annotation := element.select_one("annotation[encoding='application/x-tex']"):
        return annotation.text
    if math := element if element.tag == "math" else element.select_one("math"):
        return math.attr("alttext") or _from_mathml(math, 0)
    if element.matches(_WRAPPERS):
        image = element.select_one("img")
        return (image.attr("alt") if image else element.attr("aria-label")) or ""
    delimited = _DELIMITED.fullmatch(element.text.strip())
    return delimited[delimited.lastindex or 0] if delimited else ""


def _stands_alone(element: Element) -> bool:
    return element.matches(
        ".katex-display, [display=block], [display=true], [type*='mode=display'], div, :has(math[display=block])"
    )


def _from_mathml(element: Element, depth: int) -> str:
    children = [child for child in element.children if isinstance(child, Element)]
    if (not children or depth > _MAX_DEPTH) and element.tag not in _LAYOUTS:
        return element.text.strip()
    parts = [_from_mathml(child, depth + 1) if depth <= _MAX_DEPTH else child.text for child in children]
    if element.tag == "mtable":
        return "\\begin{matrix}" + " \\\\ ".join(parts) + "\\end{matrix}"
    if element.tag == "mtr":
        return " & ".join(parts)
    a, b, c = (*parts, "", "", "")[:3]
    grouped = (part if len(part) == 1 else f"{{{part}}}" for part in (a, b, c))
    return _LAYOUTS.get(element.tag, "{all}").format(*grouped, a=a, b=b, all="".join(parts))
