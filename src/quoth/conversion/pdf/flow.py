"""Make paragraphs begin and end where their sentences do."""

import re

from quoth.conversion.pdf.layout import Page, Part, lines_of, unwrapped

FULL_LINE = 30  # Characters. A shorter text that stops without a full stop is a label, not half a sentence.

_BOLD_FONT = re.compile(r"(?i)bold|black|heavy|demi|medi|bx|-b")


def mend(page: Page) -> None:
    parts: list[Part] = []
    for part in (piece for whole in page.parts for piece in _without_outdented_tail(whole)):
        _drop_false_bold(part)
        if parts and _carries_on(parts[-1], part):
            above = parts[-1]
            if above.emphasis != part.emphasis:
                above.text, part.text, above.emphasis = above.emphasised, part.emphasised, ""
            above.text = unwrapped([above.text, part.text])
            above.runs += part.runs
        else:
            parts.append(part)
    page.parts = parts


def _without_outdented_tail(part: Part) -> list[Part]:
    """A line that begins left of its item's bullet is the paragraph after the list."""
    lines = lines_of(part.runs) if part.kind == "list_item" else []
    outdented = next((index for index, line in enumerate(lines) if line[0].left < lines[0][0].left - 3), 0)
    for index, line in enumerate(lines[: outdented + 1]):
        # The paragraph's first line may itself be indented.
        if index >= max(1, outdented - 1) and line[0].text[0].isupper():
            item, opening, rest = part.text.partition(f" {line[0].text[:FULL_LINE]}")
            if item.endswith((".", ";", ":")) and opening and item.count("*") % 2 == 0:
                part.text, part.runs = item, [run for above in lines[:index] for run in above]
                return [part, Part("paragraph", opening[1:] + rest, [run for tail in lines[index:] for run in tail])]
    return [part]


def _drop_false_bold(part: Part) -> None:
    """liteparse makes a whole line bold when it opens with a word in fixed-width type."""
    others = (run.font for run in part.runs if not run.is_fixed_width)
    if any(run.is_fixed_width for run in part.runs) and not any(map(_BOLD_FONT.search, others)):
        part.emphasis = part.emphasis.replace("**", "")
        if part.kind in ("paragraph", "list_item"):
            part.text = re.sub(r"(?<!\\)\*\*", "", part.text)


def _carries_on(above: Part, part: Part) -> bool:
    if part.kind != "paragraph" or above.kind not in ("paragraph", "list_item") or not (above.runs and part.runs):
        return False
    end = above.text.rstrip("*")
    if len(end) < FULL_LINE or not (end[-1].isalpha() or end[-1] in ",-") or not part.text.lstrip("*")[:1].islower():
        return False
    last, first = above.runs[-1], part.runs[0]
    on_next_line = 0 < first.middle - last.middle < 1.8 * last.height and first.left < last.right
    in_next_column = first.left > last.right and first.top < last.top and abs(first.height - last.height) < 1
    return on_next_line or in_next_column
