"""From an engine's fields to a hit. Pure."""

from quoth.document import one_line
from quoth.searching.dates import parse_date, split_date
from quoth.searching.links import destination
from quoth.searching.results import Hit

# Some APIs send a whole page as the snippet.
MAX_TITLE, MAX_SNIPPET = 200, 500


def make_hit(title: str | None, link: str | None, snippet: str | None, date: str | None = None) -> Hit | None:
    """From plain text. Each field becomes one line, so that none can forge a result."""
    if not (url := destination(link or "")):
        return None
    leading_date, snippet = split_date(one_line(snippet or "", MAX_SNIPPET))
    return Hit(one_line(title or "", MAX_TITLE) or url, url, snippet, parse_date(date or "") or leading_date)
