"""What a reader must be told about a PDF's text."""

from itertools import groupby

from quoth.conversion.pdf.word import UNKNOWN
from quoth.conversion.pdf.write import DOUBT
from quoth.document import Block

MOST_SPANS = 12  # Of pages, in one note.


def notes_on(blocks: list[Block], wanted: range, count: int) -> list[str]:
    notes = []
    if len(wanted) < count:
        notes.append(f"This is {_pages(list(wanted))} of {count}.")
    number, doubtful, unknown = wanted.start, {}, {}
    for block in blocks:
        number = block.level if block.kind == "page" else number
        if block.text == DOUBT:
            doubtful[number] = True
        elif UNKNOWN in block.text:
            unknown[number] = True
    if doubtful:
        notes.append(f"A table on {_pages(list(doubtful))} is given as lines, since its columns are in doubt.")
    if unknown:
        notes.append(f"{UNKNOWN} stands for a symbol that the file does not name, on {_pages(list(unknown))}.")
    return notes


def spans(numbers: list[int]) -> str:
    """Such as "1-3, 7"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    written = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(written[:MOST_SPANS]) + (" and later ones" if len(written) > MOST_SPANS else "")


def _pages(numbers: list[int]) -> str:
    return f"{'pages' if len(numbers) > 1 else 'page'} {spans(numbers)}"
