"""Web search and fetch for AI agents.

Each public name is imported on first use, so that `import quoth` costs nothing.
"""

from importlib import import_module

__version__ = "0.2.0"

TYPE_CHECKING = False  # as typing's, without the time that importing it takes
if TYPE_CHECKING:
    from quoth.blocking import fetch as fetch
    from quoth.blocking import search as search
    from quoth.conversion import convert as convert
    from quoth.document import Document as Document
    from quoth.errors import QuothError as QuothError
    from quoth.fetching.target import Grant as Grant
    from quoth.reading import Page as Page
    from quoth.reading import read as read
    from quoth.searching import Hit as Hit
    from quoth.searching import Results as Results
    from quoth.settings import Settings as Settings
    from quoth.web import Web as Web

_HOMES = {
    "Document": "document",
    "Grant": "fetching.target",
    "Hit": "searching",
    "Page": "reading",
    "QuothError": "errors",
    "Results": "searching",
    "Settings": "settings",
    "Web": "web",
    "convert": "conversion",
    "fetch": "blocking",
    "read": "reading",
    "search": "blocking",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name == "errors":
        return import_module("quoth.errors")
    if name not in _HOMES:
        raise AttributeError(f"module 'quoth' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"quoth.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
