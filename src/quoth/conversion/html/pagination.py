"""Finds where a thread, a list or an article in several parts goes on."""

import re

from turbohtml import Document, Element

from quoth.conversion.html.links import Links

_CANDIDATES = ", ".join(
    (
        "link[rel~=next i], a[rel~=next i], a[class*=next i], [class*=next i] > a, a[aria-label*=next i], a.morelink",
        "a[title*=next i], :is([class*=pagin i], [class*=pager i], [class*=pages i]):not(body) a",
    )
)
# A manual's next chapter and a blog's next post are other pages, not more of this one.
_PAGED = re.compile(
    r"(?:[?&/_.-](?:page[ds]?|pg|pagina|seite|pagenum(?:ber)?|start|offset|skip)|\?p(?==\d{1,2}\b)|&p)[=/_-]?(\d{1,7})"
    r"|[?&](?:after|cursor|next|page_?token)=",
    re.IGNORECASE,
)
_SAYS_NEXT = re.compile(r"next|older|more", re.IGNORECASE)
# Measuring a link reads its text, so only so many are.
_MAX_CANDIDATES = 200


def next_page(tree: Document, links: Links, url: str | None) -> str | None:
    here = (url or "").partition("#")[0]
    number = _number(here) or 1
    found = []
    for link in tree.select(_CANDIDATES)[:_MAX_CANDIDATES]:
        target = links.target(link.attr("href") or "").partition("#")[0]
        if not target or target == here or (url and target.split("/")[2:3] != here.split("/")[2:3]):
            continue
        is_paged = _PAGED.search(target) is not None and not 0 < (_number(target) or 0) < number
        found.append((target, is_paged and _says_next(link), _says_next(link), link.text.strip()))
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
    return text in ("›", ">", "→") or bool(_SAYS_NEXT.search(" ".join([*names, around, text[:30]])))
