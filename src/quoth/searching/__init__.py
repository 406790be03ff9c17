"""Query → Results: ask a few engines, judge each reply, and fuse the hits."""

from quoth.searching.results import Hit, Results
from quoth.searching.searcher import Searcher

__all__ = ["Hit", "Results", "Searcher"]
