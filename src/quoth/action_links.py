"""Tells a link that does something, such as logging out or deleting, from one that leads to a page. Pure."""

import re
from urllib.parse import unquote

from quoth.links import Link

_LEAVES = r"(?:log|sign)[ _-]?(?:out|off)|unsubscribe"
_VERBS = (
    rf"{_LEAVES}|(?:log|sign)[ _-]?(?:in|on|up)|delete|destroy|remove|edit|(?:up|down|un)?vote|subscribe|reply|flag"
    r"|(?:un)?(?:like|follow|watch)|cancel|revoke|approve|purge|reset|deactivate|disable|add[ _-]to[ _-]cart"
)
_SESSION_END = re.compile(rf"(?i)(?:^|/)(?:{_LEAVES})(?:\.\w+)?(?:/|$)")
# A verb alone, or one with its object if a script or a record's number goes with it.
_ACTION_PATH = re.compile(
    rf"(?i)(?:^|/)(?:{_VERBS})(?:/|$|[\w-]*\.(?:php|aspx?|cgi|jsp|do)$|[\w-]*/\d+/?$|[_-](?:account|all|me)/?$)"
)
_ACTION_QUERY = re.compile(
    rf"(?i)(?:^|&)(?:(?:action|do|op|cmd|act|mode|task)=(?!view|show|read)|(?:{_VERBS}|\w*nonce|[cx]srf\w*|sesskey)(?:[=&]|$))"
)
_ACTION_TEXT = re.compile(rf"(?i)(?:{_LEAVES})(?: \S+)?|(?:delete|remove|cancel|deactivate) (?:my|this) .*")
_STATIC_PAGE = re.compile(r"(?i)\.(?:html?|md|txt|rst)$")


def is_action(link: Link) -> bool:
    """Whether following it may change something or only shows a form. A manual's page on deleting is no action."""
    address, _, query = unquote(link.url.partition("#")[0]).partition("?")
    path = address.split("/", 3)[-1] if "://" in address else address
    if _ACTION_QUERY.search(query) or _SESSION_END.search(path) or _ACTION_TEXT.fullmatch(link.text.strip()):
        return not _STATIC_PAGE.search(path) or bool(query) or bool(_SESSION_END.search(path))
    return bool(_ACTION_PATH.search(path)) and (bool(query) or not _STATIC_PAGE.search(path))
