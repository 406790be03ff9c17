"""`quoth doctor`: tries each engine, the proxy, the renderer and the store, or each site, and says what to fix."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import aclosing, closing, suppress
from dataclasses import dataclass
from functools import partial

import msgspec

from quoth.errors import BlockedDomain, NeedsJavaScript, ProxyError, QuothError
from quoth.fetching.render import process
from quoth.fetching.render.browsers import Browser, Job, find_browser
from quoth.fetching.sites.routes import ROUTES, Route
from quoth.net.client import Client
from quoth.net.gate import Gate
from quoth.net.hostlist import HostList
from quoth.net.policy import Policy
from quoth.net.proxy import Proxies
from quoth.net.router import Router
from quoth.searching.attempts import Attempt, possible_decoys
from quoth.searching.engine import Engine
from quoth.searching.engines import ENGINES
from quoth.searching.explanations import duration
from quoth.searching.fusion import distinct_pages
from quoth.searching.outcome import State
from quoth.settings import config_path
from quoth.store import Balance
from quoth.web import Web

OK, OFF, FAILED, DECOYS = "ok", "off", "failed", "decoys"
# A browser's first start after installation is slow.
BROWSER_SECONDS = 20

_PAGE = b"<!doctype html><p id=sum></p><script>document.getElementById('sum').textContent = 'ran ' + 6 * 7</script>"
_PAGE_RAN = b"ran 42"
_FIXES = {
    State.EMPTY: "Try again later.",
    State.BLOCKED: "Wait, or use another network or a search API key.",
    State.RATE_LIMITED: "Wait a few minutes.",
    State.NOT_UNDERSTOOD: "Update quoth, or report this.",
    State.SERVER_ERROR: "Try again later.",
    State.UNREACHABLE: "Check the network and any proxy.",
    State.TIMED_OUT: "Check the network, or raise search_timeout.",
}


@dataclass(frozen=True, slots=True)
class BudgetLeft:
    left: int
    limit: int
    seconds: float

    def __str__(self) -> str:
        return f"{self.left} of {self.limit} in {duration(self.seconds)}"


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    """An engine's or a route's, or settings, proxy, renderer or store."""
    state: str
    ms: int | None = None
    detail: str = ""
    fix: str = ""
    budget: BudgetLeft | None = None


async def run(web: Web, *, as_json: bool) -> int:
    """0 if search works and nothing that the user set up is broken. Some keyless engines are blocked on any day."""
    attempts = await web.searcher.probe()
    others = [_settings_file(), _proxy(web, attempts), await _renderer(web), await _store(web)]
    asked = {attempt.engine.name for attempt in attempts}
    unused = [_unused(kind, web) for name, kind in ENGINES.items() if name not in asked]
    engines = [_engine(attempt, web.searcher.balances.get(attempt.engine.name)) for attempt in attempts]
    checks = [*engines, *unused, *others]
    _show(checks, as_json=as_json)
    return 0 if _search_works(attempts) and all(check.state != FAILED for check in others) else 1


async def run_sites(web: Web, *, as_json: bool) -> int:
    """0 if every route gave its example. The cache and the ordinary page would hide a fault, so are not used."""
    checks = await asyncio.gather(*(_route(web, route) for route in ROUTES))
    _show(checks, as_json=as_json)
    return 1 if any(check.state == FAILED for check in checks) else 0


async def _route(web: Web, route: Route) -> Check:
    began = time.monotonic()
    try:
        document = await web.fetcher.try_route(route, Policy.of(web.settings))
    except BlockedDomain as error:
        return Check(route.name, OFF, detail=error.cause)
    except QuothError as error:
        return Check(route.name, FAILED, _ms_since(began), error.cause, error.advice)
    # A note may say that a part is missing, such as a video's transcript.
    return Check(route.name, OK, _ms_since(began), f"{len(document.markdown):,} characters", " ".join(document.notes))


def _show(checks: Sequence[Check], *, as_json: bool) -> None:
    print("\n".join(msgspec.json.encode(check).decode() for check in checks) if as_json else _table(checks))


def _search_works(attempts: Sequence[Attempt]) -> bool:
    general = [attempt for attempt in attempts if attempt.engine.general] or attempts
    set_up = [attempt for attempt in attempts if attempt.engine.setting]
    return any(map(_works, general)) and all(map(_works, set_up))


def _engine(attempt: Attempt, balance: Balance | None) -> Check:
    engine, outcome = attempt.engine, attempt.outcome
    budget = BudgetLeft(balance.left, engine.budget.limit, engine.budget.seconds) if engine.budget and balance else None
    check = partial(
        Check, engine.name, ms=None if attempt.was_skipped else round(attempt.seconds * 1000), budget=budget
    )
    if _works(attempt):
        return check(OK, detail=f"{len(attempt.hits)} hits")
    if attempt.hits:
        return check(DECOYS, detail="gave hits that do not answer the whole query", fix=_FIXES[State.BLOCKED])
    if outcome.fix:
        fix = f"You must {outcome.fix}."
    elif outcome.wait:
        fix = f"Wait {duration(outcome.wait)}."
    else:
        fix = "See the proxy." if isinstance(attempt.error, ProxyError) else _FIXES[outcome.state]
    return check(outcome.state, detail=outcome.cause or "found nothing for a common query", fix=fix)


def _works(attempt: Attempt) -> bool:
    return bool(distinct_pages(attempt.hits) - possible_decoys([attempt]))


def _unused(kind: type[Engine], web: Web) -> Check:
    lacks_key = kind.setting and not getattr(web.settings, kind.setting)
    return Check(kind.name, OFF, detail=f"needs {kind.setting}" if lacks_key else "not in engines")


def _settings_file() -> Check:
    path = config_path()
    return (
        Check("settings", OK, detail=str(path))
        if path.exists()
        else Check("settings", OFF, detail=f"{path} does not exist yet")
    )


def _proxy(web: Web, attempts: Sequence[Attempt]) -> Check:
    """Judged by how the engines fared through it."""
    proxy = Proxies(web.settings.proxy).choose("https", "example.com", 443, private=False)
    if proxy is None:
        return Check("proxy", OFF, detail="none is set")
    if any(attempt.reached_engine for attempt in attempts):
        return Check("proxy", OK, detail=str(proxy))
    if error := next((attempt.error for attempt in attempts if isinstance(attempt.error, ProxyError)), None):
        return _failed("proxy", error)
    return Check("proxy", FAILED, detail=f"nothing came through {proxy}", fix="Check its network and its CA.")


async def _renderer(web: Web) -> Check:
    try:
        browser = find_browser(web.settings)
    except NeedsJavaScript as error:
        misnamed = web.settings.render and web.settings.renderer
        return Check("renderer", FAILED if misnamed else OFF, fix=str(error))
    began = time.monotonic()
    with suppress(TimeoutError):
        async with asyncio.timeout(BROWSER_SECONDS):
            if await _runs_scripts(browser, web):
                return Check("renderer", OK, _ms_since(began), browser.name)
    detail = f"{browser.name} did not run a test page"
    return Check("renderer", FAILED, _ms_since(began), detail, "Reinstall it, or set renderer.")


async def _runs_scripts(browser: Browser, web: Web) -> bool:
    """On a page served from here, behind a gate that opens to nothing else."""
    async with await asyncio.start_server(_serve_page, "127.0.0.1") as server:
        address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        here = HostList.parse([address], "doctor", subdomains=False)
        async with (
            aclosing(Client(web.settings, Router(""), web.store.reserve)) as client,
            Gate(client, Policy(private=here, allowed_domains=here)) as gate,
        ):
            with process.profile() as folder:
                job = Job(f"http://{address}/", gate.port, BROWSER_SECONDS / 4, client.trust, folder)
                return _PAGE_RAN in (await process.run(browser, job)).html


async def _serve_page(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError, EOFError):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + _PAGE)
        await writer.drain()


async def _store(web: Web) -> Check:
    began = time.monotonic()
    try:
        info = await web.store.info()
    except QuothError as error:
        return _failed("store", error)
    return Check("store", OK, _ms_since(began), f"{info.location}, {info.entries:,} entries")


def _failed(name: str, error: QuothError) -> Check:
    return Check(name, FAILED, detail=error.cause, fix=error.advice)


def _ms_since(began: float) -> int:
    return round((time.monotonic() - began) * 1000)


def _table(checks: Sequence[Check]) -> str:
    rows = [("NAME", "STATE", "TIME", "BUDGET LEFT", "DETAIL")]
    for check in checks:
        took = "" if check.ms is None else f"{check.ms} ms"
        text = ". ".join(filter(None, (check.detail, check.fix)))
        rows.append((check.name, check.state, took, str(check.budget or ""), text))
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    return "\n".join(
        f"{name:{widths[0]}}  {state:{widths[1]}}  {took:>{widths[2]}}  {budget:{widths[3]}}  {text}"
        for name, state, took, budget, text in rows
    )
