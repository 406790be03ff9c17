"""The lists, quotes and definitions that are open, and what they put before each line."""

import msgspec

from quoth.conversion.html.layout import Piece

# Deeper levels are written flat. Their indentation would grow with the square of the depth.
MAX_DEPTH = 12


class Level(msgspec.Struct, gc=False):
    marker: str
    """What stands before the first line, such as `- `."""
    indent: str
    """What stands before every other line."""
    tight: bool
    """Whether the first line may follow the line above with no gap."""
    opened_at: int = -1
    """The piece that carries the marker, once there is one."""


class Nesting:
    def __init__(self) -> None:
        self.levels: list[Level] = []
        self.group = 0
        """Counts the outermost lists, quotes and definitions."""

    def begin_group(self) -> None:
        if not self.levels:
            self.group += 1

    def write(self, piece: Piece, lines: list[str], index: int) -> None:
        """Gives the piece at `index` its text and its joint, inside the open levels."""
        first = rest = shared = ""
        tight = None
        for level in self.levels[:MAX_DEPTH]:
            if level.opened_at < 0:
                level.opened_at = index
                first += level.marker
                tight = level.tight if tight is None else tight
            else:
                first += level.indent
                shared += level.indent
                if level.indent.isspace():
                    piece.needs = level.opened_at
            rest += level.indent
        piece.group = self.group
        piece.joint = "\n" if tight else f"\n{shared.rstrip()}\n"
        piece.text = first + lines[0]
        if len(lines) > 1:
            blank = rest.rstrip()
            piece.text += "".join([f"\n{rest}{line}" if line else f"\n{blank}" for line in lines[1:]])

    def interrupt(self, index: int) -> str:
        """A heading stands at the margin and ends the items around it. Returns the number that it takes over."""
        number = ""
        for level in self.levels:
            if level.indent != "> ":
                if level.opened_at < 0 and level.marker[:1].isalnum():
                    number = level.marker
                level.opened_at, level.indent = index, ""
        return number
