"""Outside programs that some tests need."""

import ctypes
import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# Wine makes no symbolic links, resets no connection, and does not apply the memory limit of a job.
IS_WINE = sys.platform == "win32" and hasattr(ctypes.cdll.ntdll, "wine_get_version")


def missing(what):
    """Skip the test, except in CI, where a skip would hide a broken set-up."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed, and CI must run this test")
    pytest.skip(f"{what} is not installed")


def require(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def node_file(path):
    """A file of the packages that `npm install` puts in the checkout."""
    file = ROOT / "node_modules" / path
    return file if file.exists() else missing(f"node_modules/{path}")
