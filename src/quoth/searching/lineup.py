"""Which engines the user's settings choose, and in which order a search asks them. Pure."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from quoth.document import one_line
from quoth.errors import SettingsError, UsageError
from quoth.searching.engine import Engine
from quoth.searching.engines import ENGINES
from quoth.searching.query import Query
from quoth.settings import Settings


class Lineup(NamedTuple):
    regulars: list[Engine]
    reserves: list[Engine]
    """For when the regulars have brought nothing."""


def chosen_engines(settings: Settings) -> list[Engine]:
    """Those with a key or an address come first."""
    if settings.engines:
        names = dict.fromkeys(name.strip().lower().replace("_", "-") for name in settings.engines)
        return sorted((_listed(name, settings) for name in names), key=lambda engine: not engine.setting)
    usable = [
        kind(_credential(kind, settings))
        for kind in ENGINES.values()
        if not kind.opt_in and (not kind.setting or _credential(kind, settings))
    ]
    return [engine for engine in usable if engine.private] or usable


def line_up(engines: Sequence[Engine], query: Query, cooling: Container[str]) -> Lineup:
    able = [engine for engine in engines if engine.suits(query)]
    if not able:
        names, filters = ", ".join(engine.name for engine in engines), " and ".join(query.filters)
        raise UsageError(f"The chosen engines ({names}) cannot search within this {filters}", "Search without it.")
    ready = [engine for engine in able if engine.name not in cooling]
    first_choice = next((engine for engine in ready if engine.setting), None)
    regulars = [engine for engine in ready if engine is first_choice or _is_regular(engine, query)]
    reserves = [engine for engine in ready if engine not in regulars]
    return Lineup(regulars, reserves + [engine for engine in able if engine not in ready])


def _is_regular(engine: Engine, query: Query) -> bool:
    return not (engine.paid or engine.opt_in) and engine.language in (None, query.script_language or query.language)


def _listed(name: str, settings: Settings) -> Engine:
    if name not in ENGINES:
        raise SettingsError(
            f'engines (QUOTH_ENGINES) lists the unknown engine "{one_line(name, 40)}"', f"Use {', '.join(ENGINES)}."
        )
    kind = ENGINES[name]
    if kind.setting and not _credential(kind, settings):
        raise SettingsError(f"engines (QUOTH_ENGINES) lists {name}, which needs {kind.setting.upper()}", "Set it.")
    return kind(_credential(kind, settings))


def _credential(kind: type[Engine], settings: Settings) -> str:
    """Without the quotes that an env file may leave on it."""
    return (getattr(settings, kind.setting) or "").strip("\"'") if kind.setting else ""
