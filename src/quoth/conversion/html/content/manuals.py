"""Pages that are kept whole, but for their navigation: manuals, plain documents and very short pages.

The model learns from labels that leave out short lines and lists of links. In a manual those are signatures and tables
of contents, so there the model only finds the part of the page that is the manual.
"""

from itertools import accumulate

from quoth.conversion.html.content.features import PROSE, SHARES, Page
from quoth.conversion.html.content.threads import is_thread
from quoth.conversion.html.layout import Layout, Piece

# Little is saved by dropping anything from a page with less text than this.
SHORT_PAGE = 700
# A page with a smaller share of its text in links was not built from a site's template.
PLAIN_PAGE = 0.05
# Nor does it name its elements: these are about enough words for its tags.
MAX_PLAIN_WORDS = 24
# The manual is the smallest element with this share of what the model takes for content.
MOST = 0.85
# The page's score as documentation, above which hardly any other kind of page lies.
MIN_MANUAL_SCORE = -14
# Below this, a generator's word is only a chance spelling in a random class name.
MIN_GENERATED_SCORE = -100

# Words that only the generators of manuals, wikis and code hosts use, in class names or as their own name.
_GENERATORS = frozenset(
    {"is:docutils", "is:sphinx", "is:mkdocs", "is:docusaurus", "is:rustdoc", "is:javadoc", "is:docbook", "is:doxygen"}
    | {"is:mediawiki", "is:vitepress", "is:starlight", "is:gitbook", "is:asciidoctor", "is:antora", "is:pandoc"}
    | {"is:exdoc", "is:dartdoc", "is:texinfo", "is:makeinfo", "is:pdoc", "is:mintlify", "is:gtk"}
    | {"sphinxsidebar", "documentwrapper", "toctree", "rst", "navheader", "docblock", "mdbook", "tsd", "apicontent"}
)
_FURNITURE = ("nav", "footer", "overlay", "consent", "share", "paging", "offer", "related", "aside", "tags")


def whole_part(layout: Layout, page: Page, chances: list[float]) -> range | None:
    """The pieces to keep whole, if the page is of such a kind."""
    count, total = len(page.sizes), sum(page.sizes)
    if total < SHORT_PAGE or _is_plain(page, total):
        return range(count)
    if page.kinds["documentation"] < (MIN_MANUAL_SCORE if _GENERATORS.isdisjoint(page.words) else MIN_GENERATED_SCORE):
        return None
    believed = [0, *accumulate(map(float.__mul__, chances, page.sizes))]
    holders = [range(group.start, group.end) for group in page.groups]
    marked = [range(start, end) for tag, names, start, end in layout.regions if tag == "main" or " role-main " in names]
    if page.top is not None:
        holders = [holder for holder in holders if page.top in holder]
    most = [holder for holder in holders if believed[holder.stop] - believed[holder.start] >= MOST * believed[-1]]
    part = min(most, key=len, default=range(count))
    main = min((holder for holder in marked if page.top is None or page.top in holder), key=len, default=None)
    is_index = (
        main is not None and sum(page.sizes[part.start : part.stop]) < sum(page.sizes[main.start : main.stop]) / 2
    )
    return main if main and (is_index or len(main) < len(part)) else part


def keep_whole(part: range, pieces: list[Piece], page: Page, kept: list[bool]) -> None:
    size = sum(page.sizes[part.start : part.stop])
    furniture = _marked(page, _FURNITURE if is_thread(page) else (*_FURNITURE, "comment"), size)
    headers = _marked(page, ("header",), size)
    # A list of links within the page only repeats its headings, unless it is all that the page is.
    has_contents = sum(pieces[index].tally.local for index in part) < size / 2
    titles = {piece.plain for piece in pieces if piece.level and piece.plain}
    for index, piece in enumerate(pieces):
        is_prose = page.sizes[index] >= PROSE and page.link_shares[index] < SHARES // 2
        if index not in part:
            kept[index] = kept[index] and not furniture[index] and (is_prose or piece.kind in ("code", "table"))
        elif piece.kind == "code":
            kept[index] = True
        elif page.families["consent"][index] and (page.families["overlay"][index] or not kept[index]):
            kept[index] = False
        elif (furniture[index] and not page.families["notes"][index]) or (headers[index] and piece.group):
            kept[index] = kept[index] or (is_prose and len(part) < len(pieces) and page.families["aside"][index] > 0)
        elif has_contents and piece.kind == "text" and piece.tally.local >= len(piece.plain) + piece.tally.code:
            is_term = index + 1 < len(pieces) and pieces[index + 1].text.startswith(": ")
            leads_to_section = page.families["toc"][index] or piece.plain in titles or index < (page.top or 0)
            kept[index] = is_term or not leads_to_section
        else:
            kept[index] = kept[index] or piece.kind != "text" or not 0 < len(piece.plain) <= piece.tally.control


def _marked(page: Page, families: tuple[str, ...], size: int) -> list[bool]:
    """Whether each piece is in an element of these families. One that holds most of `size` is a mere wrapper."""
    largest = max(1, SHARES * size * 3 // (4 * sum(page.sizes)))
    counts = bytes(0 < share <= largest for share in range(256))
    return list(map(any, zip(*(page.families[name].translate(counts) for name in families), strict=True)))


def _is_plain(page: Page, total: int) -> bool:
    linked = sum(map(int.__mul__, page.sizes, page.link_shares)) / SHARES
    return linked < PLAIN_PAGE * total and sum(":" not in word for word in page.words) <= MAX_PLAIN_WORDS
