"""From a PDF's own coordinates to those of the page as it is read: upright, and from the top left."""

Box = tuple[float, float, float, float]


class Frame:
    def __init__(self, bounds: Box, turn: int) -> None:
        """`bounds` is the visible area's left, bottom, right and top. The text is turned clockwise by `turn`."""
        self._left, self._bottom, self._right, self._top = bounds
        self.turn = turn
        across, up = self._right - self._left, self._top - self._bottom
        self.width, self.height = (up, across) if turn % 180 else (across, up)

    def place(self, left: float, bottom: float, right: float, top: float) -> Box:
        """Left, top, right and bottom."""
        if self.turn == 0:
            return left - self._left, self._top - top, right - self._left, self._top - bottom
        if self.turn == 90:
            return self._top - top, self._right - right, self._top - bottom, self._right - left
        if self.turn == 180:
            return self._right - right, bottom - self._bottom, self._right - left, top - self._bottom
        return bottom - self._bottom, left - self._left, top - self._bottom, right - self._left
