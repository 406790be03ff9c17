"""Undo the headings that are none."""

from statistics import median

from quoth.conversion.pdf.layout import Layout


def demote(page: Layout) -> None:
    """The engine also takes an option's name for a heading, and a full line of the body that opens with one."""
    size = median([run.style.size for line in page.lines for run in line] or [0])
    for zone in page.zones:
        if zone.kind == "heading" and not zone.is_bookmarked and zone.runs[0].style.size < 1.05 * size:
            words = [word for run in zone.runs for word in run.words]
            is_prose = len(words) > 8 and sum(word.style.is_bold for word in words) < len(words) / 2
            if is_prose or words[0].text[0] in "-−":
                zone.kind = "paragraph"
