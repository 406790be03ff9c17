"""Removes what no reader can see, and keeps what one click would show."""

import re
from itertools import islice

from turbohtml import Document, Element, Node, Text

_NEVER_TEXT = (
    *("head", "script", "style", "template", "svg", "iframe", "canvas", "video", "audio", "noembed", "title"),
    *("select", "datalist", "textarea", "input", "link", "meta", "source", "rp", "map"),
)
_TASK_BOX = "li [type=checkbox][disabled]:not([name])"
_SUSPECTS = "[hidden], [aria-hidden=true i], [style], dialog:not([open])"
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
    r"|toggle[-_]?content|carousel[-_]{0,2}(?:cell|item|slide)|(?:slick|swiper)-slide",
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
_TRIGGERS = "[role=tab], [aria-controls][aria-expanded]"
_SWITCH = "summary, [aria-expanded=false]:not([aria-haspopup]), button[aria-controls]:not([aria-haspopup])"


def remove_unseen(tree: Document) -> None:
    for template in tree.select("template[shadowrootmode]"):
        template.replace_with(*(node for content in template.children for node in content.children))
    for element in list(tree.iter_elements(_NEVER_TEXT)):
        if element.tag == "input" and element.matches(_TASK_BOX):
            element.insert_before(Text("[x] " if element.checked else "[ ] "))
        element.extract()
    triggers = tree.select(_TRIGGERS)
    opened_by_click = {name for trigger in triggers for name in (trigger.attr("aria-controls") or "").split()}
    hidden = [e for e in tree.select(_SUSPECTS) if _is_hidden(e) and not _will_be_shown(e, opened_by_click)]
    _remove_all_but_veil(tree, hidden)
    _label_tabs(tree, [trigger for trigger in triggers if trigger.attr("role") == "tab"])


def _is_hidden(element: Element) -> bool:
    style = element.attr("style")
    if style and _MAY_HIDE.search(style := style.lower()) and _style_hides("".join(style.split()), element):
        return True
    if element.attr("hidden") not in (None, "until-found"):
        return True
    if (element.attr("aria-hidden") or "").lower() == "true":
        # While a dialog is open, a page hides all else from screen readers. It is still on the screen.
        return element.tag != "main" and element.select_one("main, [role=main], h1") is None
    return element.tag == "dialog" and element.attr("open") is None


def _style_hides(style: str, element: Element) -> bool:
    if _NOT_DISPLAYED.search(style) or _OUT_OF_SIGHT.search(style):
        return True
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
    if element.tag in ("span", "i", "img", "a", "button"):
        return False
    if element.attr("role") == "region" and element.attr("aria-labelledby"):
        return True
    return name in opened_by_click or bool(_PANEL.search(element.attr("class") or "")) or _follows_its_switch(element)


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
