"""The few rules of a page's own `<style>` blocks that change what a reader reads."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from turbohtml import Document, Element

from quoth.conversion.html.classes import Classes

# Each selector costs a pass over the tree. Real pages have a few dozen that apply.
MAX_SELECTORS = 400
# The page is read as on a screen of this many pixels.
SCREEN_WIDTH = 1280

_HIDING = ("display:none", "visibility:hidden", "font-size:0;", "font-size:0}", "left:-999", "text-indent:-999")
_MEANINGFUL = ("line-through", "vertical-align:su", "white-space:pre", "user-select:none", ":lower-", ":upper-")
_COMMENT = re.compile(r"/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_CONDITIONAL = re.compile(r"@(?:media|container)([^{}]*+)\{((?:[^{}]*+\{[^{}]*+\})*+)[^{}]*+\}?")
_WIDTH = re.compile(r"\((min|max)-width:([\d]{1,5})(?:\.\d+)?(px|r?em)\)")
_ANY_SCREEN = re.compile(r"(?:only|screen|all|and|\s)*+")
# One with a state or an attribute in it describes something that opens and closes.
_PLAIN_SELECTOR = re.compile(r"[\w\s.#>+~-]{1,200}")
_LIST_COMMA = re.compile(r",(?![^()]{0,200}+\))")
_CLASS = re.compile(r"\.([\w-]+)")
_SUBJECT = re.compile(r"[.#][\w-]+(?=[\w.#-]*$)")
_SHOWS = re.compile(r"display:(?!none)|visibility:visible")
_IS_BOX = re.compile(r"display:(?:block|flex|grid|inline-block|inline-flex|table)")


class Sheet:
    def __init__(self, tree: Document) -> None:
        sheets = (style.text for style in tree.iter_elements("style") if _holds_on_screen(style.attr("media") or ""))
        css = _COMMENT.sub("", "}".join(sheets)).replace(": ", ":")
        self._css = _CONDITIONAL.sub(lambda rule: rule[2] if _holds_on_screen(rule[1]) else "", css)
        self._last_rules: dict[tuple[str, re.Pattern[str]], int] = {}

    def inline(self, tree: Document, classes: Classes) -> None:
        """Copies its rules into the `style` of the elements that they match."""
        for selector, declarations, position, hides in islice(self._rules(classes), MAX_SELECTORS):
            with suppress(ValueError):  # A browser ignores a selector that it cannot read.
                is_one_class = _CLASS.fullmatch(selector)
                elements = classes.named([selector[1:]]) if is_one_class else tree.select(selector)
                if not any(element.text.strip() or element.tag in ("iframe", "img") for element in elements):
                    continue
                if (
                    hides
                    and elements
                    and any(self._last_rule(name, _SHOWS) >= 0 for name in _SUBJECT.findall(selector))
                ):
                    continue  # Another rule shows it again, in some state.
                if hides and any(element.select_one("h1") for element in elements[:3]) and len(elements) > 1:
                    continue  # It veils the whole page until a script has run.
                for element in elements:
                    own = element.attr("style") or ""
                    if not hides or "important" in declarations or not self._is_shown_later(element, own, position):
                        element.attrs["style"] = f"{declarations};{own}"[-1000:]

    def shows(self, name: str) -> bool:
        """Whether some rule displays elements of the class `name`."""
        return self._last_rule(f".{name}", _SHOWS) >= 0

    def makes_box(self, element: Element) -> bool:
        """Whether an inline element is laid out apart from the text beside it."""
        names = (element.attr("class") or "").split()
        return any(self._last_rule(f".{name}", _IS_BOX) >= 0 for name in names)

    def _rules(self, classes: Classes) -> Iterator[tuple[str, str, int, bool]]:
        css = self._css
        for needle in _HIDING + _MEANINGFUL:
            end = 0
            while (found := css.find(needle, end)) >= 0:
                after_last = max(css.rfind("}", end, found) + 1, end)
                opening, end = css.rfind("{", after_last, found), css.find("}", found) + 1 or len(css)
                if opening < 0:
                    continue
                outer, _, selectors = css[after_last:opening].rpartition("{")
                if outer and "@" not in outer:  # It is nested in another rule.
                    continue
                for selector in _LIST_COMMA.split(selectors.rpartition(";")[2]):
                    names = _CLASS.findall(selector)
                    is_particular = names or "#" in selector or needle in (":lower-", ":upper-")
                    is_used = is_particular and classes.names.issuperset(names) and "no-js" not in names
                    if is_used and _PLAIN_SELECTOR.fullmatch(selector):
                        yield selector.strip(), _declaration(css, found, opening, end), found, needle in _HIDING

    def _is_shown_later(self, element: Element, own_style: str, position: int) -> bool:
        names = [f".{name}" for name in (element.attr("class") or "").split()]
        if _SHOWS.search(own_style.replace(" ", "")) or any(self._last_rule(n, _SHOWS) > position for n in names):
            return True
        return bool(name := element.attr("id")) and self._last_rule(f"#{name}", _SHOWS) >= 0

    def _last_rule(self, name: str, declaration: re.Pattern[str]) -> int:
        """Where the last rule is that gives elements of this class or id such a declaration, or -1."""
        if (known := self._last_rules.get((name, declaration))) is not None:
            return known
        if len(self._last_rules) >= MAX_SELECTORS:
            return -1
        css, position, result = self._css, len(self._css), -1
        while result < 0 and (position := css.rfind(name, 0, position)) >= 0:
            rule = _REST_OF_RULE.match(css, position + len(name))
            result = position if rule and declaration.search(rule[1]) else -1
        self._last_rules[name, declaration] = result
        return result


# From a name in the last part of a selector to the end of its rule.
_REST_OF_RULE = re.compile(r"(?![\w-]|::|:before|:after)[^\s,{}>+~]{0,200}+\s*+(?:,[^{}]{0,2000}+)?\{([^{}]{0,2000})")


def _declaration(css: str, position: int, opening: int, end: int) -> str:
    start = max(css.rfind(";", opening, position), opening) + 1
    return css[start:end].partition(";")[0].strip("} \t\r\n")


@lru_cache(256)
def _holds_on_screen(condition: str) -> bool:
    for query in condition.lower().replace(": ", ":").split(","):
        widths = [(side, int(size) * (1 if unit == "px" else 16)) for side, size, unit in _WIDTH.findall(query)]
        fits = all(size <= SCREEN_WIDTH if side == "min" else size >= SCREEN_WIDTH for side, size in widths)
        if fits and _ANY_SCREEN.fullmatch(_WIDTH.sub("", query)):
            return True
    return False
