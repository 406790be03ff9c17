"""Tell a page whose fonts name the wrong characters. It looks right in a viewer, but its text is in no language."""

import re

from quoth.conversion.pdf.layout import Layout

SAMPLE_CHARACTERS = 1500
FEWEST_PIECES = 20
ODD_SHARE = 0.2  # Of 3,000 pages of manuals and reports, none had over half of this.

# Not whole words, since the space may be wrong too.
_PIECE = re.compile(r"[!-~\xc0-\xff\ue000-\uf8ff]{4,7}")
_ODD = re.compile(
    r"[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{5}|^[B-DF-HJ-NP-TV-XZ\\\[\]]++$"  # No vowels, as when the alphabet is shifted.
    r"|[\xc0-\xff]{4}|[\ue000-\uf8ff]{4}"  # Another script that passes for Latin, or for private characters.
    r"|[!-&].*(?:[!-+].*){2}|(?:[!-+].*){2}[!-&]"  # Glyphs that are numbered from `!` on.
)


def is_garbled(page: Layout) -> bool:
    """Code is left out, since it is no language either."""
    prose = " ".join(run.text for line in page.lines for run in line if not run.style.is_fixed_width)
    pieces = set(_PIECE.findall(prose, 0, SAMPLE_CHARACTERS))
    odd = sum(1 for piece in pieces if _ODD.search(piece))
    return len(pieces) >= FEWEST_PIECES and odd > ODD_SHARE * len(pieces)
