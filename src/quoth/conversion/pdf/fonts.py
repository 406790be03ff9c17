"""What a font's name and flags say about its type."""

import re
from dataclasses import dataclass

_FIXED_WIDTH = re.compile(
    r"(?i)mono(?!type)|courier|nimbusmon|consol|menlo|monaco|typewriter|codepro|cursor|(cm|sf|ec|tx|t1x)[si]?l?tt"
)
_BOLD = re.compile(r"(?i:bold|black|heavy|demi|-medi(?!um))|^(?:CM|SF|EC)(?:SS)?B|-Bd?(?:It?)?$")
_ITALIC = re.compile(r"(?i:ital|obli|slant)|^(?:CM|SF|EC)(?:BX)?(?:TI|SL)|-(?:Bd?)?It?$|BoldIt")
_TALL_MATH = re.compile(r"(?i)^(?:cm|mt|tx|px)ex(?!tra)|mathext")  # MT Extra has other signs in these places.
_MATH_SYMBOLS = re.compile(r"(?i)^cmb?sy|lmmathsymbols")
# TeX's fonts of signs have no such letters. PDFium gives them, by the glyph's number, for signs that it cannot name.
_TALL_SIGNS = str.maketrans("DEHIPQRSTVWXYZhijklmnopqrsbcdefg", "⟨⟩∮∮∑∏∫⋃⋂⋀⋁∑∏∫[]⌊⌋⌈⌉{}√√√√ˆˆˆ˜˜˜")
_SIGNS = str.maketrans("012389bcdefghijknpr", "′∞∈∋∀∃⌊⌋⌈⌉{}⟨⟩|‖\\√∇")
_SUBSET_TAG = re.compile(r"^[A-Z]{6}\+")


@dataclass(slots=True, eq=False)
class Style:
    """A font at one size and angle. The words of a page share a few."""

    size: float
    """In points."""
    is_level: bool = True
    """Whether it runs across the page, once the page is upright."""
    is_bold: bool = False
    is_fixed_width: bool = False
    marks: str = ""
    """What Markdown puts around such text."""
    is_tall_math: bool = False
    """Whether it is TeX's font for sums, integrals and the brackets of a matrix."""
    signs: dict[int, int] | None = None
    """What the letters that PDFium gives for it stand for."""
    is_unmapped: bool = False
    """Whether the file does not say which characters its glyphs are."""


def style_of(font: str, size: float, *, is_level: bool) -> Style:
    name = _SUBSET_TAG.sub("", font)
    is_bold, is_fixed_width = bool(_BOLD.search(name)), bool(_FIXED_WIDTH.search(name))
    marks = "`" if is_fixed_width else "*" * (2 * is_bold + bool(_ITALIC.search(name)))
    is_tall_math = bool(_TALL_MATH.search(name))
    signs = _TALL_SIGNS if is_tall_math else _SIGNS if _MATH_SYMBOLS.search(name) else None
    return Style(size, is_level, is_bold, is_fixed_width, marks, is_tall_math, signs)
