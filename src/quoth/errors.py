"""Every failure, in one tree. A message is one line for the model: the cause, then the next step.

QuothError
├─ UsageError                the call itself is wrong
│  ├─ SettingsError
│  └─ InvalidURL
├─ Refused                   the user's settings forbid it
│  ├─ PrivateAddress
│  ├─ LocalFile
│  └─ BlockedDomain
├─ NetworkError              no answer came
│  ├─ Timeout
│  ├─ ProxyError
│  └─ CertificateError
├─ RedirectError
├─ HTTPError                 the server answered with an error status
│  ├─ NotFound
│  └─ RateLimited
├─ Wall                      an answer came, but something stands before the content
│  ├─ Blocked
│  ├─ LoginRequired
│  ├─ ConsentRequired
│  └─ NeedsJavaScript
├─ Unreadable                the bytes did not become a document
│  ├─ UnsupportedType
│  ├─ TooLarge
│  └─ PasswordRequired
├─ Unexpected                a fault in quoth, as a batch or a server reports it
├─ Busy                      other calls left no room for this one
└─ SearchFailed              no engine gave a usable answer
"""


class QuothError(Exception):
    """The root of every failure.

    `cause` has no full stop, so that it can stand inside another sentence. `advice` is the next step, in sentences.
    """

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(cause, advice)
        self.cause = cause
        self.advice = advice

    def __str__(self) -> str:
        return f"{self.cause}. {self.advice}".rstrip()


class UsageError(QuothError, ValueError):
    """An argument is missing, ill-typed or out of range."""


class SettingsError(UsageError):
    """A setting is unknown or has a wrong value."""


class InvalidURL(UsageError):
    """The target is no http or https URL."""


class Refused(QuothError):
    """The settings forbid the target.

    `subject` is the host or folder that the user could allow, or None where no permission would help.
    """

    def __init__(self, cause: str, advice: str = "", *, subject: str | None = None) -> None:
        super().__init__(cause, advice)
        self.subject = subject


class PrivateAddress(Refused):
    """The target is on the user's own machine or network."""


class LocalFile(Refused):
    """The target is a file outside the allowed folders."""


class BlockedDomain(Refused):
    """The domain policy excludes the target."""


class NetworkError(QuothError):
    """No complete answer came."""


class Timeout(NetworkError):
    """The call's deadline passed."""


class ProxyError(NetworkError):
    """The proxy is dead or turned the request away."""


class CertificateError(NetworkError):
    """The server could not prove who it is."""


class RedirectError(QuothError):
    """Redirects loop, go on too long, or lead to something that is no web page."""


class HTTPError(QuothError):
    """The server answered with an error `status`."""

    def __init__(self, cause: str, advice: str = "", *, status: int = 0) -> None:
        super().__init__(cause, advice)
        self.status = status


class NotFound(HTTPError):
    """There is no such page or file."""


class RateLimited(HTTPError):
    """The server asks for fewer requests."""


class Wall(QuothError):
    """What came back stands in place of the content."""


class Blocked(Wall):
    """A bot challenge or a refusal of automated clients."""


class LoginRequired(Wall):
    """The content is behind a login."""


class ConsentRequired(Wall):
    """The content is behind a cookie or privacy consent page."""


class NeedsJavaScript(Wall):
    """The page is an empty shell that a script fills."""


class Unreadable(QuothError):
    """The bytes are empty or damaged, or their parser failed."""


class UnsupportedType(Unreadable):
    """A kind of file that has no text to read."""


class TooLarge(Unreadable):
    """The input is past a limit of size or memory."""


class PasswordRequired(Unreadable):
    """The file is encrypted."""


class Unexpected(QuothError):
    """A fault in quoth itself. Only its kind is told, since its own words might hold a URL or a key."""

    @classmethod
    def of(cls, error: Exception) -> "Unexpected":
        return cls(f"quoth failed unexpectedly ({type(error).__name__})", "Try another source.")


class Busy(QuothError):
    """Other calls left no room for this one."""


class SearchFailed(QuothError):
    """Every engine was blocked, unreachable or not understood."""
