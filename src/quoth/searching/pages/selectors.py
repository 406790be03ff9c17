"""Where an engine's page keeps its results."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from turbohtml import Element


def href(element: "Element") -> str:
    return element.attr("href") or ""


@dataclass(frozen=True, slots=True)
class Selectors:
    """All but `link` are CSS selectors."""

    headline: str
    """The title of each result, in or around its link."""
    block: str
    """The nearest such ancestor of a headline is the whole result."""
    snippet: str
    ads: str | None = None
    no_results: str | None = None
    """Found only on a page that says there are no results."""
    link: Callable[["Element"], str] = href
    """The address that a result's anchor stands for. A result with no anchor gives its headline."""
