"""Some engines know a region only together with a language. Pure."""

from quoth.searching.query import Query

# For the regions whose code is not also that of their main language. A language's first region is its usual one.
_REGIONS = {
    "en": ("us", "gb", "uk", "au", "ca", "ie", "in", "nz", "ph", "sg", "za"),
    "es": ("es", "ar", "cl", "co", "mx", "pe"),
    "de": ("de", "at", "ch"),
    "nl": ("nl", "be"),
    "pt": ("br",),
    "zh": ("cn", "hk", "tw"),
    "ar": ("sa",),
    "cs": ("cz",),
    "da": ("dk",),
    "el": ("gr",),
    "he": ("il",),
    "ja": ("jp",),
    "ko": ("kr",),
    "sv": ("se",),
    "uk": ("ua",),
    "vi": ("vn",),
}


def language_in(region: str) -> str:
    return next((language for language, regions in _REGIONS.items() if region in regions), region)


def market_of(query: Query) -> tuple[str, str]:
    """A language and a region: those of the settings, or else the likeliest."""
    language = query.language or query.script_language or language_in(query.region or "us")
    return language, query.region or _REGIONS.get(language, (language,))[0]
