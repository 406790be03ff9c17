"""Builds `.venv` on first use, and again when the dependencies change. Needs nothing but Python."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
# The Pythons for which every dependency has a wheel. `scripts/check-install` holds this true.
OLDEST, NEWEST = (3, 11), (3, 14)
BUILD_SECONDS = 1800

_VERSIONS = f"3.{OLDEST[1]} to 3.{NEWEST[1]}"
# A Mac with Apple silicon can also run an Intel Python, and Windows on ARM an x64 one.
_HAS_WHEELS = f"""
import platform, sys, sysconfig
sys.exit(
    not {OLDEST} <= sys.version_info[:2] <= {NEWEST}
    or sys.implementation.name != "cpython"
    or bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
    or sysconfig.get_platform() in ("win32", "win-arm64")
    or (sys.platform, platform.machine()) == ("darwin", "x86_64")
)
"""


def ensure(*extras):
    stamp = VENV / f"built-with-{'-'.join(extras)}"
    inputs = [str(ROOT).encode(), *((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))]
    wanted = hashlib.sha256(b"".join(inputs)).hexdigest()

    def is_built():
        return stamp.exists() and stamp.read_text() == wanted and shutil.which("python", path=str(BIN))

    if not is_built():
        with _alone():
            if not is_built():
                _build(extras)
                stamp.write_text(wanted)


@contextmanager
def _alone():
    """Two first runs at once must not install over each other. SQLite has the one lock that works everywhere."""
    import sqlite3

    VENV.mkdir(exist_ok=True)
    with closing(sqlite3.connect(str(VENV / "lock"), timeout=BUILD_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _build(extras):
    print(f"quoth: setting up {VENV}. This takes about a minute, once.", file=sys.stderr)
    python = str(BIN / "python")
    pip = [python, "-I", "-m", "pip"]
    if not (_has_wheels(python) and _succeeds(*pip, "--version", quiet=True)):
        base = _base_python()
        shutil.rmtree(BIN, ignore_errors=True)  # venv would keep the links to another Python
        if not _succeeds(*base, "-I", "-m", "venv", str(VENV)):
            sys.exit("quoth: Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    install = [*pip, "install", "--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt"]
    project = ["--editable", f".[{','.join(extras)}]"]
    if not _succeeds(*install, *project):
        sys.exit(_why_not_installed([*install, *project]))
    _succeeds(python, "-m", "compileall", "-q", "src", quiet=True)  # pip leaves an editable package out
    # The `render` extra has no build for Windows or musl, where an installed Chrome or Edge serves instead.
    _succeeds(*install, "--only-binary", ":all:", "lightpanda", quiet=True)


def _base_python():
    """The command for a Python that has every wheel. Failing that, for one on which pip can try to build them."""
    candidates = [[sys.executable]]
    for minor in range(NEWEST[1], OLDEST[1] - 1, -1):
        name, *options = ("py", f"-3.{minor}") if os.name == "nt" else (f"python3.{minor}",)
        if (found := shutil.which(name)) and os.path.isabs(found):  # Windows also looks in the current folder
            candidates.append([found, *options])
    fitting = next((command for command in candidates if _has_wheels(*command)), None)
    if not fitting and sys.version_info < OLDEST:
        sys.exit(f"quoth: Python {_VERSIONS} is needed. Install one of them.")
    return fitting or candidates[0]


def _has_wheels(*python):
    return _succeeds(*python, "-I", "-c", _HAS_WHEELS, quiet=True)


def _why_not_installed(install):
    """Asked for wheels alone, pip names the package that has none."""
    done = subprocess.run(
        [*(word for word in install if word != "--quiet"), "--dry-run", "--only-binary", ":all:"],
        cwd=str(ROOT),
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    said = (done.stdout + done.stderr).decode(errors="replace")
    named = re.search(r"(?:No matching distribution found for|requested \(constraint\)) ([\w.-]+)", said)
    # Without a network, pip already fails to find its build tool, which is not pinned.
    if named and "Retrying" not in said and f"\n{named[1]}==" in (ROOT / "constraints.txt").read_text():
        return (
            f"quoth: the package {named[1]} has no build for this system and Python. "
            f"Use Python {_VERSIONS} on a platform that the README lists."
        )
    return "quoth: installing the dependencies failed. Check the network connection, and run this again."


def _succeeds(*command, quiet=False):
    # Standard input and output belong to the MCP client, if one started this.
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(command, cwd=str(ROOT), stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0
    except OSError:
        return False
