"""The engines, one file each. To add one, write its file and name it here."""

from importlib import import_module

from quoth.searching.engine import Engine

# In the order of preference, as `module.Class`.
_REGISTERED = (
    "searxng.Searxng",
    "brave_api.BraveApi",
    "tavily.Tavily",
    "serpapi.SerpApi",
    "keenable.Keenable",
    "exa.Exa",
    "parallel.Parallel",
    "you.You",
    "duckduckgo.DuckDuckGo",
    "yahoo.Yahoo",
    "brave.Brave",
    "tavily_keyless.TavilyKeyless",
    "bing.Bing",
    "baidu.Baidu",
    "wikipedia.Wikipedia",
    "google.Google",
    "yandex.Yandex",
    "mojeek.Mojeek",
)


def _load(entry: str) -> type[Engine]:
    module, name = entry.split(".")
    engine: type[Engine] = getattr(import_module(f"{__name__}.{module}"), name)
    return engine


ENGINES = {engine.name: engine for engine in map(_load, _REGISTERED)}
