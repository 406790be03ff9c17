"""What to tell the model of a search that failed, or that fell short. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from quoth.errors import CertificateError, NetworkError, ProxyError, QuothError, RateLimited, SearchFailed, Timeout
from quoth.searching.asking import Attempt
from quoth.searching.engine import Engine
from quoth.searching.health import Cooldown
from quoth.searching.reply import State

_GET_A_KEY = "the user can set BRAVE_API_KEY, TAVILY_API_KEY, SERPAPI_API_KEY or SEARXNG_URL"


def is_usable(attempt: Attempt) -> bool:
    """That Wikipedia has nothing does not mean that the web has nothing."""
    return bool(attempt.hits) or (attempt.reply.answered and attempt.engine.general)


def failure(attempts: Sequence[Attempt], seconds: float) -> QuothError:
    """Why no engine answered."""
    failed = _failures(attempts)
    heard = [attempt for attempt in failed if attempt.got_through]
    summary = _summary(failed)
    if not heard:
        for kind in (ProxyError, CertificateError):
            if failed and all(isinstance(attempt.error, kind) for attempt in failed):
                return kind(str(failed[0].error))
        if not failed or any(attempt.reply.state is State.TIMED_OUT for attempt in failed):
            return Timeout(
                f"The search timed out after {seconds:g} s: {summary or 'no engine was asked'}",
                "Try again; on a slow connection the user can raise search_timeout (QUOTH_SEARCH_TIMEOUT).",
            )
        if not any(attempt.got_through for attempt in attempts):
            cause = failed[0] if len(failed) > 1 else summary
            return NetworkError(
                f"No search engine is reachable: {cause}", "Check the network connection and any proxy."
            )
    if all(attempt.reply.state is State.REFUSED for attempt in failed):
        return SearchFailed(f"The search failed: {summary}")
    advice = "" if any(attempt.engine.setting for attempt in failed) else f"; {_GET_A_KEY}"
    if heard and all(attempt.reply.state is State.RATE_LIMITED for attempt in heard):
        return RateLimited(
            f"The search was rate-limited: {summary}", f"Wait a minute before the next one{advice}.", status=429
        )
    return SearchFailed(
        f"The search failed: {summary}", f"Try again in a few minutes, or fetch a URL you know{advice}."
    )


def notes_on(
    attempts: Sequence[Attempt], engines: Sequence[Engine], cooldowns: Mapping[str, Cooldown]
) -> Iterator[str]:
    answered = {attempt.engine.name: attempt.engine for attempt in attempts if is_usable(attempt)}
    failed = _failures(attempts)
    reasons = {name: cooldown.detail for name, cooldown in cooldowns.items() if cooldown.active}
    reasons |= {attempt.engine.name: attempt.reply.detail for attempt in failed}
    for engine in engines:
        if engine.setting and engine.name in reasons and engine.name not in answered:
            yield f"{engine.name} {reasons[engine.name]}. Other engines stood in."
    failed = [attempt for attempt in failed if not attempt.engine.setting]
    others = f" ({_summary(failed)})" if failed else ""
    if not any(attempt.hits for attempt in attempts):
        if failed and len({engine.index for engine in answered.values()}) == 1:
            yield f"Only {' and '.join(answered)} answered{others}, so a later search may find more."
    elif not any(attempt.hits for attempt in attempts if attempt.engine.general):
        names = " and ".join(name.title() for name, engine in answered.items() if not engine.general)
        yield f"Only {names} gave results, so they do not cover the rest of the web{others}."


def _failures(attempts: Sequence[Attempt]) -> list[Attempt]:
    """The last attempt of each engine that never answered."""
    answered = {attempt.engine for attempt in attempts if attempt.reply.answered}
    last = {attempt.engine: attempt for attempt in attempts if attempt.reply.state is not State.CANCELLED}
    return [attempt for engine, attempt in last.items() if engine not in answered]


def _summary(failed: Iterable[Attempt]) -> str:
    """In full for a lone engine and for those that the user set up; otherwise by state."""
    failed = list(failed)
    by_state = defaultdict(list)
    parts = []
    for attempt in failed:
        if attempt.engine.setting or len(failed) == 1:
            blocked = attempt.reply.state is State.BLOCKED
            parts.append(f"{attempt} (blocked)" if blocked else str(attempt))
        else:
            by_state[attempt.reply.state].append(attempt.engine.name)
    return "; ".join(parts + [f"{', '.join(names)} {state}" for state, names in by_state.items()])
