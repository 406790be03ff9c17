"""Rewrite a Word file in the terms that anydoc reads, so that it loses nothing which the page shows."""

import email
import email.policy
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from quoth.conversion import formats, syntax
from quoth.conversion.office import marks, symbols, trees
from quoth.conversion.office.numbering import Numbering
from quoth.conversion.office.package import Package
from quoth.conversion.office.trees import ON, attribute, integer, value_of
from quoth.conversion.source import Source
from quoth.document import Block
from quoth.errors import QuothError

LONGEST_STYLE_CHAIN = 20

_SCRIPTS = {"superscript": marks.RAISED, "subscript": marks.LOWERED}
_KEEP_SPACE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


def prepare(package: Package, main: str) -> marks.Extras:
    def part(kind: str) -> Element:
        return package.tree(next(iter(package.related(main, kind)), f"word/{kind}.xml"))

    margins = (
        line for name in package.related(main, "header", "footer") for line in trees.paragraphs(package.tree(name))
    )
    extras = marks.Extras(list(dict.fromkeys(margins)))
    editor = _Editor(trees.namespace_of(package.tree(main)), part("styles"), Numbering(part("numbering")))
    for root in (package.tree(main), part("footnotes"), part("endnotes")):
        editor.edit(root, part("comments"))
    relations = package.relations(main)
    for chunk in list(package.tree(main).iter("{*}altChunk")):
        if relation := relations.get(attribute(chunk, "id") or ""):
            trees.replace(chunk, children=[editor.paragraph(f"{marks.EMBEDDED}{len(extras.embedded)}")])
            extras.embedded.append(_embedded(package.read(relation.target), relation.target))
    return extras


class _Editor:
    def __init__(self, namespace: str, styles: Element, numbering: Numbering) -> None:
        self._w = namespace
        self._styles = {attribute(style, "styleId"): style for style in styles.iter(f"{namespace}style")}
        self._numbering = numbering
        self._inherited: dict[tuple[str | None, str], str | None] = {}

    def edit(self, root: Element, comments: Element) -> None:
        w = self._w
        # A text box is written twice, for new readers and for old, and would be counted twice.
        for fallback in list(root.iter("{*}Fallback")):
            if fallback.find(f"../{{*}}Choice//{w}txbxContent") is not None:
                trees.replace(fallback.getparent(), children=list(fallback))  # type: ignore[arg-type]
        for control in list(root.iter(f"{w}sdt")):
            self._open_control(control)
        for ruby in list(root.iter(f"{w}ruby")):
            base, reading = (
                "".join(t.text or "" for t in ruby.iterfind(f"{w}{side}//{w}t")) for side in ("rubyBase", "rt")
            )
            self._write(ruby, f"{base}({reading})" if reading else base)
        for element in list(root.iter(f"{w}noBreakHyphen")):
            self._write(element, "-")
        for symbol in list(root.iter(f"{w}sym")):
            code = bytes.fromhex((attribute(symbol, "char") or "").zfill(4)).decode("utf-16-be", "replace")
            self._write(symbol, symbols.shown(code, attribute(symbol, "font") or ""))
        for form in list(root.iter(f"{w}ffData")):
            self._show_form_field(form)
        self._show_comments(root, comments)
        for paragraph in list(root.iter(f"{w}p")):
            style = value_of(paragraph, "pPr/pStyle")
            for run in paragraph.iter(f"{w}r"):
                self._mark_run(run, style)
            self._number(paragraph, style)

    def paragraph(self, text: str) -> Element:
        paragraph = etree.Element(f"{self._w}p")
        paragraph.append(self._run(text))
        return paragraph

    def _run(self, text: str) -> Element:
        run = etree.Element(f"{self._w}r")
        etree.SubElement(run, f"{self._w}t", _KEEP_SPACE).text = text
        return run

    def _write(self, element: Element, text: str) -> None:
        """In place of one of a run's children."""
        trees.replace(element, children=list(self._run(text)))

    def _open_control(self, control: Element) -> None:
        content = control.find(f"{self._w}sdtContent")
        if content is not None and control.find(f"{self._w}sdtPr/{{*}}checkbox") is not None:
            state = marks.checkbox(value_of(control, "sdtPr/checkbox/checked") in ON)
            for glyph in list(content.iter(f"{self._w}t", f"{self._w}sym"))[:1]:
                self._write(glyph, state + (glyph.text or "")[1:])
        trees.replace(control, children=[] if content is None else list(content))

    def _show_form_field(self, form: Element) -> None:
        run = next(form.iterancestors(f"{self._w}r"), None)
        if run is not None and form.find(f"{self._w}checkBox") is not None:
            state = value_of(form, "checkBox/checked") or value_of(form, "checkBox/default")
            run.addprevious(self._run(marks.checkbox(state in ON)))
        elif run is not None and (choices := form.findall(f"{self._w}ddList/{self._w}listEntry")):
            chosen = integer(value_of(form, "ddList/result") or value_of(form, "ddList/default"))
            run.addprevious(self._run(attribute(choices[min(chosen, len(choices) - 1)], "val") or ""))

    def _show_comments(self, root: Element, comments: Element) -> None:
        by_id = {attribute(comment, "id"): comment for comment in comments.iter(f"{self._w}comment")}
        for reference in list(root.iter(f"{self._w}commentReference")):
            comment, run = by_id.get(attribute(reference, "id")), reference.getparent()
            if comment is not None and run is not None and (text := " ".join(trees.paragraphs(comment))):
                run.addnext(self._run(marks.comment(attribute(comment, "author"), text)))

    def _mark_run(self, run: Element, paragraph_style: str | None) -> None:
        properties = run.find(f"{self._w}rPr")
        own = {} if properties is None else {trees.name_of(each): each for each in properties}
        style = attribute(own["rStyle"], "val") if "rStyle" in own else None

        def setting(name: str) -> str | None:
            if name in own:
                return attribute(own[name], "val") or "on"
            return self._inherit(style, f"rPr/{name}") or self._inherit(paragraph_style, f"rPr/{name}")

        font = attribute(own["rFonts"], "ascii") or "" if "rFonts" in own else ""
        opening = marks.HIDDEN if setting("vanish") in ON else _SCRIPTS.get(setting("vertAlign") or "")
        for text in run.iterchildren(f"{self._w}t") if opening or font else ():
            if symbols.is_symbol_font(font):
                text.text = symbols.shown(text.text or "", font)
            if opening and not (text.text or "").startswith((marks.HIDDEN, marks.RAISED, marks.LOWERED)):
                marks.mark(text, opening)

    def _number(self, paragraph: Element, style: str | None) -> None:
        """anydoc numbers headings wrongly, and they may share their count with lists, so all are numbered here."""
        number = value_of(paragraph, "pPr/numPr/numId") or self._inherit(style, "pPr/numPr/numId")
        if number in (None, "0") or paragraph.find(f"{self._w}pPr/{self._w}rPr/{self._w}del") is not None:
            return
        stated = value_of(paragraph, "pPr/numPr/ilvl") or self._inherit(style, "pPr/numPr/ilvl")
        depth = integer(stated) if stated else self._numbering.depth_for(number, style) or 0
        label = self._numbering.next_label(number, depth)
        if label is None or (properties := paragraph.find(f"{self._w}pPr")) is None:
            return
        for old in properties.findall(f"{self._w}numPr"):
            properties.remove(old)
        etree.SubElement(etree.SubElement(properties, f"{self._w}numPr"), f"{self._w}numId", {f"{self._w}val": "0"})
        if label:
            properties.addnext(self._run(f"{marks.ITEM * (depth + 1)}{label}{marks.NUMBER_END}"))

    def _inherit(self, style: str | None, path: str) -> str | None:
        if (style, path) not in self._inherited:
            self._inherited[style, path] = next(filter(None, (value_of(s, path) for s in self._chain(style))), None)
        return self._inherited[style, path]

    def _chain(self, name: str | None) -> Iterator[Element]:
        for _ in range(LONGEST_STYLE_CHAIN):
            if name is None or name not in self._styles:
                return
            yield self._styles[name]
            name = value_of(self._styles[name], "basedOn")


def _embedded(data: bytes, name: str) -> list[Block]:
    """A page or document that Word merges in when it opens the file."""
    from quoth.conversion.html import fragment

    source = Source(data, None, name)
    if source.extension in ("mht", "mhtml"):
        body = email.message_from_bytes(data, policy=email.policy.default).get_body(("html", "plain"))
        return fragment(body.get_content(), None) if body else []
    try:
        format_ = formats.identify(source)
        return fragment(source.text(), None) if format_ is formats.HTML else list(formats.read(source, format_).blocks)
    except QuothError as error:
        return [syntax.paragraph(f"[An embedded file was not read. {error.cause}.]")]
