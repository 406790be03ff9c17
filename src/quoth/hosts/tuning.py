"""Settings of the whole process that suit a server. The library leaves them to its program."""

import sys
from contextlib import suppress

# While a thread reads a long page, the event loop waits this long after each system call. Python's default is 5 ms.
SWITCH_SECONDS = 0.0005
# Left to itself, glibc learns to put blocks of up to 32 MB on its heaps, and then seldom gives them back.
MAPPED_FROM_BYTES = 1 << 20


def tune_for_serving() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    if sys.platform == "linux":
        import ctypes

        m_mmap_threshold = -3
        with suppress(AttributeError):  # musl has no such call, and no need of it.
            ctypes.CDLL(None).mallopt(m_mmap_threshold, MAPPED_FROM_BYTES)
