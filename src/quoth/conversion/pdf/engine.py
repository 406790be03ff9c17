"""Ask liteparse how pages are laid out. Its text is never shown: it loses, splits and replaces characters."""

from collections.abc import Mapping, Sequence

from liteparse import LiteParse, ParsedPage, ParseError

from quoth.document import one_line
from quoth.errors import Unreadable


def lay_out(data: bytes, pages: Sequence[int], turns: Mapping[int, int]) -> list[ParsedPage]:
    """`turns` gives the degrees by which each page's text appears turned clockwise."""
    parser = LiteParse(
        ocr_enabled=False,  # Its own OCR downloads language data, past the address guard and the proxy.
        keep_headers_footers=True,  # Its own rule also drops footnotes and numbers that are content.
        output_format="text",
        extract_blocks=True,
        extract_vector_graphics=True,
        extract_annotations=True,
        extract_form_fields=True,
        page_orientation_corrections=list(turns.items()),
        target_pages=",".join(map(str, pages)),
        max_pages=pages[-1],
        quiet=True,
    )
    try:
        return list(parser.parse(data).pages)
    except ParseError as error:
        cause = one_line(str(error), 100)
        raise Unreadable(f"The PDF is damaged ({cause})", "Try other pages with #page=N, or another copy.") from None
