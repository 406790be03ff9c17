"""Rewrite a PowerPoint file so that anydoc keeps its slides apart, and its superscripts and comments."""

from lxml import etree
from lxml.etree import _Element as Element

from quoth.conversion.office import marks, trees
from quoth.conversion.office.package import Package
from quoth.errors import Unreadable

_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"


def prepare(package: Package, main: str) -> marks.Extras:
    authors = {
        author.get("id"): author.get("name")
        for name in package.related(main, "commentAuthors", "authors")
        for author in package.tree(name)
    }
    if not (names := package.related(main, "slide")):
        raise Unreadable("The presentation has no slides", "Try another source.")
    for name in names:
        slide = package.tree(name)
        for root in (slide, *map(package.tree, package.related(name, "notesSlide"))):
            _mark_scripts(root)
        if (shapes := slide.find("{*}cSld/{*}spTree")) is None:
            continue
        shapes.insert(0, _shape(shapes, marks.NEW_SLIDE, is_title=True))
        if slide.get("show") in ("0", "false"):
            shapes.append(_shape(shapes, "[This slide is left out of the slide show.]"))
        for comment in (each for part in package.related(name, "comments") for each in package.tree(part)):
            text = comment.findtext("{*}text") or " ".join(trees.paragraphs(comment))
            shapes.append(_shape(shapes, marks.comment(authors.get(comment.get("authorId")), text)))
    return marks.Extras()


def _mark_scripts(root: Element) -> None:
    for properties in root.iterfind(".//{*}r/{*}rPr[@baseline]"):
        shift, text = properties.get("baseline", ""), properties.find("../{*}t")
        if text is not None and shift.strip("0%"):
            marks.mark(text, marks.LOWERED if shift.startswith("-") else marks.RAISED)


def _shape(shapes: Element, text: str, *, is_title: bool = False) -> Element:
    p = trees.namespace_of(shapes)
    shape = etree.Element(f"{p}sp")
    properties = etree.SubElement(etree.SubElement(shape, f"{p}nvSpPr"), f"{p}nvPr")
    if is_title:
        etree.SubElement(properties, f"{p}ph", type="title")
    inner = etree.SubElement(shape, f"{p}txBody")
    for tag in ("p", "r", "t"):
        inner = etree.SubElement(inner, _DRAWING + tag)
    inner.text = text
    return shape
