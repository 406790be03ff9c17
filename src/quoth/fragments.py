"""What a URL's fragment may name other than a section. Fetching, reading and search must agree on it."""

import re
from collections.abc import Iterable

_PAGES = re.compile(r"(?:^|&)page=(\d{1,9})(?:-(\d{1,9}))?(?:&|$)", re.IGNORECASE)
_LINES = r"(?i)L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?"


def is_route(fragment: str) -> bool:
    """`#/x` and `#!x` tell a script which page to show."""
    return fragment.startswith(("/", "!"))


def has_lines(format_: str) -> bool:
    """Whether a file of this format is shown unchanged, so that the lines of its text are the file's own."""
    return format_ in ("text", "markdown", "json", "xml", "csv")


def line_span(fragment: str) -> tuple[int, int] | None:
    """The first and last line of `#L10`, `#L10-L20` (as GitHub writes it) or `#L10-20` (as GitLab does)."""
    if not (match := re.fullmatch(_LINES, fragment)):
        return None
    ends = max(1, int(match[1])), max(1, int(match[2] or match[1]))
    return min(ends), max(ends)


def pointer_keys(pointer: str) -> list[str]:
    """The keys in a JSON pointer (RFC 6901)."""
    return [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]


def pointer_to(keys: Iterable[str]) -> str:
    return "".join("/" + key.replace("~", "~0").replace("/", "~1").replace("%", "%25") for key in keys)


def page_span(fragment: str) -> tuple[int, int] | None:
    """The first and last page of `#page=N` or `#page=N-M`, as written."""
    match = None if is_route(fragment) else _PAGES.search(fragment)
    return (int(match[1]), int(match[2] or match[1])) if match else None


def page_part(fragment: str) -> str:
    """The pages that a fragment names, spelt one way, or nothing. The reader explains a run that makes no sense."""
    span = page_span(fragment)
    return f"page={span[0]}-{span[1]}" if span and 1 <= span[0] <= span[1] else ""


def part_and_section(fragment: str, container: str) -> tuple[str, str]:
    """What a fragment asks conversion for in a file of this kind, and what it then asks the reader for."""
    if container != "archive":
        return page_part(fragment), fragment
    # In `a.zip#docs/guide.pdf#page=3`, the second fragment is the file's own.
    path, _, section = fragment.partition("#")
    if re.search(r"(?i)\.(zip|jar|whl|tar|tgz|tar\.\w+)$", path):
        return fragment, part_and_section(section, container)[1]
    return "#".join(filter(None, (path, page_part(section)))), section
