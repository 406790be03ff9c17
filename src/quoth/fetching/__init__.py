"""URL → `Document`: the cache, site adapters, walls, rendering, the archive and local files."""
