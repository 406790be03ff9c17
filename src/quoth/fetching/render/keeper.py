"""A script: `keeper.py PROFILE COMMAND...` runs a browser, and ends it with all its children once stdin closes.

The system closes that pipe however quoth ends, `kill -9` included.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress


def main(profile: str, *command: str) -> None:
    browser = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=_die_with_keeper if sys.platform == "linux" else None,
    )
    os.write(2, str(browser.pid).encode())  # for quoth to end it, should this process be killed
    finished = threading.Event()

    def after(wait: Callable[[], object]) -> None:
        wait()
        finished.set()

    for wait in (browser.wait, lambda: os.read(0, 1)):
        threading.Thread(target=after, args=(wait,), daemon=True).start()
    finished.wait()
    _end(browser)
    os.close(1)  # tells quoth that the dump is whole
    os.read(0, 1)  # until quoth is done with the profile, or gone

    import shutil

    shutil.rmtree(profile, ignore_errors=True)


def _die_with_keeper() -> None:
    """For when quoth is killed together with this process."""
    import ctypes

    pr_set_pdeathsig = 1
    ctypes.CDLL(None).prctl(pr_set_pdeathsig, 9)


def end_group(pid: int) -> None:
    """Ends a browser and its children at once."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def _end(browser: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        end_group(browser.pid)
        return
    # A wrapper such as `docker run` can pass on the first signal, but not the second.
    for ending in (signal.SIGTERM, signal.SIGKILL):
        try:
            os.killpg(browser.pid, ending)
            browser.wait(0.2)
        except (ProcessLookupError, PermissionError):
            return
        except subprocess.TimeoutExpired:
            continue


if __name__ == "__main__":
    main(*sys.argv[1:])
