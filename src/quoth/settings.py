"""Settings, and where they load from: arguments, then `QUOTH_*` variables, then one TOML file."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec

from quoth.errors import SettingsError

Seconds = Annotated[float, msgspec.Meta(gt=0, le=86_400)]
Names = tuple[str, ...]

PROXY_SCHEMES = ("http", "https", "socks4", "socks4a", "socks5", "socks5h")
_CONVENTIONAL = ("brave_api_key", "tavily_api_key", "serpapi_api_key", "searxng_url")
_SWITCHES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
# Kubernetes and Docker links announce a service named quoth in variables such as QUOTH_PORT.
_NOT_SETTINGS = re.compile(r"CONFIG$|(.*_)?(PORT|SERVICE)(_|$)")


def _secret() -> Any:
    return field(default=None, repr=False)


@dataclass(frozen=True, init=False)
class Settings:
    """What is not passed comes from the environment, then the user's file. `docs/settings.md` explains each."""

    allow_private: bool | Names = False
    allow_files: bool | Names = False
    allowed_domains: Names = ()
    blocked_domains: Names = ()

    proxy: str | None = _secret()
    ca_file: str | None = None
    headers: dict[str, dict[str, str]] | None = field(default=None, repr=False, hash=False)
    timeout: Seconds = 30.0
    identity: Literal["browser-first", "plain-first", "plain-only"] = "browser-first"
    host_rate: Annotated[float, msgspec.Meta(ge=0)] = 10.0

    max_chars: Annotated[int, msgspec.Meta(ge=0)] | None = None
    archive: bool | None = None
    render: bool = True
    renderer: Names = ()
    github_token: str | None = _secret()
    stackexchange_key: str | None = _secret()

    cache: bool = True
    cache_dir: str | None = None
    cache_mb: Annotated[int, msgspec.Meta(ge=1)] = 256
    store: str | None = _secret()

    engines: Names = ()
    max_results: Annotated[int, msgspec.Meta(ge=1, le=20)] = 5
    search_timeout: Seconds | None = None
    safe_search: Literal["off", "moderate", "strict"] = "moderate"
    region: Annotated[str, msgspec.Meta(pattern="^[A-Za-z]{2}$")] | None = None
    language: Annotated[str, msgspec.Meta(pattern="^[A-Za-z]{2,3}$")] | None = None
    contact: Annotated[str, msgspec.Meta(pattern="^[ -~]*$", max_length=200)] | None = None
    search_log: str | None = None
    brave_api_key: str | None = _secret()
    tavily_api_key: str | None = _secret()
    serpapi_api_key: str | None = _secret()
    searxng_url: str | None = _secret()

    token: str | None = _secret()
    http_hosts: Names = ()
    max_calls: Annotated[int, msgspec.Meta(ge=1)] = 256

    def __init__(self, **arguments: object) -> None:
        given = [*_from_file(), *_from_environment(os.environ), *((k, v, k) for k, v in arguments.items())]
        strongest = {name: (value, source) for name, value, source in given}
        for name, (value, source) in strongest.items():
            object.__setattr__(self, name, _parse(name, value, source))
        object.__setattr__(self, "_given", frozenset(strongest))
        if self.proxy:
            proxy_scheme(self.proxy, strongest["proxy"][1])
        if self.ca_file and not os.path.isfile(os.path.expanduser(self.ca_file)):
            raise SettingsError(f"{strongest['ca_file'][1]} names no file", "Give the path of a PEM certificate.")

    def is_turned_off(self, name: str) -> bool:
        """Whether the user said `false`, rather than nothing."""
        return name in vars(self)["_given"] and getattr(self, name) is False


_TYPES: dict[str, Any] = {setting.name: setting.type for setting in fields(Settings)}


def proxy_scheme(proxy: str, source: str) -> str:
    """The kind of proxy; a bare `host:port` is an HTTP one. No error shows the URL, which may hold a password."""
    named = re.match(r"([A-Za-z][\w+.-]*)://", proxy)
    scheme = named[1].lower() if named else "http"
    if scheme == "socks":  # as GNOME and some VPN clients write it
        return "socks5"
    if scheme not in PROXY_SCHEMES:
        raise SettingsError(f"{source} has the unknown scheme {scheme!r}", f"Use one of {', '.join(PROXY_SCHEMES)}.")
    return scheme


def config_path() -> Path:
    """Never the current folder: a cloned repository must not be able to loosen the guard."""
    if named := os.environ.get("QUOTH_CONFIG"):
        return Path(os.path.expanduser(named))
    import platformdirs

    return platformdirs.user_config_path("quoth", appauthor=False) / "config.toml"


def where_to_set(name: str) -> str:
    """A setting as an error names it. The file comes first, since many MCP clients pass a server few variables."""
    return f"{name} in {config_path()} (or {'' if name in _CONVENTIONAL else 'QUOTH_'}{name.upper()})"


def login_advice() -> str:
    return f"Use a public source. If the user has a login, they can set or renew it under headers in {config_path()}."


def _from_file() -> Iterator[tuple[str, object, str]]:
    path = config_path()
    if not os.environ.get("QUOTH_CONFIG") and not os.path.exists(path):
        return
    import tomllib

    import chardet

    try:
        data = path.read_bytes()
        table = tomllib.loads(data.decode(chardet.detect(data)["encoding"] or "utf-8"))
    except OSError as error:
        raise SettingsError(f"Cannot read the settings file {path}: {error.strerror}", "Check QUOTH_CONFIG.") from None
    except ValueError as error:
        raise SettingsError(f"{path} is not valid TOML: {error}", "Correct that line.") from None
    for key, value in table.items():
        yield key.lower().replace("-", "_"), value, f"{key} in {path}"


def _from_environment(environment: Mapping[str, str]) -> Iterator[tuple[str, object, str]]:
    for name in _CONVENTIONAL:
        if value := environment.get(name.upper(), "").strip():
            yield name, value, name.upper()
    for variable, value in environment.items():
        key = variable.removeprefix("QUOTH_")
        # An empty variable is an unset one, except that an empty proxy means none.
        if key != variable and not _NOT_SETTINGS.match(key) and (value.strip() or key == "PROXY"):
            yield key.lower(), value, variable


def _parse(name: str, value: object, source: str) -> object:
    if name not in _TYPES:
        import difflib

        close = difflib.get_close_matches(name, _TYPES, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"The settings are: {', '.join(_TYPES)}."
        raise SettingsError(f"{source} is not a setting", f"{advice}")
    expected = _TYPES[name]
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, str):
        value = _from_text(name, value.strip())
    elif isinstance(value, list | tuple | set | frozenset):
        value = [os.fspath(item) if isinstance(item, os.PathLike) else item for item in value]
    try:
        return msgspec.convert(value, expected, strict=False)
    except msgspec.ValidationError as error:
        if name == "headers":
            advice = 'Write [headers."wiki.example.com"], with the quotes, and under it Name = "value".'
            raise SettingsError(f"{source} has a wrong value", advice) from None
        choices = f"Use one of {', '.join(get_args(expected))}" if get_origin(expected) is Literal else error
        raise SettingsError(f"{source} has a wrong value", f"{choices}.") from None


def _from_text(name: str, text: str) -> object:
    """A variable is always text, while its setting may be a switch or a list."""
    expected = _TYPES[name]
    options = (expected, *get_args(expected))
    if bool in options and text.lower() in _SWITCHES:
        return _SWITCHES[text.lower()]
    if get_origin(expected) is Literal:
        return text.lower()
    if name == "headers":
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(text)
    if Names not in options:
        return text
    if text.startswith('["'):  # JSON, for items that hold the separators
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(text)
    if name == "renderer":
        import shlex

        try:
            return [text] if os.path.isfile(text) else shlex.split(text.replace("\\", "\\\\"))
        except ValueError as error:
            raise SettingsError(f"The renderer setting is no command: {error}", "Close its quotes.") from None
    separators = rf"[,{os.pathsep}\n]" if name == "allow_files" else r"[,;\s]"
    return [item.strip() for item in re.split(separators, text) if item.strip()]
