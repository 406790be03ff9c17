"""Finds where a thread, a list or an article in several parts goes on."""

import re
from itertools import islice

from turbohtml import Document, Element

from quoth.conversion.html.classes import Classes
from quoth.conversion.html.links import Links

_DECLARED = ":is(link, a)[rel~=next i], a:is([aria-label*=next i], [title*=next i])"
# A manual's next chapter and a blog's next post are other pages, not more of this one.
_PAGED = re.compile(
    r"(?:[?&/_.-](?:page[ds]?|pg|pagina|seite|pagenum(?:ber)?|start|offset|skip)|\?p(?==\d{1,2}\b)|&p)[=/_-]?(\d{1,7})"
    r"|[?&](?:after|cursor|next|page_?token)=",
    re.IGNORECASE,
)
_SAYS_NEXT = r"(?i)next|older|more"
# Measuring a link reads its text, so only so many are.
_MAX_CANDIDATES = 200
_LINKS_OF_A_PAGER = 16


def next_page(tree: Document, classes: Classes, links: Links) -> str | None:
    here = links.page
    candidates = tree.select(_DECLARED)
    for element in classes.containing(
        "next", "Next", "morelink", "pagin", "Pagin", "pager", "Pager", "pages", "pageNav"
    ):
        if element.tag not in ("html", "body", "script") and len(candidates) < _MAX_CANDIDATES:
            candidates += [element] if element.tag == "a" else islice(element.iter_elements("a"), _LINKS_OF_A_PAGER)
    number = _number(here) or 1
    stem = re.sub(r"\.\w{2,5}$", "", _PAGED.sub("", here.partition("?")[0]).rstrip("/"))
    found = []
    for link in candidates[:_MAX_CANDIDATES]:
        target = links.target(link.attr("href") or "").partition("#")[0]
        if not target or target == here or (here and target.split("/")[2:3] != here.split("/")[2:3]):
            continue
        if "next" not in (link.attr("rel") or "") and not target.startswith(stem):  # It pages another list.
            continue
        says_next = _says_next(link)
        is_sure = says_next and _PAGED.search(target) is not None and not 0 < (_number(target) or 0) < number
        found.append((target, is_sure, says_next, link.text.strip()))
    numbered = {target for target, _, _, text in found if text.isdecimal()}
    by_label = (target for target, is_sure, says_next, _ in found if is_sure or (says_next and target in numbered))
    by_number = (target for target, _, _, text in found if text == str(number + 1) and _PAGED.search(target))
    return next(by_label, None) or next(by_number, None)


def _number(address: str) -> int | None:
    paged = _PAGED.search(address)
    return int(paged[1]) if paged and paged[1] else None


def _says_next(link: Element) -> bool:
    names = [link.attr(name) or "" for name in ("rel", "class", "aria-label", "title")]
    around = link.parent.attr("class") or "" if isinstance(link.parent, Element) else ""
    text = link.text.strip()
    return text in ("›", ">", "→") or bool(re.search(_SAYS_NEXT, " ".join([*names, around, text[:30]])))
