"""What outlives a call: cached pages and searches, engines' cool-downs and budgets, and each host's pace."""

import os
from pathlib import Path

from quoth.errors import SettingsError
from quoth.settings import Settings, where_to_set
from quoth.store.base import Balance, Budget, Store, StoreInfo

__all__ = ["Balance", "Budget", "Store", "StoreInfo", "open_store"]


def open_store(settings: Settings) -> Store:
    if not settings.store:
        from quoth.store.sqlite import SqliteStore

        return SqliteStore(
            Path(os.path.expanduser(settings.cache_dir)) if settings.cache_dir else None, settings.cache_mb
        )
    try:
        from quoth.store.redis import RedisStore
    except ImportError:
        raise SettingsError(
            f"{where_to_set('store')} needs the redis package", "Install quoth's redis extra."
        ) from None
    return RedisStore(settings.store)
