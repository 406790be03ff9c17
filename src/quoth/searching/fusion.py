"""Reciprocal-rank fusion, with one vote for each index. Pure."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from quoth.searching.attempts import Attempt
from quoth.searching.links import page_key
from quoth.searching.results import Hit

# The usual constant (Cormack, Clarke and Büttcher, 2009). Agreement then counts for more than rank.
K = 60
# Beside hits from the whole web, a narrow engine adds only a few of its own, after the others.
MAX_NARROW_HITS = 2


def fuse(attempts: Sequence[Attempt]) -> list[Hit]:
    """The attempts come in the order of preference, and each engine's pages in theirs. That order breaks ties."""
    versions: dict[Hashable, list[Hit]] = defaultdict(list)
    votes: dict[Hashable, dict[str, float]] = defaultdict(dict)
    ranks: Counter[str] = Counter()
    general = set()
    for attempt in attempts:
        engine = attempt.engine
        for hit in attempt.hits:
            key = page_key(hit.url)
            ranks[engine.name] += 1
            votes[key][engine.index] = max(votes[key].get(engine.index, 0), 1 / (K + ranks[engine.name]))
            versions[key].append(replace(hit, engines=(engine.name,)))
            if engine.general:
                general.add(key)
    ranked = sorted(votes, key=lambda key: -sum(votes[key].values()))
    narrow = [key for key in ranked if key not in general][: MAX_NARROW_HITS if general else None]
    return [_merged(versions[key]) for key in (*(key for key in ranked if key in general), *narrow)]


def distinct_pages(hits: Iterable[Hit]) -> set[Hashable]:
    return {page_key(hit.url) for hit in hits}


def _merged(versions: list[Hit]) -> Hit:
    return Hit(
        title=min(versions, key=lambda hit: hit.title == hit.url or hit.title.endswith(("…", "..."))).title,
        url=min(versions, key=lambda hit: not hit.url.startswith("https:")).url,
        snippet=max((hit.snippet for hit in versions), key=len),
        date=next((hit.date for hit in versions if hit.date), None),
        engines=tuple(dict.fromkeys(hit.engines[0] for hit in versions)),
    )
