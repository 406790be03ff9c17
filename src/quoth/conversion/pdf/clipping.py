"""Text that lies outside the area it may be drawn in, as the rest of a cropped figure does, is not on the page."""

import ctypes
from typing import Any

import pypdfium2
from pypdfium2 import raw

from quoth.conversion.pdf.frame import Box


def is_clipped(text: pypdfium2.PdfTextPage, index: int) -> bool:
    """Whether nothing shows of the text object that draws a character."""
    drawn = raw.FPDFText_GetTextObject(text, index)
    area = _clip_area(drawn) if drawn else None
    bounds = [ctypes.c_float() for _ in range(4)]
    if area is None or not raw.FPDFPageObj_GetBounds(drawn, *bounds):
        return False
    left, bottom, right, top = (bound.value for bound in bounds)
    return right < area[0] or top < area[1] or left > area[2] or bottom > area[3]


def _clip_area(drawn: Any) -> Box | None:
    """Left, bottom, right and top, in the same space as the object's own bounds."""
    clip = raw.FPDFPageObj_GetClipPath(drawn)
    boxes = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip) if clip else 0):
        points = [
            (x.value, y.value)
            for index in range(raw.FPDFClipPath_CountPathSegments(clip, path))
            if raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
        ]
        if points:
            xs, ys = zip(*points, strict=True)
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
    if not boxes:
        return None
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return max(lefts), max(bottoms), min(rights), min(tops)
