"""One pass over the tree that writes its Markdown.

Each kind of element has a handler. One that has children to visit is a generator, and yields them where a recursive
function would call itself, so that the depth of a page costs no stack.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from io import StringIO
from typing import Any

from turbohtml import Element, Node, Text

from quoth.conversion.escaping import escape_start
from quoth.conversion.html import bylines, code, idioms, maths, menus, tables
from quoth.conversion.html.headings import anchor_of
from quoth.conversion.html.inline import BREAK, EMPHASIS, STRONG, STRUCK, Line, Span, Tally, markup
from quoth.conversion.html.layout import FURNITURE, MAX_JUDGED, MAX_NAME, Layout, Piece, Region
from quoth.conversion.html.links import Links
from quoth.conversion.html.lists import Numbering
from quoth.conversion.html.nesting import MAX_DEPTH, Level, Nesting
from quoth.conversion.html.seams import seam
from quoth.conversion.html.sheet import Sheet
from quoth.dates import first_day
from quoth.document import Kind, one_line, slug

Visit = Iterator[Iterable[Node]]

# A longer heading is a tag that was never closed, or a paragraph that was meant to look large.
MAX_HEADING = 400
# Longer alternative text is a stuffing of keywords or a whole transcript.
MAX_ALT = 500
# Of one line. More are a list of people rather than a byline.
MAX_AUTHORS = 8

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PERMALINK = r"(?i)(?:perma(?:nent )?link|(?:direct |copy )?link to|anchor$)"
_FOOTNOTE_MARK = r"\s*[\[(]?(?:\d{1,3}|[a-z]|[*†‡]{1,3})[\])]?\s*"
_COPY_LABEL = re.compile(r"cop(?:y|ied)(?:copied)?(?:\W.{0,24})?", re.IGNORECASE | re.DOTALL)
_NAMED_FOR_SUBJECT = frozenset({*_HEADINGS, "dt", "section"})
_PLAIN_BLOCKS = frozenset(
    {"html", "body", "div", "p", "main", "aside", "header", "footer", "form", "fieldset", "legend", "figure"}
    | {"figcaption", "details", "summary", "address", "center", "dialog", "hgroup", "search", "dl", "caption"}
    | {"thead", "tbody", "tfoot", "tr", "td", "th", "noframes", "noscript", "object", "frameset"}
)
_PLAIN_INLINE = frozenset(
    {"span", "font", "small", "big", "u", "ins", "mark", "abbr", "acronym", "cite", "dfn", "var", "data"}
    | {"bdi", "bdo", "nobr", "wbr", "ruby", "rb", "picture"}
)
_STEPS = frozenset({"next", "prev", "previous", "up"})
_ENCLOSURES = {"q": ("“", "”"), "rt": ("(", ")"), idioms.NOTE: (" (", ")")}
_MARKS = {"b": STRONG, "strong": STRONG, "i": EMPHASIS, "em": EMPHASIS, "del": STRUCK, "s": STRUCK, "strike": STRUCK}


def lay_out(root: Element, links: Links, sheet: Sheet, purposes: dict[Element, str]) -> Layout:
    """`purposes` are further names of some elements, without spaces."""
    return _Walk(links, sheet, purposes).run(root)


class _OpenLink:
    def __init__(self, element: Element, span: Span) -> None:
        self.element = element
        self.span = span

    @cached_property
    def has_heading(self) -> bool:
        return any(self.element.iter_elements(_HEADINGS))

    @cached_property
    def has_text(self) -> bool:
        return any(self.element.stripped_strings)


class _Walk:
    def __init__(self, links: Links, sheet: Sheet, purposes: dict[Element, str]) -> None:
        self.links = links
        self.sheet = sheet
        self.purposes = purposes
        self.line = Line()
        self.parts = self.line.parts
        self.nesting = Nesting()
        self.pieces: list[Piece] = []
        self.regions: list[Region] = []
        self.anchors: list[str] = []
        """The link targets met since the last piece."""
        self.targets: list[tuple[str, int]] = []
        """Those of them that are bare targets inside this paragraph, each with the number of parts before it."""
        self.section = ""
        """The one of them that would name a heading, should one come next."""
        self.marks: set[str] = set()
        self.in_one_line = False
        """Inside a heading or a table cell, where an element cannot begin a new block."""
        self.numbering: Numbering | None = None
        self.after_rule: set[int] = set()
        self.link: _OpenLink | None = None

    def run(self, root: Element) -> Layout:
        parts, pieces, anchors, end_block = self.parts, self.pieces, self.anchors, self.end_block
        # For each open element: its later siblings, and what is left to do at its end.
        stack: list[tuple[Iterator[Any], Any]] = []
        nodes: Iterator[Any] = iter((root,))
        rest: Any = None
        children: Any
        inner: Any
        while True:
            for node in nodes:
                if type(node) is Text:
                    text = node.data
                    if parts or not text.isspace():
                        parts.append(text)
                    continue
                if type(node) is not Element:
                    continue
                tag = node.tag
                if tag in _PLAIN_BLOCKS:  # This kind and the next are most of a page, so they are spared a generator.
                    if parts:
                        self.end_paragraph()
                    if name := node.attr("id"):
                        anchors.append(name)
                    children, inner = node, (node, tag, name, len(pieces))
                elif tag in _PLAIN_INLINE:
                    if name := node.attr("id"):
                        anchors.append(name)
                    if not len(node):
                        continue
                    self.enter_inline(node)
                    children, inner = node, None
                elif (inner := _HANDLERS.get(tag, _Walk.unknown)(self, node)) is None:
                    continue
                else:
                    children = next(inner, ())
                stack.append((nodes, rest))
                nodes, rest = iter(children), inner
                break
            else:
                if type(rest) is tuple:
                    if parts or len(pieces) > rest[3]:
                        end_block(*rest)
                elif rest is not None and (children := next(rest, None)) is not None:
                    nodes = iter(children)
                    continue
                if not stack:
                    return Layout(pieces, self.regions, self.after_rule)
                nodes, rest = stack.pop()

    # Blocks

    def end_paragraph(self) -> None:
        if self.in_one_line:
            self.parts.append(BREAK)
            return
        closing = self.closing_targets() if self.targets else ()
        # A link around several blocks is written once: on its heading if it has one, else on its first block.
        if (link := self.link) and link.has_heading:
            target, link.span.target = link.span.target, ""
            lines, plain = self.line.take()
            link.span.target = target
        else:
            lines, plain = self.line.take()
        if lines:
            self.add("text", [*map(escape_start, lines)], plain)
        self.anchors += closing

    def closing_targets(self) -> list[str]:
        """Takes back the targets that no word of this paragraph follows: they were put before the next one."""
        last_word = next((at for at in reversed(range(len(self.parts))) if any(map(str.isalnum, self.parts[at]))), -1)
        closing = dict.fromkeys(name for name, parts_before in self.targets if parts_before > last_word)
        self.targets.clear()
        self.anchors[:] = [name for name in self.anchors if name not in closing]
        return list(closing)

    def add(self, kind: Kind, lines: list[str], plain: str) -> Piece:
        line = self.line
        if len(self.pieces) < MAX_JUDGED:
            piece = Piece(kind, "", plain, line.tally)
            line.tally = Tally()
        else:
            piece = Piece(kind, "", "", line.tally)
        if self.anchors:
            piece.anchors = tuple(self.anchors)
            self.anchors.clear()
            self.section = ""
        if self.nesting.levels and kind != "heading":
            self.nesting.write(piece, lines, len(self.pieces))
        else:
            piece.text = "\n".join(lines)
        self.pieces.append(piece)
        return piece

    def block(self, element: Element, level: Level | None = None, content: Visit | None = None) -> Visit:
        """An element that begins and ends a paragraph. Its `content` is its children, unless given."""
        if self.parts:
            self.end_paragraph()
        start = len(self.pieces)
        if name := element.attr("id"):
            self.anchors.append(name)
        if not content and not len(element):
            return
        if level:
            self.nesting.levels.append(level)
        if content:
            yield from content
        else:
            yield element.children
        if self.parts:
            self.end_paragraph()
        if level:
            self.nesting.levels.pop()
        self.end_block(element, element.tag, name, start)

    def end_block(self, element: Element, tag: str, name: str | None, start: int) -> None:
        if self.parts:
            self.end_paragraph()
        if (end := len(self.pieces)) > start and (end <= MAX_JUDGED or tag in FURNITURE):
            classes = element.attr("class") or ""
            if tag == "div" and end - start == 1 and not (classes or name):
                return
            # The id of a section is its subject, which may well be "cookies" or "navigation".
            if not name or tag in _NAMED_FOR_SUBJECT or classes.startswith(("sect", "refsect")):
                name = ""
            if element in self.purposes:
                name = f"{self.purposes[element]}_{name}"
            names = f"<{tag}> {name} {classes}"
            self.regions.append((tag, names[:MAX_NAME], start, end))

    def section_block(self, element: Element) -> Visit:
        if self.parts:
            self.end_paragraph()
        self.section = element.attr("id") or ""
        return self.block(element)

    def unknown(self, element: Element) -> Visit:
        """A custom element is a block, unless it stands in a sentence."""
        after = element.next_sibling
        if self.parts or (isinstance(after, Text) and after.data.strip()):
            return iter((element.children,))
        self.purposes[element] = element.tag
        return self.block(element)

    def heading(self, element: Element) -> Visit:
        text = element.text
        if self.in_one_line or (len(text) > MAX_HEADING and len(" ".join(text.split())) > MAX_HEADING):
            return self.block(element)
        return self.block(element, content=self.heading_line(element))

    def heading_line(self, element: Element) -> Visit:
        outer = len(self.anchors)
        section, marks = self.section, self.marks
        self.in_one_line, self.marks = True, {STRONG, EMPHASIS}
        yield element.children
        self.in_one_line, self.marks = False, marks
        lines, plain = self.line.take()
        if not lines:
            return
        level = int(element.tag[1])
        text = self.nesting.interrupt(len(self.pieces)) + " ".join(lines)
        if text.endswith("#") and text.rstrip("#")[-1:] in ("", " "):  # It would be read as a closing mark.
            text = text[:-1] + "\\#"
        if self.anchors or element.select_one("a"):
            own = anchor_of(element, self.links, section, self.anchors[:outer], self.anchors[outer:]) or slug(plain)
            self.anchors[:] = dict.fromkeys(filter(None, (own, *self.anchors)))
        self.add("heading", [f"{'#' * level} {text}"], plain).level = level

    def list_block(self, element: Element) -> Visit:
        if self.parts:
            self.end_paragraph()
        levels = self.nesting.levels
        is_free = element.tag != "ol" and not (self.in_one_line or self.line.spans) and len(levels) < MAX_DEPTH
        is_free = is_free and all(level.opened_at >= 0 and level.indent.isspace() for level in levels)
        items = menus.list_items(element) if is_free else None
        if is_free and not items and not levels and menus.is_named_menu(element):
            items = menus.menu_items(element)
        return self.block(element, content=self.menu(element, items) if items else self.items(element))

    def items(self, element: Element) -> Visit:
        outer = self.numbering
        self.numbering = Numbering(element) if element.tag == "ol" else None
        self.nesting.begin_group()
        yield element.children
        self.numbering = outer

    def navigation(self, element: Element) -> Visit:
        is_free = not (self.in_one_line or self.line.spans or self.nesting.levels)
        items = menus.menu_items(element) if is_free else None
        return self.block(element, content=self.menu(element, items) if items else None)

    def menu(self, element: Element, items: list[menus.Item]) -> Visit:
        levels = self.nesting.levels
        self.nesting.begin_group()
        if piece := menus.as_piece(element, items, self.links, "".join([level.indent for level in levels])):
            piece.group, piece.needs = self.nesting.group, levels[-1].opened_at if levels else -1
            piece.anchors = (*self.anchors, *piece.anchors)
            self.anchors.clear()
            self.section = ""
            self.pieces.append(piece)
        yield ()

    def item(self, element: Element) -> Visit:
        if self.numbering is None:
            level = Level("- ", "  ", True)
        else:
            marker, may_follow_text = self.numbering.next_marker(element)
            level = Level(marker, " " * len(marker), may_follow_text)
            if self.in_one_line:
                self.parts += BREAK, marker
                return iter((element.children,))
        return self.block(element, level)

    def quote(self, element: Element) -> Visit:
        if self.parts:
            self.end_paragraph()
        self.nesting.begin_group()
        return self.block(element, Level("> ", "> ", False))

    def term(self, element: Element) -> Visit:
        self.nesting.begin_group()
        return self.block(element, Level("", "", False))

    def definition(self, element: Element) -> Visit:
        """The colon ties it to its term. The rest is not indented: whole classes are defined this way."""
        start = len(self.pieces)
        yield from self.block(element)
        if not 0 < start < len(self.pieces):
            return
        term, first = self.pieces[start - 1 : start + 1]
        if term.group and not first.group and first.kind == term.kind == "text":
            first.text, first.group, first.joint = f": {first.text}", term.group, "\n"

    def code_block(self, element: Element) -> Visit | None:
        if self.in_one_line:
            self.line.code(code.source_of(element))
            return None
        return self.block(element, content=self.code_lines(element))

    def code_lines(self, element: Element) -> Visit:
        if len(element) and (toolbar := code.toolbar_of(element)):
            yield toolbar
            self.end_paragraph()
            for box in toolbar:
                box.extract()
        if source := code.source_of(element):
            self.line.tally.code = len(source)
            self.add("code", code.fenced(source, element).split("\n"), "")
        yield ()

    def table(self, element: Element) -> Visit:
        if self.in_one_line:
            return self.block(element)
        rows = tables.rows_of(element)
        tables.remove_gutter(rows)
        return self.block(element, content=self.cells(element, rows) if tables.holds_data(element, rows) else None)

    def cells(self, table: Element, rows: list[Element]) -> Visit:
        yield [child for child in table.children if isinstance(child, Element) and child.tag == "caption"]
        self.in_one_line = True
        grid = tables.Grid()
        words = StringIO()
        for row in rows:
            if name := row.attr("id"):
                self.anchors.append(name)
            cells, texts = [], []
            for cell in tables.cells_of(row):
                if name := cell.attr("id"):
                    self.anchors.append(name)
                yield cell.children
                lines, plain = self.line.take()
                cells.append(tables.cell_of(cell, lines))
                texts.append(plain)
            grid.add(cells)
            words.write(" ".join(texts) + " ")
        self.in_one_line = False
        if lines := grid.finish():
            self.add("table", lines, words.getvalue().rstrip())

    def rule(self, _: Element) -> None:
        if self.parts:
            self.end_paragraph()
        self.after_rule.add(len(self.pieces))

    def line_break(self, _: Element) -> None:
        """Two in a row end the paragraph."""
        last = next((part for part in self.parts[:-4:-1] if part is BREAK or not part.isspace()), None)
        if last is BREAK:
            self.end_paragraph()
        elif self.parts:
            self.parts.append(BREAK)

    # Inline

    def enter_inline(self, element: Element) -> None:
        tally = self.line.tally
        if not tally.names:
            tally.names = element.attr("class")
        self.part_from_neighbour(element)

    def part_from_neighbour(self, element: Element) -> None:
        # Elements that touch are often set apart by a style sheet, as in `<span>Price</span><span>$12</span>`.
        if self.parts and not self.parts[-1][-1:].isspace() and (gap := seam(self.line, element, self.sheet)):
            self.parts.append(gap)

    def anchor(self, element: Element) -> Visit | None:
        if name := element.attr("id") or element.attr("name"):
            self.anchors.append(name)
            if self.parts and not self.in_one_line and not self.line.spans and element.attr("href") is None:
                self.targets.append((name, len(self.parts)))
        href, children, line = element.attr("href"), element.children, self.line
        if not children:
            return None
        if href is None or self.link:
            return iter((children,))
        line.tally.steps += element.attr("accesskey") is not None or element.attr("rel") in _STEPS
        fragment = self.links.fragment(href) if "#" in href else None
        local = fragment is not None
        if fragment and self.parts and re.fullmatch(_FOOTNOTE_MARK, element.text):
            line.tally.footnotes = line.tally.footnotes or []
            line.tally.footnotes.append(fragment)
        if local and self.in_one_line and _is_permalink(element, follows_text=bool(self.parts)):
            return None
        if not (local and element.text.isdecimal()):  # A footnote's mark stays on its word.
            self.enter_inline(element)
        span = Span(len(self.parts), "", "" if local else self.links.target(href), local)
        if len(children) > 1 or type(label := children[0]) is not Text:
            return self.linked(element, span)
        self.parts.append(label.data)
        line.wrap(span)
        return None

    def linked(self, element: Element, span: Span) -> Visit:
        self.line.spans.append(span)
        self.link = _OpenLink(element, span)
        yield element.children
        self.link = None
        self.line.close()

    def emphasis(self, element: Element) -> Visit | None:
        if name := element.attr("id"):
            self.anchors.append(name)
        if not len(element):
            return None
        self.part_from_neighbour(element)
        mark = _MARKS[element.tag]
        return iter((element.children,)) if mark in self.marks else self.marked(element, mark)

    def marked(self, element: Element, mark: str) -> Visit:
        self.marks.add(mark)
        self.line.spans.append(Span(len(self.parts), mark))
        yield element.children
        self.line.close()
        self.marks.discard(mark)

    def inline_code(self, element: Element) -> Visit | None:
        if name := element.attr("id"):
            self.anchors.append(name)
        if len(element) > 1 or (len(element) and type(element[0]) is not Text):
            if element.select_one("pre"):
                return self.block(element)
            if element.select_one("br, div") and element.tag != idioms.SIGNATURE:
                return self.code_block(element)
            self.anchors += [name for inner in element.iter_elements() if (name := inner.attr("id"))]
            self.line.code(code.text_of(element))
        else:
            self.line.code(element.text)
        return None

    def script(self, element: Element) -> Visit:
        start, pieces, spans = len(self.parts), len(self.pieces), len(self.line.spans)
        if name := element.attr("id"):
            self.anchors.append(name)
        yield element.children
        if (pieces, spans) == (len(self.pieces), len(self.line.spans)):
            after = element.next_sibling
            touches_word = after is not None and after.text[:1].isalnum()
            self.line.script(start, "^" if element.tag == "sup" else "_", touches_word=touches_word)

    def formula(self, element: Element) -> None:
        tex = one_line(element.text, limit=len(element.text))
        # A page can write this tag as well, so nothing but a formula passes as markup.
        is_formula = len(tex) > 2 and tex[0] == tex[-1] == "$" and "](" not in tex
        self.parts.append(markup(tex) if is_formula else tex)
        self.line.tally.code += len(tex)

    def author(self, element: Element) -> None:
        self.parts.append(element.text)
        if len(self.line.tally.authors) < MAX_AUTHORS:
            self.line.tally.authors += (bylines.name_in(element.text),)

    def time(self, element: Element) -> Visit:
        """A time such as "3 days ago", or one that a script fills in, gets its day."""
        tally, declared = self.line.tally, element.attr("datetime") or ""
        tally.time = tally.time or declared
        self.enter_inline(element)
        yield element.children
        text = element.text.strip()
        if (not text or text.endswith(" ago")) and (day := first_day(declared)):
            self.parts.append(f" ({day})" if text else f" {day} ")

    def image(self, element: Element) -> None:
        if self.link and self.link.has_text:  # The picture beside a link's words says the same again.
            return
        alt = element.attr("alt")
        if alt and not alt.isspace() and not alt.startswith("data:"):
            alt = one_line(alt, MAX_ALT)
            self.parts.append(f" {alt} ")
            self.line.tally.alt += len(alt)

    def control(self, element: Element) -> Visit | None:
        text = element.text.strip()
        if _COPY_LABEL.fullmatch(text):
            return None
        self.line.tally.control += len(text)
        return self.spaced(element)

    def spaced(self, element: Element) -> Visit:
        if self.parts:
            self.parts.append(" ")
        yield element.children
        if self.parts:
            self.parts.append(" ")

    def enclosed(self, element: Element) -> Visit:
        opener, closer = _ENCLOSURES[element.tag]
        self.parts.append(opener)
        yield element.children
        self.parts.append(closer)


def _is_permalink(link: Element, *, follows_text: bool) -> bool:
    text = link.text.strip()
    return not text or (follows_text and re.match(_PERMALINK, text) is not None)


_KINDS: dict[str, Callable[[_Walk, Element], Visit | None]] = {
    "section article": _Walk.section_block,
    " ".join(_HEADINGS): _Walk.heading,
    "ul ol menu dir": _Walk.list_block,
    "nav": _Walk.navigation,
    "li": _Walk.item,
    "dt": _Walk.term,
    "dd": _Walk.definition,
    f"blockquote {idioms.CALLOUT}": _Walk.quote,
    "pre xmp listing plaintext": _Walk.code_block,
    "table": _Walk.table,
    "hr": _Walk.rule,
    "br": _Walk.line_break,
    "a": _Walk.anchor,
    " ".join(_MARKS): _Walk.emphasis,
    f"code kbd samp tt {idioms.SIGNATURE}": _Walk.inline_code,
    "sup sub": _Walk.script,
    maths.TAG: _Walk.formula,
    bylines.AUTHOR: _Walk.author,
    "time relative-time": _Walk.time,
    "img": _Walk.image,
    "button label": _Walk.control,
    " ".join(_ENCLOSURES): _Walk.enclosed,
}
_HANDLERS = {tag: handler for tags, handler in _KINDS.items() for tag in tags.split()}
