"""Make paragraphs begin and end where their sentences do."""

from quoth.conversion.pdf.layout import Layout, Part, lines_of, text_of

FULL_LINE = 30  # Characters. A shorter text that stops without a full stop is a label, not half a sentence.


def end_lists(page: Layout) -> None:
    """A line that begins left of its item's bullet is the paragraph after the list."""
    page.parts = [piece for part in page.parts for piece in _without_outdented_tail(part)]


def join_sentences(page: Layout) -> None:
    """A paragraph that goes on in the next block or column is one."""
    parts: list[Part] = []
    for part in page.parts:
        if parts and _carries_on(parts[-1], part):
            parts[-1].sequel += [part.runs]
        else:
            parts.append(part)
    page.parts = parts


def _without_outdented_tail(part: Part) -> list[Part]:
    lines = lines_of(part.runs) if part.kind == "list_item" else []
    outdented = next((index for index, line in enumerate(lines) if line[0].left < lines[0][0].left - 3), 0)
    # The paragraph's first line may itself be indented.
    for index in range(max(1, outdented - 1), outdented + 1):
        if lines[index][0].text[0].isupper() and lines[index - 1][-1].text.endswith((".", ";", ":")):
            item, tail = ([run for line in half for run in line] for half in (lines[:index], lines[index:]))
            return [Part("list_item", item, part.level), Part("paragraph", tail)]
    return [part]


def _carries_on(above: Part, part: Part) -> bool:
    if part.kind != "paragraph" or above.kind not in ("paragraph", "list_item") or above.is_term or part.is_term:
        return False
    line, first = above.lines[-1], lines_of(part.runs)[0][0]
    end, last = text_of(line), line[-1]
    opens_mid_sentence = first.text[0].isalpha() and not first.text[0].isupper()
    if len(end) < FULL_LINE or not (end[-1].isalpha() or end[-1] in ",-、，") or not opens_mid_sentence:
        return False
    on_next_line = 0 < first.middle - last.middle < 2 * last.height and first.left < last.right
    in_next_column = first.left > last.right and first.top < last.top and abs(first.height - last.height) < 1
    return on_next_line or in_next_column
