"""Which engines the user's settings choose, and in which order a search asks them. Pure."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from quoth.document import one_line
from quoth.errors import SettingsError, UsageError
from quoth.searching.engine import Engine, Role
from quoth.searching.engines import ENGINES
from quoth.searching.query import Query
from quoth.settings import Settings, where_to_set

# Of engines that the user listed, so many are asked at once: one may be blocked and one may hang.
LISTED_WIDTH = 3


class Lineup(NamedTuple):
    primaries: list[Engine]
    reserves: list[Engine]
    """For when the primaries have brought nothing."""
    width: int
    """How many engines are asked at once, beside one hosted service."""


def chosen_engines(settings: Settings, *, serves_others: bool = False) -> list[Engine]:
    """Those with a key or an address come first."""
    if settings.engines:
        names = dict.fromkeys(name.strip().lower().replace("_", "-") for name in settings.engines)
        return sorted((_listed(name, settings) for name in names), key=lambda engine: not engine.setting)
    usable = [
        kind.from_settings(settings)
        for kind in ENGINES.values()
        if kind.role is not Role.OPT_IN
        and not (serves_others and kind.personal_use_only)
        and _is_set_up(kind, settings)
    ]
    return [engine for engine in usable if engine.private] or usable


def line_up(engines: Sequence[Engine], query: Query, cooling: Container[str], turn: int | None) -> Lineup:
    """`turn` counts the searches, for the rotation. It is None if the user listed the engines, in their own order."""
    able = [engine for engine in engines if engine.supports(query)]
    if not able:
        names, filters = ", ".join(engine.name for engine in engines), " and ".join(query.filters)
        raise UsageError(f"The chosen engines ({names}) cannot search within this {filters}", "Search without it.")
    ready = [engine for engine in able if engine.name not in cooling]
    configured = [engine for engine in ready if engine.role is Role.CONFIGURED][:1]
    language = query.script_language or query.language
    keyless = [engine for engine in ready if not engine.setting and engine.language in (None, language)]
    if turn is None:
        primaries = configured + [
            engine for engine in keyless if not (engine.is_hosted and engine.role is Role.RESERVE)
        ]
    else:
        hosted = [engine for engine in keyless if engine.role is Role.HOSTED]
        local = [engine for engine in keyless if engine.language]
        scraped = [engine for engine in keyless if engine.role is Role.SCRAPED and not engine.language]
        primaries = configured + _rotated(hosted, turn) + local + _rotated(scraped, turn)
    reserves = [engine for engine in ready if engine not in primaries]
    cooling_engines = [engine for engine in able if engine not in ready]
    return Lineup(primaries, reserves + cooling_engines, LISTED_WIDTH if turn is None else 1)


def _rotated(engines: list[Engine], turn: int) -> list[Engine]:
    first = turn % (len(engines) or 1)
    return engines[first:] + engines[:first]


def _listed(name: str, settings: Settings) -> Engine:
    if name not in ENGINES:
        raise SettingsError(
            f'There is no engine "{one_line(name, 40)}"',
            f"Correct --engines or {where_to_set('engines')}. Use {', '.join(ENGINES)}.",
        )
    kind = ENGINES[name]
    if not _is_set_up(kind, settings):
        raise SettingsError(f"The chosen engine {name} needs {where_to_set(str(kind.setting))}", "Set it.")
    return kind.from_settings(settings)


def _is_set_up(kind: type[Engine], settings: Settings) -> bool:
    return not kind.setting or bool((getattr(settings, kind.setting) or "").strip("\"'"))
