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
    marked_styles: dict[str, str] = {}
    for style in (*styles.iter(f"{STYLE}style"), *root.iter(f"{STYLE}style")):
        add_mark(style, marked_styles)
    edit_text(root, marked_styles)
    for number in list(root.iter(f"{TEXT}page-number")):
        if number.text == "<number>":
            trees.replace(number)
    for page in root.iter(f"{DRAW}page"):
        frame = etree.Element(f"{DRAW}frame", {f"{PRESENTATION}class": "title"})
        etree.SubElement(etree.SubElement(frame, f"{DRAW}text-box"), f"{TEXT}p").text = marks.NEW_SLIDE
        page.insert(0, frame)
    margins = (part for page in styles.iter(f"{STYLE}master-page") for part in page if str(part.tag).startswith(STYLE))
    return marks.Extras(list(dict.fromkeys(line for part in margins for line in lines_of(part))))


def add_mark(style: Element, marked_styles: dict[str, str]) -> None:
    """Under the style's name, if it or the style that it is based on needs one."""
    properties = style.find(f"{STYLE}text-properties")
    display, position = (
        None if properties is None else properties.get(name) for name in (f"{TEXT}display", f"{STYLE}text-position")
    )
    shift = (position or "0").partition(" ")[0]
    mark = None
    if display == "none":
        mark = marks.HIDDEN
    elif shift.strip("0%."):
        mark = marks.LOWERED if shift.startswith(("sub", "-")) else marks.RAISED
    elif not (display or position):
        mark = marked_styles.get(style.get(f"{STYLE}parent-style-name", ""))
    if mark:
        marked_styles[style.get(f"{STYLE}name", "")] = mark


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
    for span in root.iter(f"{TEXT}span", f"{TEXT}p", f"{TEXT}h") if marked_styles else ():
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
