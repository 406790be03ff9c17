"""Formulas as TeX, once each, from whichever copy the page holds."""

import re
from itertools import cycle
from urllib.parse import unquote

from turbohtml import Document, Element, Text

from quoth.document import visible

TAG = "quoth-tex"

_WRAPPERS = ".katex-display, .katex, .mwe-math-element, mjx-container"
_IMAGES = "img:is([src*=latex], [src*=mathtex], [src*='cht=tx'], [src*='equation?tex='], [alt*='\\\\'])"
_TAGS = f"math, mjx-container, script[type^='math/tex'], {_IMAGES}"
_FORMULAS = f"{_WRAPPERS}, {_TAGS}, .math, .arithmatex, [data-math]:has(.katex), img.latex, img.tex"
_CLASSES = re.findall(r"\.([\w-]+)", _FORMULAS)
_COMMAND = re.compile(r"\\[a-z]{2,}[{_^ ]")
_TEX_IN_ADDRESS = r"[?&](?:latex|chl|tex|math)=([^&]+)|(?:latex|mathtex)[^?]*\?([^&]*[\\%^_][^&]*)"
_ACCENTS = {
    "¯": "bar",
    "‾": "bar",
    "ˉ": "bar",
    "―": "bar",
    "_": "bar",
    "^": "hat",
    "ˆ": "hat",
    "~": "tilde",
    "˜": "tilde",
}
_ACCENTS |= {"→": "vec", "\u20d7": "vec", "˙": "dot", ".": "dot", "¨": "ddot"}
_ENCLOSURES = {"top": "overline", "bottom": "underline", "radical": "sqrt", "box": "boxed", "roundedbox": "boxed"}
_INVISIBLE_OPERATORS = str.maketrans("\u2061\u2062\u2063", "  ,")
_RENDERED_COPIES = ".MathJax, .MathJax_Preview, .MathJax_Display, .MathJax_SVG, .MathJax_CHTML, .MJX_Assistive_MathML"
_DELIMITED = r"(?s)\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$|(\\begin.*)"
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
    "mspace": " ",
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
        found = re.search(_TEX_IN_ADDRESS, element.attr("src") or "")
        is_named = element.matches(".latex, .tex, .math") or _COMMAND.search(element.attr("alt") or "")
        return ((element.attr("alt") or "").strip("$") if is_named else None) or (
            unquote(found[1] or found[2]) if found else ""
        )
    if source := element.attr("data-math") or element.attr("data-latex"):
        return source
    if annotation := element.select_one("annotation[encoding='application/x-tex']"):
        return annotation.text
    if math := element if element.tag == "math" else element.select_one("math"):
        return math.attr("alttext") or _from_mathml(math, 0)
    if element.matches(_WRAPPERS):
        image = element.select_one("img")
        return (image.attr("alt") if image else element.attr("aria-label")) or _from_boxes(element)
    delimited = re.fullmatch(_DELIMITED, element.text.strip())
    return delimited[delimited.lastindex or 0] if delimited else ""


def _from_boxes(rendered: Element) -> str:
    """KaTeX's own drawing, where it is the only copy. It writes what stands lower first."""
    for fraction in reversed(rendered.select(".mfrac")):
        parts = [text for part in fraction.select(".vlist > span") if (text := visible(part.text).strip())]
        if len(parts) == 2:
            fraction.set_text(f"\\frac{{{parts[1]}}}{{{parts[0]}}}")
    for scripts in reversed(rendered.select(".msupsub")):
        parts = [text for part in scripts.select(".vlist > span") or [scripts] if (text := visible(part.text).strip())]
        signs = "_^" if scripts.select_one(".vlist-t2") else "^"
        scripts.set_text("".join(f"{sign}{{{part}}}" for sign, part in zip(signs, parts, strict=False)))
    for root in rendered.select(".sqrt"):
        root.set_text(f"\\sqrt{{{root.text}}}")
    return rendered.text


def _stands_alone(element: Element) -> bool:
    return element.matches(
        ".katex-display, [display=block], [display=true], [type*='mode=display'], div, :has(math[display=block])"
    )


def _from_mathml(element: Element, depth: int) -> str:
    children = [child for child in element.children if isinstance(child, Element)]
    if (not children or depth > _MAX_DEPTH) and element.tag not in _LAYOUTS:
        text = element.text.translate(_INVISIBLE_OPERATORS).strip() or (element.text[:1] and " ")
        is_word = element.tag == "mtext" or (len(text) > 1 and text.isalpha())
        return f" {text} " if is_word else text
    parts = [_from_mathml(child, depth + 1) if depth <= _MAX_DEPTH else child.text for child in children]
    if element.tag == "mtable":
        return "\\begin{matrix}" + " \\\\ ".join(parts) + "\\end{matrix}"
    if element.tag == "mtr":
        return " & ".join(parts)
    a, b, c = (part.strip() for part in (*parts, "", "", "")[:3])
    if element.tag == "mfenced":
        separator = (element.attr("separators", ",") or "")[:1]
        return f"{element.attr('open', '(')}{separator.join(parts)}{element.attr('close', ')')}"
    if element.tag == "mfrac" and re.fullmatch(r"0[.0]*\D*", element.attr("linethickness") or ""):
        return f"{{{a} \\atop {b}}}"
    if element.tag == "mover" and b in _ACCENTS:
        return f"\\{_ACCENTS[b]}{{{a}}}"
    if element.tag == "menclose":
        notation = element.attr("notation") or ""
        return f"\\{'cancel' if 'strike' in notation else _ENCLOSURES.get(notation, 'overline')}{{{''.join(parts)}}}"
    if element.tag == "mmultiscripts":
        tags = [child.tag for child in children]
        middle = tags.index("mprescripts") if "mprescripts" in tags else len(tags)
        return f"{_scripts(parts[middle + 1 :], '{}')}{a}{_scripts(parts[1:middle], '')}"
    grouped = (part if len(part) == 1 else f"{{{part}}}" for part in (a, b, c))
    return _LAYOUTS.get(element.tag, "{all}").format(*grouped, a=a, b=b, all="".join(parts))


def _scripts(parts: list[str], base: str) -> str:
    scripts = "".join(f"{sign}{{{part}}}" for sign, part in zip(cycle("_^"), parts) if part.strip())
    return scripts and base + scripts
