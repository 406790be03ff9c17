"""What to tell the model of a search that failed, or that fell short. Pure."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from quoth.document import one_line
from quoth.errors import CertificateError, NetworkError, ProxyError, QuothError, RateLimited, SearchFailed, Timeout
from quoth.net.resolver import LookupFailed
from quoth.searching.attempts import Attempt
from quoth.searching.cooldowns import Cooldown
from quoth.searching.decoys import missing_words
from quoth.searching.engine import HOUR, MINUTE, Engine
from quoth.searching.outcome import State
from quoth.searching.query import Query
from quoth.searching.results import Hit
from quoth.settings import config_path, where_to_set

_GET_A_KEY = "; the user can set brave_api_key, tavily_api_key, serpapi_api_key or searxng_url in {file}"
_LIMITS = (State.RATE_LIMITED, State.SPENT)
# So that a pasted paragraph is not repeated in a note.
_MAX_MISSING_WORDS = 8


def is_usable(attempt: Attempt) -> bool:
    """That Wikipedia has nothing does not mean that the web has nothing."""
    return bool(attempt.hits) or (attempt.outcome.answered and attempt.engine.general)


def failure(attempts: Sequence[Attempt], seconds: float, cooldowns: Mapping[str, Cooldown]) -> QuothError:
    """Why no engine answered."""
    failed = _failures(attempts)
    if error := _network_failure(attempts, failed, seconds):
        return error
    summary = _summary(failed)
    known = [attempt for attempt in failed if attempt.reached_engine or attempt.was_skipped]
    if all(attempt.outcome.state is State.REFUSED for attempt in failed):
        return SearchFailed(f"The search failed: {summary}")
    get_a_key = "" if any(attempt.engine.setting for attempt in failed) else _GET_A_KEY.format(file=config_path())
    waits = {attempt.engine.name: _wait(attempt, cooldowns) for attempt in known if attempt.outcome.state in _LIMITS}
    if known and len(waits) == len(known):
        unreached = ", or check the network" if len(known) < len(failed) else ""
        advice = f"Wait {duration(min(waits.values()))} before the next one{unreached}{get_a_key}."
        return RateLimited(f"The search was rate-limited: {summary}", advice, status=429)
    if any(attempt.outcome.state is State.OFF_SITE for attempt in failed):
        return SearchFailed(f"The search failed: {summary}", "Name a wider site, or fetch the site itself.")
    soonest = min(waits, key=waits.__getitem__, default=None)
    limit = f" ({soonest} can be asked again in {duration(waits[soonest])})" if soonest else ""
    return SearchFailed(
        f"The search failed: {summary}", f"Try again in a few minutes{limit}, or fetch a URL you know{get_a_key}."
    )


def notes_on(
    attempts: Sequence[Attempt], engines: Sequence[Engine], cooldowns: Mapping[str, Cooldown]
) -> Iterator[str]:
    usable = {attempt.engine.name: attempt for attempt in attempts if is_usable(attempt)}
    failed = _failures(attempts)
    reasons = {name: cooldown.detail for name, cooldown in cooldowns.items()}
    reasons |= {attempt.engine.name: attempt.outcome.detail for attempt in failed}
    for engine in engines:
        if engine.setting and engine.name in reasons and engine.name not in usable:
            yield f"{engine.name} {reasons[engine.name]}. Other engines stood in."
    for name, attempt in usable.items():
        if (read := len(attempt.engine.words(attempt.query))) < len(attempt.query.words):
            yield f"{name} searched for only the first {read} characters of the query."
    failed = [attempt for attempt in failed if not attempt.engine.setting]
    others = f" ({_summary(failed)})" if failed else ""
    if not any(attempt.hits for attempt in attempts):
        yield from (
            f"{attempt}, so a later search may find more." for attempt in usable.values() if attempt.outcome.cause
        )
        if failed and len({attempt.engine.index for attempt in usable.values()}) == 1:
            yield f"Only {' and '.join(usable)} answered{others}, so a later search may find more."
    elif not any(attempt.hits for attempt in attempts if attempt.engine.general):
        names = " and ".join(name.title() for name, attempt in usable.items() if not attempt.engine.general)
        yield f"Only {names} gave results, so they do not cover the rest of the web{others}."


def decoy_note(hits: Sequence[Hit], query: Query) -> str:
    if missing := missing_words(hits, query):
        evidence = f"no hit has {_quoted(missing)}"
    elif rare := missing_words(hits, query, at_most=len(hits) // 2):
        evidence = f"few hits have {_quoted(rare)}"
    else:
        evidence = "most of the engine's other hits lack its words"
    return (
        f"These hits may not answer the whole query: {evidence}, and no second engine confirmed them. "
        "Check them, or search again in other words."
    )


def duration(seconds: float) -> str:
    """Rounded up, so that whoever waits so long has waited enough."""
    unit, size = ("hour", HOUR) if seconds >= 2 * HOUR else ("minute", MINUTE) if seconds > 90 else ("second", 1)
    count = max(1, math.ceil(seconds / size))
    return f"{count} {unit}{'' if count == 1 else 's'}"


def _network_failure(attempts: Sequence[Attempt], failed: Sequence[Attempt], seconds: float) -> QuothError | None:
    if any(attempt.reached_engine for attempt in failed):
        return None
    asked = [attempt for attempt in failed if not attempt.was_skipped]
    for kind in (ProxyError, CertificateError):
        if (error := asked and asked[0].error) and all(isinstance(attempt.error, kind) for attempt in asked):
            return kind(error.cause, error.advice)
    # An engine that was only skipped may be the one that this network can reach, unless no name resolves.
    if len(asked) < len(failed) and not (asked and all(isinstance(attempt.error, LookupFailed) for attempt in asked)):
        return None
    if not asked or any(attempt.outcome.state is State.TIMED_OUT for attempt in asked):
        return Timeout(
            f"The search timed out after {seconds:g} s: {_summary(asked) or 'no engine was asked'}",
            f"Try again; on a slow connection the user can raise {where_to_set('search_timeout')}.",
        )
    if any(attempt.reached_engine for attempt in attempts):
        return None
    return NetworkError(f"No search engine is reachable: {asked[0]}", "Check the network connection and any proxy.")


def _wait(attempt: Attempt, cooldowns: Mapping[str, Cooldown]) -> float:
    cooldown = cooldowns.get(attempt.engine.name)
    return max(attempt.outcome.wait or 0, cooldown.remaining if cooldown else 0)


def _quoted(words: Sequence[str]) -> str:
    return " or ".join(f'"{one_line(word, 40)}"' for word in words[:_MAX_MISSING_WORDS])


def _failures(attempts: Sequence[Attempt]) -> list[Attempt]:
    """The last attempt of each engine that never answered."""
    answered = {attempt.engine for attempt in attempts if attempt.outcome.answered}
    last = {attempt.engine: attempt for attempt in attempts if attempt.outcome.state is not State.CANCELLED}
    return [attempt for engine, attempt in last.items() if engine not in answered]


def _summary(failed: Sequence[Attempt]) -> str:
    """In full for a lone engine and for those that the user set up; otherwise by state."""
    by_state = defaultdict(list)
    parts = []
    for attempt in failed:
        state = attempt.outcome.state
        if attempt.engine.setting or len(failed) == 1:
            parts.append(f"{attempt} (blocked)" if state is State.BLOCKED else str(attempt))
        else:
            label = {State.OFF_SITE: "ignored the site", State.SPENT: "out of budget"}.get(state, state)
            by_state[label].append(attempt.engine.name)
    return "; ".join(parts + [f"{', '.join(names)} {label}" for label, names in by_state.items()])
