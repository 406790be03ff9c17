"""Where a redirect leads, and when a chain of them must stop. Pure."""

import re
from dataclasses import replace

from quoth.errors import InvalidURL, LoginRequired, RedirectError
from quoth.net.messages import Request, RequestChain, Response
from quoth.net.url import Url, parse, shown
from quoth.settings import login_advice

MAX_REDIRECTS = 20  # as in browsers
_LOGIN = (
    r"(?i)(?:^|[/._-])(?:log[-_]?[io]n|sign[-_]?(?:in|on)|sso|saml2?"
    r"|oauth2?|auth|authorize|authwall|servicelogin)(?:$|[/.])"
)


def is_login(url: Url) -> bool:
    return bool(re.search(_LOGIN, f"{url.host}{url.path}"))


def target(location: str, source: Url) -> Url:
    try:
        return parse(location, source)
    except InvalidURL:
        raise RedirectError(
            f'{source.host} redirects to "{shown(location)}", no plain http or https address', "Use another source."
        ) from None


def following(request: Request, response: Response) -> Request | None:
    """The next request, if the response is a redirect."""
    if response.status not in (301, 302, 303, 307, 308) or not response.headers.get("location"):
        return None
    url = target(response.headers["location"], request.url)
    body = request.body if response.status in (307, 308) else None
    # A validator belongs to one URL and a key to one origin, and a body's type goes with the body.
    spent = ("if-",) if body else ("if-", "content-")
    headers = {name: value for name, value in request.headers.items() if not name.lower().startswith(spent)}
    return replace(request, url=url, body=body, headers=headers if url.origin == request.url.origin else {})


def refresh_of(response: Response) -> str | None:
    """Where a `Refresh` header leads within ten seconds, as the meta tag of that name would."""
    soon = re.match(
        r"(?i)(?:10|\d)(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", response.headers.get("refresh", "")
    )
    return soon[1] if soon else None


def check_progress(chain: RequestChain, url: Url) -> None:
    """Coming back to a URL with a new cookie is progress; with the same cookies it is a loop."""
    cookies = frozenset(chain.cookies)
    looping = any(hop.url.href == url.href and hop.cookies == cookies for hop in chain.hops)
    if not looping and len(chain.hops) <= MAX_REDIRECTS:
        return
    host = chain.hops[0].url.host
    if any(is_login(hop.url) for hop in chain.hops):
        raise LoginRequired(f"{host} keeps redirecting through a login page (a login bounce)", login_advice())
    if looping or any(hop.url.href == url.href for hop in chain.hops):
        raise RedirectError(f"{host} is in a redirect loop", "Use another source.")
    raise RedirectError(f"{host} redirects more than {MAX_REDIRECTS} times, perhaps in a loop", "Use another source.")
