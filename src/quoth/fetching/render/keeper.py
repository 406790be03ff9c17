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

# Closing stdout would not show on Windows, where a venv's launcher and the console hold the pipe open too.
END_OF_DUMP = b"\0end of dump\0"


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
    with suppress(OSError):  # quoth may be gone
        os.write(1, END_OF_DUMP)
    os.read(0, 1)  # until quoth is done with the profile, or gone

    _remove(profile)


def _remove(profile: str) -> None:
    import shutil

    with suppress(OSError):  # A Chromium that was killed leaves a folder of its own, which the profile links to.
        folder = os.path.dirname(os.readlink(os.path.join(profile, "SingletonSocket")))
        for name in ("SingletonSocket", "SingletonCookie"):
            os.unlink(os.path.join(folder, name))
        os.rmdir(folder)
    shutil.rmtree(profile, ignore_errors=True)


def _die_with_keeper() -> None:
    """For when quoth is killed together with this process."""
    import ctypes

    pr_set_pdeathsig = 1
    ctypes.CDLL(None).prctl(pr_set_pdeathsig, 9)


def end_group(pid: int) -> None:
    """Ends a browser and its children at once."""
    if sys.platform == "win32":
        # Not this process's stdin: a program hangs as it starts while another thread is reading that pipe.
        command = ["taskkill", "/F", "/T", "/PID", str(pid)]
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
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
