"""Removes what no reader can see, and keeps what one click would show."""

import re
from itertools import islice

from turbohtml import Document, Element, Node, Text

from quoth.conversion.html.classes import Classes
from quoth.conversion.html.sheet import Sheet

CLOSED = "role-closed"
"""The class that an element gets if it is not on the screen now, but a click would show it."""

_NEVER_TEXT = (
    *("head", "script", "style", "template", "svg", "iframe", "canvas", "video", "audio", "noembed", "title"),
    *("select", "datalist", "textarea", "input", "link", "meta", "source", "rp", "map"),
)
_SUSPECTS = "[hidden], [style], dialog:not([open])"
_HIDING_CLASSES = (
    "hidden",
    "hide",
    "d-none",
    "is-hidden",
    "u-hidden",
    "tw-hidden",
    "ng-hide",
    "display-none",
    "invisible",
)
_PHONE_CLASSES = (
    *("sm:hidden", "md:hidden", "lg:hidden", "xl:hidden", "d-sm-none", "d-md-none", "d-lg-none", "d-xl-none"),
    *("hidden-lg", "visible-xs", "visible-xs-block"),
)
# Such as `md:block`, `d-lg-flex` and `group-hover:visible`.
_SHOWN_SOMETIMES = re.compile(
    r"(?<!print)(?::!?(?:tw-)?|\bd-(?:sm|md|lg|xl|xxl)-)(?:block|flex|grid|inline|table|contents|visible|list-item)"
)
_FOR_SCREEN_READERS = ".sr-only, .visually-hidden, .visuallyhidden, .screen-reader-text, .a-offscreen"
_ICON = re.compile(r"icon|symbol|glyph", re.IGNORECASE)
NOTE_CLASS = re.compile(
    r"(?:foot|side|margin)[-_]?note|note[-_]?pop|(?:tooltip|popover)[-_]*(?:text|content|inner|body)", re.IGNORECASE
)
_FADES_IN = r"(?i)animat|invisible|reveal|fade|wow|lazy|slide|cloak|load"
_MORE = re.compile(r"more|full|expand|rest", re.IGNORECASE)
# The label of an icon, or a price. Longer text that is for screen readers alone is hidden text.
_MAX_SPOKEN = 100
_ELEMENTS_OF_TWO_COPIES = 24
_NOT_DISPLAYED = re.compile(r"(?:^|;)(?:display:none|visibility:(?:hidden|collapse)|content-visibility:hidden)")
_OUT_OF_SIGHT = re.compile(
    r"(?:^|;)(?:(?:left|top|right|text-indent|margin-left|margin-top):-\d{4}|clip:rect\([01](?:px)?,?[01]"
    r"|clip-path:inset\((?:50|100)%|transform:scale\(0\))"
)
_TRANSPARENT = re.compile(r"(?:^|;)opacity:0(?:\.0+)?(?:[;!]|$)")
_ANIMATED = re.compile(r"transform|transition|animation|will-change")
_NO_ROOM = re.compile(r"(?:^|;)(?:max-)?(?:height|width):[01](?:px)?(?:[;!]|$)")
_NO_LETTERS = re.compile(r"(?:^|;)(?:font-size:(?:0(?:\.0+)?[a-z%]{0,3}|1px)|color:transparent)(?:[;!]|$)")
_MAY_HIDE = re.compile(r"none|hidden|collapse|:\s*(?:0|1px|-\d{4})|clip|scale|transparent")
_PANEL = re.compile(
    r"accordion|collaps|(?<![a-z])tabs?[-_]{0,2}(?:pane|content|item|body|block)|tabbed|faq|spoiler|expander"
    r"|toggle[-_]?content|carousel[-_]{0,2}(?:cell|item|slide)|(?:slick|swiper)-slide|slider",
    re.IGNORECASE,
)
_STREAMED = re.compile(r"\w*S:[0-9a-f]+")
# A hidden element with no main heading is taken for the page only if it is as large as one, and little else shows.
_ELEMENTS_OF_A_PAGE = 200
_TEXT_OF_A_PAGE = 2000
_TEXT_OF_AN_EMPTY_MAIN = 100
# Scripts fade whole sections in. Text that is meant to stay unseen has little markup.
_ELEMENTS_OF_A_SECTION = 40
# Measuring an element reads all its text, so only the first few are.
_MAX_VEILS = 8
_BUTTON = "button, :has(> button), .cursor-pointer, [class*=more], [class*=toggle], [class*=title]"
_WORDS_OF_AN_ANSWER = 12
_TRIGGERS = "[role=tab], [aria-controls][aria-expanded]"
_SWITCH = "summary, [aria-expanded=false]:not([aria-haspopup]), button[aria-controls]:not([aria-haspopup])"


def remove_unseen(tree: Document, classes: Classes, sheet: Sheet) -> None:
    for element in list(tree.iter_elements(_NEVER_TEXT)):
        element.extract()
    triggers = tree.select(_TRIGGERS)
    opened_by_click = {name for trigger in triggers for name in (trigger.attr("aria-controls") or "").split()}
    _hide_by_class(classes, sheet)
    hidden = []
    for element in filter(_is_hidden, tree.select(_SUSPECTS)):
        if _will_be_shown(element, opened_by_click):
            element.add_class(CLOSED)
        else:
            hidden.append(element)
    _remove_all_but_veil(tree, hidden)
    _remove_second_copies(tree)
    _label_tabs(tree, [trigger for trigger in triggers if trigger.attr("role") == "tab"])


def _hide_by_class(classes: Classes, sheet: Sheet) -> None:
    """The classes that style frameworks have for hiding, as they work on a wide screen."""
    names = [name for name in _HIDING_CLASSES + _PHONE_CLASSES if name in classes.names and not sheet.shows(name)]
    for element in classes.named(names):
        if _SHOWN_SOMETIMES.search(element.attr("class") or ""):
            continue
        if _is_beside_a_button(element) and not any(map(element.has_class, _PHONE_CLASSES)):
            element.add_class(CLOSED)
        else:
            element.attrs["hidden"] = ""


def _is_beside_a_button(element: Element) -> bool:
    """Scripts open an answer or the rest of a text by taking a class off, and seldom say so in attributes."""
    sides = (islice(element.previous_siblings, 2), islice(element.next_siblings, 2))
    beside = [node for side in sides for node in side if isinstance(node, Element) and len(node) < 8]
    is_switched = any(node.matches(_BUTTON) or node.text.rstrip().endswith("?") for node in beside)
    return is_switched and len(element.text.split()) >= _WORDS_OF_AN_ANSWER


def _is_hidden(element: Element) -> bool:
    style = element.attr("style")
    if style and _MAY_HIDE.search(style := style.lower()) and _style_hides("".join(style.split()), element):
        return True
    if element.attr("hidden") not in (None, "until-found"):
        return True
    return element.tag == "dialog" and element.attr("open") is None


def _remove_second_copies(tree: Document) -> None:
    """`aria-hidden` hides from screen readers, not from the eye. It often marks an icon, or one of two copies."""
    for element in tree.select("[aria-hidden=true i]"):
        text = "".join(element.stripped_strings)
        if not text:
            continue
        around = element.parent
        if len(text) > _MAX_SPOKEN or not isinstance(around, Element):
            element.add_class(CLOSED)
        elif _ICON.search(element.attr("class") or "") or (element.closest("a, button") and not _has_words(text)):
            element.extract()
        elif _has_elements(around, _ELEMENTS_OF_TWO_COPIES):
            continue
        elif (spoken := around.select_one(_FOR_SCREEN_READERS)) and spoken.parent == around:
            if spoken != element and spoken.text.strip():
                element.extract()
        elif len(text) > 3 and "".join(around.stripped_strings).count(text) > 1:
            element.extract()


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _style_hides(style: str, element: Element) -> bool:
    if found := _NOT_DISPLAYED.search(style):
        return "visibility" not in found[0] or not re.search(_FADES_IN, element.attr("class") or "")
    if _OUT_OF_SIGHT.search(style):
        return not (element.matches(_FOR_SCREEN_READERS) and len(element.text) < _MAX_SPOKEN)
    if "overflow:hidden" in style and _NO_ROOM.search(style):
        return "padding" not in style  # Padding gives the box its height, around a picture or a video.
    if _TRANSPARENT.search(style):
        fades_in = (
            _ANIMATED.search(style) or element.attr("data-w-id") or _has_elements(element, _ELEMENTS_OF_A_SECTION)
        )
        return not fades_in
    if _NO_LETTERS.search(style) and "background" not in style:
        return element.select_one("[class], [style]") is None  # Else its children may set their own.
    return False


def _will_be_shown(element: Element, opened_by_click: set[str]) -> bool:
    """Whether this is a closed tab or accordion, or a part of the page that its script reveals on loading."""
    name = element.attr("id") or ""
    if element.tag in ("html", "body") or element.attr("role") == "tabpanel" or _STREAMED.fullmatch(name):
        return True
    classes = element.attr("class") or ""
    if NOTE_CLASS.search(classes) or element.attr("role") in ("tooltip", "doc-footnote"):
        return len(element.text.split()) > 2
    if _MORE.search(classes) and _is_beside_more(element):
        return True
    if element.tag in ("span", "i", "img", "a", "button"):
        return False
    if element.select_one("a[href]") and element.closest("nav") and not any(map(element.has_class, _PHONE_CLASSES)):
        return True  # A menu that drops down.
    if element.attr("role") == "region" and element.attr("aria-labelledby"):
        return True
    return name in opened_by_click or bool(_PANEL.search(classes)) or _follows_its_switch(element)


def _is_beside_more(element: Element) -> bool:
    """Whether this is the rest of a text, with a "Read more" beside it."""
    around = element.parent.parent if element.parent else None
    near = islice(around.iter_elements(), _ELEMENTS_OF_A_SECTION) if around else ()
    switches = (other for other in near if other.tag in ("a", "button"))
    return any((switch.attr("href") or "#").startswith(("#", "javascript:")) for switch in switches)


def _follows_its_switch(element: Element) -> bool:
    """Whether the element before this one is, or directly holds, the button that opens it."""
    before = next((node for node in islice(element.previous_siblings, 3) if isinstance(node, Element)), None)
    if before is None or element.attr("role") or element.tag == "dialog":
        return False
    switches = (node for node in (before, *islice(before, 3)) if isinstance(node, Element))
    return any(switch.matches(_SWITCH) for switch in switches) and element.closest("nav, header, footer") is None


def _remove_all_but_veil(tree: Document, hidden: list[Element]) -> None:
    """A veil is a wrapper around the page itself, hidden against flicker until the page's script has run."""
    if not hidden:
        return
    titles = list(islice(tree.iter_elements("h1"), 9))
    landmarks = titles or list(islice(tree.iter_elements("main"), 1))
    around = set.intersection(*(set(landmark.ancestors) for landmark in landmarks)) if landmarks else set()
    # One around the main heading goes before a larger menu, unless it holds little more than that heading.
    veils = [element for element in hidden if element in around]
    if not veils or _size(veils[0]) < _TEXT_OF_A_PAGE:
        large = (element for element in hidden if element.tag == "main" or _has_elements(element, _ELEMENTS_OF_A_PAGE))
        largest = max([*veils[:1], *islice(large, _MAX_VEILS)], key=_size, default=None)
        veils = veils if largest is None or largest in around else [largest]
    for element in set(hidden).difference(veils):
        if element.tag in ("td", "th"):  # It keeps its place, or the cells after it would move under other headers.
            element.clear()
        else:
            element.extract()
    if veils and not _is_the_page(tree, veils[0], may_show_more=veils[0] in around or not landmarks):
        veils[0].extract()


def _is_the_page(tree: Document, veil: Element, *, may_show_more: bool) -> bool:
    size = _size(veil)
    if (main := veil.closest("main")) and main != veil and _size(main) - size < _TEXT_OF_AN_EMPTY_MAIN < size:
        return True
    shown = _size(tree) - size
    return size > shown and (may_show_more or shown <= _TEXT_OF_A_PAGE)


def _has_elements(element: Element, count: int) -> bool:
    return next(islice(element.iter_elements(), count, None), None) is not None


def _size(node: Node) -> int:
    return sum(map(len, node.stripped_strings))


def _label_tabs(tree: Document, tabs: list[Element]) -> None:
    """Moves each tab's label to the top of its panel, since the panels are read one after another."""
    if not tabs:
        return
    panels = tree.select("[role=tabpanel]")
    by_id = {name: panel for panel in panels if (name := panel.attr("id"))}
    by_label = {name: panel for panel in panels if (name := panel.attr("aria-labelledby"))}
    in_order = dict(zip(tabs, panels, strict=True)) if len(tabs) == len(panels) else {}
    for tab in tabs:
        panel = by_id.get(tab.attr("aria-controls") or "") or by_label.get(tab.attr("id") or "") or in_order.get(tab)
        if panel and tab not in panel.ancestors and len(panel) and not tab.select_one("h2, h3, h4"):
            move_label(tab, panel)


def move_label(label: Element, panel: Element) -> None:
    panel.insert(0, Element("p", children=[Element("b", children=[Text(" ".join(label.stripped_strings))])]))
    label.extract()
