"""The MCP server over HTTP: stateless, so that replicas can stand behind any load balancer."""

import hmac
import logging
import os
import signal
import socket
from types import FrameType
from urllib.parse import urlsplit

import prometheus_client as prometheus
import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from quoth.errors import QuothError, UsageError
from quoth.hosts.mcp import Tools
from quoth.net.address import literal
from quoth.net.url import authority
from quoth.settings import Settings, where_to_set
from quoth.web import Web

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8000
MAX_REQUEST_BYTES = 256 * 1024  # a call is a URL and a query
# Longer than a load balancer's own (60 s is usual), or it would reuse a connection that is just closing.
KEEP_ALIVE_SECONDS = 75
_BUCKETS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

_log = logging.getLogger("quoth")


class Metrics:
    def __init__(self) -> None:
        registry = self._registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self._calls = prometheus.Counter("quoth_calls", "Finished calls.", ["tool", "outcome"], registry=registry)
        self._seconds = prometheus.Histogram(
            "quoth_call_seconds", "Time of a call.", ["tool"], buckets=_BUCKETS, registry=registry
        )
        self.in_progress = prometheus.Gauge("quoth_calls_in_progress", "Calls in progress.", registry=registry)

    def observe(self, tool: str, outcome: str, seconds: float) -> None:
        self._calls.labels(tool, outcome).inc()
        self._seconds.labels(tool).observe(seconds)
        # No URL or query: either may be a secret.
        _log.info("tool=%s outcome=%s seconds=%.3f", tool, outcome, seconds)

    async def show(self, request: Request) -> Response:
        return Response(prometheus.generate_latest(self._registry), media_type=prometheus.CONTENT_TYPE_LATEST)


class _Server(uvicorn.Server):
    """SIGTERM lets the calls in progress finish. Ctrl-C does what it does in any other command."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._on_interrupt = signal.getsignal(signal.SIGINT)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if sig == signal.SIGINT and callable(self._on_interrupt):
            self._on_interrupt(sig, frame)
        super().handle_exit(sig, frame)


async def serve_http(web: Web, address: str) -> None:
    settings = web.settings
    host, port = _parse(address)
    is_local = host == "localhost" or bool((spelled := literal(host)) and spelled.is_loopback)
    if not is_local and not settings.token:
        raise UsageError(
            f"Anyone who reaches {host} could use this server",
            f"Set {where_to_set('token')}, or bind to {DEFAULT_HOST}.",
        )
    web.serves_others = True
    metrics = Metrics()
    tools = Tools(web, takes_grants=False, observer=metrics.observe)
    metrics.in_progress.set_function(lambda: tools.in_progress)
    app: ASGIApp = tools.server.streamable_http_app(
        stateless_http=True,
        json_response=True,  # an event stream would be cut, not drained, on SIGTERM
        max_request_body_size=MAX_REQUEST_BYTES,
        transport_security=_security(settings, host if is_local else None),
        custom_starlette_routes=[Route("/health", _health), Route("/metrics", metrics.show)],
    )
    config = uvicorn.Config(
        _behind_token(app, settings.token) if settings.token else app,
        interface="asgi3",
        log_config=None,
        access_log=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=int(settings.timeout + (settings.search_timeout or settings.timeout)) + 1,
    )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    _log.setLevel(logging.INFO)
    # uvicorn raises the signal again after draining, which would end the process before `Web` is closed.
    signal.signal(signal.SIGTERM, lambda *_: None)
    with _listen(host, port) as listener:
        _log.info("serving at http://%s/mcp", authority(host, listener.getsockname()[1]))
        await _Server(config).serve([listener])


def _parse(address: str) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//:{address}" if address.isdigit() else f"//{address}")
        return parts.hostname or DEFAULT_HOST, DEFAULT_PORT if parts.port is None else parts.port
    except ValueError:
        raise UsageError("--http is no address", f"Write it as {DEFAULT_HOST}:{DEFAULT_PORT}.") from None


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise QuothError(f"Cannot listen on {authority(host, port)}: {cause}", "Choose another address.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _security(settings: Settings, local_host: str | None) -> TransportSecuritySettings:
    """Off loopback the server's names are unknown unless listed; there the token is what stops DNS rebinding."""
    local = ("localhost", "127.0.0.1", "[::1]", local_host) if local_host else ()
    hosts = [form for name in (*local, *settings.http_hosts) for form in (name, f"{name}:*")]
    origins = [f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts]
    return TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=origins, validate_host=bool(hosts))


def _behind_token(app: ASGIApp, token: str) -> ASGIApp:
    refusal = JSONResponse({"error": "Send the server's token as a bearer token."}, 401, {"WWW-Authenticate": "Bearer"})

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        scheme, _, given = dict(scope.get("headers", ())).get(b"authorization", b"").partition(b" ")
        is_open = scope["type"] == "lifespan" or scope["path"] == "/health"
        is_known = scheme.lower() == b"bearer" and hmac.compare_digest(given.strip(), token.encode())
        await (app if is_open or is_known else refusal)(scope, receive, send)

    return guarded


async def _health(request: Request) -> Response:
    return JSONResponse({"status": "ok"})
