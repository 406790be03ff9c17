"""Which browser there is, and how each kind is told to dump a page through the gate."""

import base64
import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import msgspec

from quoth.errors import NeedsJavaScript
from quoth.net.trust import Trust
from quoth.settings import Settings, where_to_set

_CHROMIUM_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)
_HEAP_MB = 512
_NET_LOG = "network.json"
_LOGGED_START = re.compile(rb'"url":("http(?:[^"\\]|\\.)*").*("source":\{"id":\d+,)')
_LOGGED_STATUS = re.compile(rb'"headers":\["HTTP/[\d.]+ (\d{3})')
# Some of Chromium's own services have no switch but their address. It never connects to port 9.
_NOWHERE = "http://127.0.0.1:9"


@dataclass(frozen=True, slots=True)
class Job:
    url: str
    gate_port: int
    settle_seconds: float
    trust: Trust
    profile: Path
    secret_variables: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Dump:
    url: str
    status: int
    html: bytes


@dataclass(frozen=True)
class Browser(ABC):
    program: Sequence[str]

    @property
    def name(self) -> str:
        return type(self).__name__

    @abstractmethod
    def command(self, job: Job) -> list[str]: ...

    @abstractmethod
    def read(self, output: bytes, job: Job) -> Dump: ...


class _Report(msgspec.Struct):
    url: str | None = None
    http_status: int | None = None
    content: str | None = None


class Lightpanda(Browser):
    def command(self, job: Job) -> list[str]:
        milliseconds = int(job.settle_seconds * 1000)
        return [
            *self.program,
            *("fetch", "--json", "--dump", "html", "--log-level", "fatal"),
            *("--http-proxy", f"socks5h://127.0.0.1:{job.gate_port}"),
            *(
                "--wait-until",
                "networkidle",
                "--wait-ms",
                str(milliseconds),
                "--terminate-ms",
                str(milliseconds + 1000),
            ),
            *("--v8-max-heap-mb", str(_HEAP_MB)),
            *(("--ca-cert", job.trust.bundle.path) if job.trust.own else ()),
            job.url,
        ]

    def read(self, output: bytes, job: Job) -> Dump:
        try:
            report = msgspec.json.decode(output.decode(errors="replace"), type=_Report)
        except msgspec.DecodeError:
            report = _Report()
        url = report.url if report.url and report.url.startswith("http") else job.url
        return Dump(url, report.http_status or 0, (report.content or "").encode())


class Chromium(Browser):
    def command(self, job: Job) -> list[str]:
        _write_preferences(job)
        milliseconds = int(job.settle_seconds * 1000)
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        return [
            *self.program,
            *("--headless", "--dump-dom", f"--user-data-dir={job.profile}", "--disable-gpu", "--mute-audio"),
            *(f"--virtual-time-budget={milliseconds}", f"--timeout={milliseconds}"),
            *(f"--js-flags=--max-old-space-size={_HEAP_MB}", "--blink-settings=imagesEnabled=false"),
            f"--log-net-log={job.profile / _NET_LOG}",
            # No way round the gate: not for loopback, DNS, QUIC or WebRTC.
            *(f"--proxy-server=socks5://127.0.0.1:{job.gate_port}", "--proxy-bypass-list=<-loopback>"),
            *("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"),
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
            # No reports to its maker, and no look into the user's keychain.
            *("--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"),
            *("--disable-breakpad", "--disable-domain-reliability", "--disable-extensions", "--no-pings"),
            *(f"--gaia-url={_NOWHERE}", f"--component-updater=url-source={_NOWHERE}", f"--gcm-checkin-url={_NOWHERE}"),
            *("--password-store=basic", "--use-mock-keychain"),
            "--disable-features=NetworkTimeServiceQuerying,OptimizationHints,MediaRouter,AutofillServerCommunication",
            *(("--no-sandbox",) if is_root else ()),  # it will not start as root otherwise
            job.url,
        ]

    def read(self, output: bytes, job: Job) -> Dump:
        """It dumps an error page like any other, so the status and the final URL come from its network log."""
        url, status, navigation = job.url, 0, None
        with suppress(OSError), open(job.profile / _NET_LOG, "rb") as log:
            for line in log:
                if b'"request_type":"main frame"' in line and (started := _LOGGED_START.search(line)):
                    url, status, navigation = msgspec.json.decode(started[1]), 0, started[2]
                elif navigation and navigation in line and (answered := _LOGGED_STATUS.search(line)):
                    status = int(answered[1])
        return Dump(url, status, output if status else b"")


def _write_preferences(job: Job) -> None:
    certificates = [base64.b64encode(certificate).decode() for certificate in job.trust.own]
    preferences = {"certificates": {"ca_certificates": certificates}, "download_restrictions": 3}
    (job.profile / "Default").mkdir()
    (job.profile / "Default" / "Preferences").write_bytes(msgspec.json.encode(preferences))


def find_browser(settings: Settings) -> Browser:
    """Raises with the step that would give one."""
    if not settings.render:
        raise NeedsJavaScript(f"Rendering is off; the user can turn it on with {where_to_set('render')}")
    if settings.renderer:
        program = [os.path.expanduser(settings.renderer[0]), *settings.renderer[1:]]
        if not shutil.which(program[0]):
            raise NeedsJavaScript(
                f"The program that {where_to_set('renderer')} names was not found; the user must fix it"
            )
        names = [os.path.basename(word).lower() for word in program]
        return Chromium(program) if any("chrom" in name or "edge" in name for name in names) else Lightpanda(program)
    if lightpanda := _packaged_lightpanda() or _on_path("lightpanda"):
        return Lightpanda([lightpanda])
    if chromium := next(filter(None, (_on_path(os.path.expandvars(name)) for name in _CHROMIUM_NAMES)), None):
        return Chromium([chromium])
    raise NeedsJavaScript("To render it, the user can install quoth's render extra, or Chromium, Chrome or Edge")


def _packaged_lightpanda() -> str | None:
    """Found without importing its package, which is AGPL."""
    spec = find_spec("lightpanda")
    return _on_path(str(Path(spec.origin).with_name("lightpanda"))) if spec and spec.origin else None


def _on_path(name: str) -> str | None:
    found = shutil.which(name)
    return found if found and os.path.isabs(found) else None  # Windows also looks in the current folder
