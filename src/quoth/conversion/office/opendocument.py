"""Rewrite OpenDocument text and slides so that anydoc keeps what they show, and only that."""

from lxml import etree
from lxml.etree import _Element as Element

from quoth.conversion.office import marks, trees
from quoth.conversion.office.package import Package

OFFICE, TEXT, STYLE, TABLE, DRAW, PRESENTATION = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "text", "style", "table", "drawing", "presentation")
)


def prepare(package: Package) -> marks.Extras:
    root, styles = package.tree("content.xml"), package.tree("styles.xml")
    for hidden in [*root.iterfind(f".//{TEXT}section[@{TEXT}display='none']"), *root.iter(f"{TEXT}hidden-paragraph")]:
        trees.replace(hidden)
    edit_text(
        root,
        {
            name: mark
            for tree in (styles, root)
            for style in tree.iter(f"{STYLE}style")
            for name, mark in mark_of(style)
        },
    )
    for number in list(root.iter(f"{TEXT}page-number")):
        if number.text == "<number>":
            trees.replace(number)
    for page in root.iter(f"{DRAW}page"):
        frame = etree.Element(f"{DRAW}frame", {f"{PRESENTATION}class": "title"})
        etree.SubElement(etree.SubElement(frame, f"{DRAW}text-box"), f"{TEXT}p").text = marks.NEW_SLIDE
        page.insert(0, frame)
    margins = (part for page in styles.iter(f"{STYLE}master-page") for part in page if str(part.tag).startswith(STYLE))
    return marks.Extras(list(dict.fromkeys(line for part in margins for line in lines_of(part))))


def mark_of(style: Element) -> list[tuple[str, str]]:
    """A style's name with its mark, if it needs one."""
    properties, name = style.find(f"{STYLE}text-properties"), style.get(f"{STYLE}name", "")
    if properties is None:
        return []
    if properties.get(f"{TEXT}display") == "none":
        return [(name, marks.HIDDEN)]
    position = properties.get(f"{STYLE}text-position", "0").partition(" ")[0]
    return (
        [(name, marks.LOWERED if position.startswith(("sub", "-")) else marks.RAISED)] if position.strip("0%.") else []
    )


def edit_text(root: Element, marked_styles: dict[str, str]) -> None:
    for ruby in list(root.iter(f"{TEXT}ruby")):
        base, reading = ("".join(map(_text, ruby.iter(TEXT + side))) for side in ("ruby-base", "ruby-text"))
        trees.replace(ruby, f"{base}({reading})" if reading else base)
    for note in list(root.iter("{*}annotation")):
        if note.tag == f"{OFFICE}annotation" or note.find(f"{TEXT}p") is not None:
            text = marks.comment(note.findtext("{*}creator"), " ".join(lines_of(note)))
            if next(note.iterancestors(f"{TEXT}p", f"{TEXT}h"), None) is not None:
                trees.replace(note, text)
            elif (parent := note.getparent()) is not None:
                parent.remove(note)
                in_slide = parent.tag == f"{DRAW}page"
                box = (
                    etree.SubElement(etree.SubElement(parent, f"{DRAW}frame"), f"{DRAW}text-box")
                    if in_slide
                    else parent
                )
                etree.SubElement(box, f"{TEXT}p").text = text
    for span in root.iter(f"{TEXT}span", f"{TEXT}p") if marked_styles else ():
        if opening := marked_styles.get(span.get(f"{TEXT}style-name", "")):
            marks.mark(span, opening)
    for shape in root.iterfind(f".//{TEXT}p/{DRAW}*/{TEXT}p"):  # anydoc would join it to the word before.
        shape.text = f" {shape.text or ''}"


def lines_of(root: Element) -> list[str]:
    return list(filter(None, (_text(line).strip() for line in root.iter(f"{TEXT}p", f"{TEXT}h"))))


def _text(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        is_space = child.tag in (f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break")
        pieces += [" " if is_space else "" if child.tag == f"{TEXT}p" else _text(child), child.tail or ""]
    return "".join(pieces)
