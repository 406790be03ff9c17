"""The parent's side of one worker."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from quoth.conversion.source import Source
from quoth.conversion.workers import wire
from quoth.conversion.workers.confine import MEMORY_CAP
from quoth.errors import Unreadable

_BOOT = "import sys; sys.path[:] = sys.argv[2:]; from quoth.conversion.workers.child import main; main(sys.argv[1])"
_PACKAGE_ROOT = Path(__file__).parents[3]
# What Python, the system's loader and Tesseract need. Keys and proxy passwords stay behind.
_INHERITED = (
    *("PATH", "PATHEXT", "SYSTEMROOT", "WINDIR", "PROGRAMFILES", "TEMP", "TMP", "TMPDIR", "LANG", "LC_ALL", "LC_CTYPE"),
    *("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "PYTHONUTF8", "PYTHONDONTWRITEBYTECODE"),
    *("PYTHONPYCACHEPREFIX", "TESSDATA_PREFIX"),
)


class Worker:
    def __init__(self, preload: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-s", "-c", _BOOT, preload, *_import_path()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(sys.executable).anchor or None,
            env={name: os.environ[name] for name in _INHERITED if name in os.environ},
            # Its own group: Ctrl-C is for the parent to handle, and Tesseract is killed along with the worker.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def wait_until_ready(self) -> None:
        wire.receive(self._replies)

    def convert(self, source: Source) -> wire.Outcome:
        try:
            wire.send(self._requests, source)
            return wire.receive_outcome(self._replies)
        except (OSError, EOFError, msgspec.DecodeError):
            raise Unreadable(
                f"The file crashed its parser or needed more than {MEMORY_CAP >> 20} MB of memory: "
                "it is damaged, too large, or a decompression bomb",
                "Try another copy.",
            ) from None

    def kill(self) -> None:
        """Safe from any thread."""
        if self._process.returncode is not None:
            return
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()


def _import_path() -> list[str]:
    """The parent's, less the current folder, where a download may pose as a module."""
    here = None
    with suppress(OSError):  # It may have been deleted.
        here = Path.cwd()
    entries = [entry for entry in sys.path if os.path.isabs(entry) and Path(entry).resolve() != here]
    return [*entries, str(_PACKAGE_ROOT)]
