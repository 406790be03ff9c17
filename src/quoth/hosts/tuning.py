"""Settings of the whole process that suit a server. The library leaves them to its program."""

import sys
from contextlib import suppress

# While a thread reads a long page, the event loop waits this long after each system call. Python's default is 5 ms.
SWITCH_SECONDS = 0.0005
# Left to itself, glibc learns to put blocks of up to 32 MB on its heaps, and then seldom gives them back.
MAPPED_FROM_BYTES = 1 << 20
# With that limit fixed, glibc would return each page's memory to the system and ask for it again for the next page.
KEPT_FREE_BYTES = 8 << 20
# macOS starts a program with 256, fewer than a busy server has sockets, and grants up to this.
OPEN_FILES = 10_240


def allow_more_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < OPEN_FILES else OPEN_FILES, hard))


def tune_for_serving() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    if sys.platform == "linux":
        import ctypes

        m_trim_threshold, m_mmap_threshold = -1, -3
        with suppress(AttributeError):  # musl has no such call, and no need of it.
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(m_mmap_threshold, MAPPED_FROM_BYTES)
            mallopt(m_trim_threshold, KEPT_FREE_BYTES)
