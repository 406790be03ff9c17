"""Reading an Office file's XML in any namespace, and editing it so that the text around an edit stays."""

from lxml.etree import _Element as Element

ON = ("on", "1", "true")


def name_of(element: Element) -> str:
    """Without its namespace."""
    return str(element.tag).rpartition("}")[2]


def namespace_of(element: Element) -> str:
    """In braces, to put before a name. Strict and transitional Office files differ in it."""
    return str(element.tag).removesuffix(name_of(element))


def attribute(element: Element, name: str) -> str | None:
    """In whichever namespace."""
    return next((str(value) for key, value in element.items() if str(key).rpartition("}")[2] == name), None)


def value_of(element: Element | None, path: str) -> str | None:
    """The `val` of the element at `path`, which is "on" if it has none."""
    found = None if element is None else element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    if found is None:
        return None
    return "on" if (value := attribute(found, "val")) is None else value


def integer(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0


def replace(element: Element, text: str = "", children: list[Element] | None = None) -> None:
    """Put `text` and then `children` where `element` was."""
    parent, before = element.getparent(), element.getprevious()
    if parent is None:
        return
    tail, element.tail = element.tail or "", None
    for child in children or ():
        element.addprevious(child)
    if children:
        children[-1].tail, tail = (children[-1].tail or "") + tail, ""
    if before is None:
        parent.text = (parent.text or "") + text + tail or None
    else:
        before.tail = (before.tail or "") + text + tail or None
    parent.remove(element)


def paragraphs(root: Element) -> list[str]:
    """The text of each paragraph in Word or DrawingML, for places where formatting does not matter."""
    lines = []
    for paragraph in root.iter("{*}p"):
        if paragraph.find(".//{*}p") is None:
            pieces = paragraph.iter("{*}t", "{*}tab", "{*}ptab", "{*}br")
            lines.append(
                " ".join("".join(piece.text or "" if name_of(piece) == "t" else " " for piece in pieces).split())
            )
    return list(filter(None, lines))
