"""The smallest piece of a page that is moved about."""

import msgspec

from quoth.conversion.pdf.fonts import Style

UNKNOWN = "\ufffd"  # Stands for a glyph that the file gives no character for.
NO_END = -1  # For a word after which only the gap tells whether there is a space.


class Word(msgspec.Struct, gc=False, eq=False):
    """Characters in one style with no space between them, placed in points from the upright page's top left."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    style: Style
    start: int
    end: int
    """Its place in PDFium's text. A word that starts where another ends has no space before it."""
    link: str = ""
    is_struck: bool = False

    def extend(self, piece: "Word") -> None:
        self.text, self.end = self.text + piece.text, piece.end
        self.left, self.top = min(self.left, piece.left), min(self.top, piece.top)
        self.right, self.bottom = max(self.right, piece.right), max(self.bottom, piece.bottom)
