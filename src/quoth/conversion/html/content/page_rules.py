"""What is kept for the sake of the whole page: its title, a page of contents, and a page with little text."""

from quoth.conversion.html.content.columns import SHARES
from quoth.conversion.html.content.structure import Structure

MAX_TITLE_BLOCK = 3
SHORT_PAGE = 300

_FURNITURE = ("nav", "footer", "dialog", "overlay", "consent")


def keep_title_block(structure: Structure, main_heading: int | None, kept: list[bool]) -> None:
    """The content begins at the main heading, with the few lines that stand with it."""
    if main_heading is not None and True in kept[main_heading:]:
        around = structure.containers[structure.container_of[main_heading]]
        is_small = around.end - around.start <= MAX_TITLE_BLOCK
        for index in range(around.start, around.end) if is_small else (main_heading,):
            kept[index] = True


def keep_contents(structure: Structure, main_heading: int | None, kept: list[bool]) -> None:
    """A table of contents is the content of a page that has little else under its main heading."""
    if main_heading is None or not kept[main_heading]:
        return
    last, sizes = len(kept) - kept[::-1].index(True), structure.amounts.sizes
    around = structure.containers[structure.container_of[main_heading]]
    while around.end < last:
        around = structure.containers[around.parent]
    inside = (inner for inner in structure.containers if last <= inner.start and inner.end <= around.end)
    largest = max(inside, key=lambda inner: inner.end - inner.start, default=None)
    spans = [range(index, index + 1) for index in range(last, around.end)]
    spans += [range(largest.start, largest.end)] if largest else []
    contents = max(spans, key=lambda span: sum(sizes[span.start : span.stop]), default=range(0))
    is_mostly_that = sum(sizes[contents.start : contents.stop]) > 2 * sum(map(int.__mul__, sizes, kept))
    if is_mostly_that and contents.start - last <= 1 and not structure.families["footer"][contents.start]:
        kept[last : contents.stop] = [True] * (contents.stop - last)


def keep_short_page(structure: Structure, kept: list[bool]) -> None:
    """On a page with little but furniture, the model has nothing to go by, and little is saved by dropping more."""
    named = zip(*(structure.families[name] for name in _FURNITURE), strict=True)
    size, own = 0, []
    for index, shares in enumerate(named):
        if not any(shares):
            size += structure.amounts.sizes[index]
            own.append(index)
            if size > SHORT_PAGE:
                return
    judged = kept.copy()
    if 2 * size > structure.amounts.text[-1]:  # The furniture is not what the page is for.
        kept[:] = [False] * len(kept)
    for index in own:
        kept[index] = judged[index] or structure.amounts.link_shares[index] < SHARES // 2
