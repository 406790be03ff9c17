"""Sites that are better read through an API or an export than as pages.

To add one, write a module with `async def fetch(api, *groups) -> Document` and give it a row in `routes.py`.
"""

from dataclasses import replace
from importlib import import_module

import msgspec

from quoth.document import Document
from quoth.errors import NetworkError, NotFound, QuothError, RateLimited, Refused, UsageError
from quoth.fetching.context import FetchContext, with_note
from quoth.fetching.sites.api import SiteApi
from quoth.fetching.sites.routes import Route, routes_for
from quoth.net.policy import Policy
from quoth.net.url import Url

__all__ = ["Fallback", "adapt", "read", "routes_for"]


class Fallback(msgspec.Struct, frozen=True):
    """Why the ordinary page has to stand in for a route."""

    route: Route
    error: QuothError
    notes: tuple[str, ...]

    @property
    def note(self) -> str:
        said = f"{self.error.cause}, so this is the ordinary page, which may lack {self.route.adds}."
        advice = [self.error.advice] if isinstance(self.error, RateLimited) else []
        return " ".join([said, *advice, *self.notes])

    def explain(self, failure: QuothError) -> QuothError:
        """The error for when the ordinary page has failed too."""
        if isinstance(self.error, RateLimited):
            cause, advice = f"{failure.cause}. {self.error.cause}", self.error.advice
            # A private repository is "not found" as a page, and a network failure may yet get a stale copy.
            if not isinstance(failure, NotFound | NetworkError | Refused):
                return RateLimited(cause, " ".join([advice, *self.notes]), status=429)
            failure.cause, failure.advice = cause, advice
        failure.advice = " ".join([failure.advice, *self.notes]).strip()
        return failure


async def adapt(context: FetchContext, url: Url, policy: Policy) -> Document | Fallback | None:
    """The site's own version of the page, by the first route that gives one. None if there is no route."""
    api, fallback = SiteApi(context, url, policy), None
    for route in routes_for(url):
        context.last_converted = None
        try:
            document = await read(route, api)
        except UsageError:
            raise
        except QuothError as error:
            if not (fallback and isinstance(fallback.error, RateLimited)):
                fallback = Fallback(route, error, tuple(api.notes))
        else:
            return replace(document, notes=(*document.notes, *api.notes))
    return fallback


async def read(route: Route, api: SiteApi) -> Document:
    url = api.url
    parts = route.match(url)
    assert parts is not None
    module, _, function = route.reader.rpartition(".")
    arguments = [route.rewrite.format(*parts, origin=url.origin_href)] if route.rewrite else parts
    document: Document = await getattr(import_module(f"{__name__}.{module}"), function)(api, *arguments)
    return with_note(document, route.note) if route.note else document
