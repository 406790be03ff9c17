"""What an error status means for the model. Pure."""

from http import HTTPStatus

from quoth.document import one_line
from quoth.errors import Blocked, HTTPError, LoginRequired, NotFound, QuothError, RateLimited
from quoth.net.messages import Response
from quoth.net.retries import retry_after
from quoth.settings import login_advice

_PHRASES = {status.value: f" {status.phrase}" for status in HTTPStatus}


def status_error(response: Response) -> QuothError:
    status, host = response.status, response.url.host
    named = f"HTTP {status}{_PHRASES.get(status, '')}"
    wait = retry_after(response)
    later = f"in {wait:.0f} s" if wait else "later"
    if status in (404, 410):
        url = one_line(response.url.href, 200)
        return NotFound(
            f"There is no page at {url} ({named})", "Do not guess URLs: search for the right one.", status=status
        )
    if status == 401:
        return LoginRequired(f"{host} needs a login for this page ({named})", login_advice())
    if status in (403, 999):
        return Blocked(f"{host} refused the request ({named})", "Use another source.")
    if status == 429:
        return RateLimited(
            f"{host} is rate-limiting requests ({named})", f"Try again {later}, or use another source.", status=429
        )
    if status >= 500:
        return HTTPError(
            f"{host} has a server error ({named})", f"Try again {later}, or use another source.", status=status
        )
    return HTTPError(
        f"{host} answered {named}{_reason(response)}", "Check the URL, or use another source.", status=status
    )


def _reason(response: Response) -> str:
    """An API says what is wrong with a request in a short body."""
    kind = response.content_type or ""
    said = one_line(response.body[:1000].decode(errors="replace"), 200) if "json" in kind or "plain" in kind else ""
    return f", saying: {said}" if said else ""
