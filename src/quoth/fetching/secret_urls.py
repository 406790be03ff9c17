"""Signs that a URL is itself the key to something. Pure."""

import re
from urllib.parse import unquote_plus

_SECRET_PARAMETER = re.compile(
    r"token|key$|secret|pass|pwd|auth(?!or)|sig(?:nature)?$|credential|sess|jwt|ticket|nonce|hmac|^(?:code|sid|otp|pin)$",
    re.IGNORECASE,
)


def has_secret_query(address: str) -> bool:
    """By a parameter's name, or by the look of its value."""
    query = address.partition("#")[0].partition("?")[2]
    pairs = (unquote_plus(pair).partition("=") for pair in re.split("[&;]", query))
    return any(_SECRET_PARAMETER.search(name) or looks_random(value or name) for name, _, value in pairs)


def looks_random(part: str) -> bool:
    """Words, dates and slugs change between letters and digits, or to a capital, seldom; a token does all the time."""
    changes = len(re.findall(r"(?=[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z])", part))
    longest = max(map(len, re.findall(r"[A-Za-z0-9]+", part)), default=0)
    mixed = longest >= 16 and bool(re.search(r"(?=[A-Za-z0-9]{16})[A-Za-z]*\d", part))
    return mixed or longest >= 32 or (len(part) >= 10 and changes >= 3 and changes * 5 > len(part))
