"""Puts text in the place of what is seen and is no text: icons, drawings, frames, players and form fields."""

import re

from turbohtml import Document, Element, Text

from quoth.conversion.html.classes import Classes
from quoth.document import one_line

# A longer list of options stands apart, where it can be dropped without the line around it.
MAX_INLINE_OPTIONS = 8
MAX_EMBED_TITLE = 100

_EMBEDS = {
    "iframe": "Embedded page",
    "frame": "Frame",
    "embed": "Embedded file",
    "object": "Embedded file",
    "video": "Video",
    "audio": "Audio",
}
# These show a state if they are ticked or cannot be changed. Others only ask for one.
_SHOWN_BOX = ":is(li, p) [type=checkbox i][disabled]:not([name]), td :is([type=checkbox i], [type=radio i])"
_TEXT_FIELDS = ("text", "url", "email", "tel", "number", "date", "time", "datetime-local", "month", "week")
_ICON_IN_CELL = "td :is(svg, i, span:empty, [class*=material-], img:not([alt]), img[alt=''])"
_TICK = r"(?i)(?<![a-z])(?:check(?:mark)?|tick|yes|done)(?![a-z])"
_CROSS = r"(?i)(?<![a-z])(?:times|x-?mark|cross|close|cancel|(?<=-)x(?=[\"' .-]))(?![a-z])"
_ICON_NAME = r"""(?:class|src|href|data-icon|name)="[^"]*"|>[a-z_]+<"""
_CROSS_CLASSES = ("fa-times", "fa-xmark", "fa-times-circle", "fa-circle-xmark", "bi-x", "lucide-x", "icon-cross")


def describe_media(tree: Document, classes: Classes) -> None:
    _name_icons(tree, classes)
    drawings = (text.closest("svg") for text in tree.select("svg :is(text, foreignObject)"))
    for drawing in filter(None, dict.fromkeys(drawings)):
        drawing.remove("title, desc, style, script, defs")
        _replace(drawing, "span", Text(f" {' '.join(drawing.stripped_strings)} "))
    for element in list(tree.iter_elements((*_EMBEDS, "select", "textarea", "input", "progress", "meter"))):
        if element.tag == "input":
            _show_input(element)
        elif element.tag in ("progress", "meter"):
            _show_gauge(element)
        elif element.tag == "select":
            options = [text for option in element.iter_elements("option") if (text := option.text.strip())]
            label = Element("label", children=[Text(" / ".join(options))])
            _replace(element, "span" if len(options) <= MAX_INLINE_OPTIONS else "div", label)
        elif element.tag == "textarea":
            _replace(element, "pre", Text(element.text))
        else:
            _show_embed(element)


def _replace(element: Element, tag: str, content: Element | Text) -> None:
    """The stand-in is hidden if the element was."""
    kept = {name: value for name in ("id", "class", "style", "hidden") if (value := element.attr(name)) is not None}
    stand_in = Element(tag, children=[content])
    for name, value in kept.items():
        stand_in.attrs[name] = value
    stand_in.add_class(f"role-{element.tag}")
    element.replace_with(stand_in)


def _show_input(field: Element) -> None:
    is_fixed = field.attr("disabled") is not None or field.attr("readonly") is not None
    is_text = (field.attr("type") or "text").lower() in _TEXT_FIELDS
    if (is_fixed or field.checked) and field.matches(_SHOWN_BOX):
        field.insert_before(Text("[x] " if field.checked else "[ ] "))
    elif is_text and (value := field.attr("value")) and (is_fixed or field.closest("td")):
        _replace(field, "span", Element("label", children=[Text(value)]))


def _show_gauge(gauge: Element) -> None:
    """Text inside it is what the author wrote for those who cannot see the bar, and stays.

    Outside a table, a bar at 0 is mostly one that a script moves as the page is scrolled.
    """
    if not gauge.text.strip() and (value := gauge.attr("value")) and (value != "0" or gauge.closest("td")):
        _replace(gauge, "span", Text(f" {value} of {gauge.attr('max') or 1} "))


def _show_embed(element: Element) -> None:
    source = element.select_one("source[src]") or element
    address = element.attr("data-src") or element.attr("src") or element.attr("data") or source.attr("src") or ""
    is_tracker = element.attr("width") in ("0", "1") or element.attr("height") in ("0", "1")
    if address and not is_tracker and not address.startswith(("about:", "javascript:", "data:", "blob:", "#")):
        title = one_line(element.attr("title") or element.attr("name") or "", MAX_EMBED_TITLE)
        link = Element("a", children=[Text(f"{_EMBEDS[element.tag]}: {title}" if title else _EMBEDS[element.tag])])
        link.attrs["href"] = address
        _replace(element, "div", link)


def _name_icons(tree: Document, classes: Classes) -> None:
    """In a comparison, an icon is the value: without it, every plan looks alike."""
    for picture in tree.select("[role=img][aria-label]:is(svg, span, i, div):not(a *, button *)"):
        if picture.tag == "svg" or not picture.text.strip():
            image = Element("img")
            image.attrs["alt"] = picture.attr("aria-label") or ""
            _replace(picture, "span", image)
    cells = (icon.closest("td") for icon in tree.select(_ICON_IN_CELL)) if tree.select_one("td") else ()
    for cell in filter(None, dict.fromkeys(cells)):
        if (name := _icon_name(cell)) is not None:
            cell.set_text(name)
    if names := [f".{name}" for name in _CROSS_CLASSES if name in classes.names]:
        for icon in tree.select(f"li :is({', '.join(names)}):not(a *, button *)"):
            icon.insert_before(Text("✗ "))


def _icon_name(cell: Element) -> str | None:
    """What a cell says that has an icon and nothing else."""
    titles = [title.text for title in cell.iter_elements("title")]
    if ligature := cell.select_one("[class*=material-]"):  # A font draws the icon for its name.
        ligature.set_text(
            "✗" if re.search(_CROSS, ligature.text) else "✓" if re.search(_TICK, ligature.text) else ligature.text
        )
        return ligature.text if ligature.text == cell.text.strip() and len(ligature.text) == 1 else None
    if cell.text.strip() != "".join(titles).strip() or cell.select_one("a, button, td, img[alt]:not([alt=''])"):
        return None
    if labelled := cell.select_one("[aria-label], [title]"):
        return labelled.attr("aria-label") or labelled.attr("title")
    if titles:
        return " ".join(titles)
    names = " ".join(re.findall(_ICON_NAME, cell.inner_html))
    return "✗" if re.search(_CROSS, names) else "✓" if re.search(_TICK, names) else None
