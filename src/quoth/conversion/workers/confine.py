"""The bounds that a worker puts on itself, as far as each platform allows."""

import gc
import os
import sys
import threading
import time
from contextlib import suppress

MEMORY_CAP = 1024**3  # Several times what a 64 MB book needs, and less than a small bomb asks for.


def confine() -> None:
    if sys.platform == "win32":
        _cap_with_job_object()
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "darwin":  # It accepts a memory limit, but does not apply it.
        threading.Thread(target=_exit_when_over_cap, daemon=True).start()
        return
    with suppress(ValueError):  # A lower limit is already in force.
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    if sys.platform == "linux":
        _die_with_parent()


def release_memory() -> None:
    """glibc keeps what has been freed unless it is asked to give it back."""
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):  # musl has no such call, and no need of it.
            ctypes.CDLL(None).malloc_trim(0)


def _die_with_parent() -> None:
    """A closed pipe ends a worker too, but only once its parser lets go of the interpreter."""
    import ctypes

    pr_set_pdeathsig, sigkill = 1, 9
    ctypes.CDLL(None).prctl(pr_set_pdeathsig, sigkill)


def _exit_when_over_cap() -> None:
    if sys.platform == "darwin":
        import resource

        while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < MEMORY_CAP:
            time.sleep(0.05)
        os._exit(1)


def _cap_with_job_object() -> None:
    if sys.platform == "win32":
        import ctypes
        from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

        class ExtendedLimits(ctypes.Structure):  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
            _fields_ = (
                ("time_limits", c_int64 * 2),
                ("flags", c_uint32),
                ("working_set", c_size_t * 2),
                ("active_processes", c_uint32),
                ("affinity", c_size_t),
                ("scheduling", c_uint32 * 2),
                ("io_counters", c_uint64 * 6),
                ("process_memory", c_size_t),
                ("job_memory_and_peaks", c_size_t * 3),
            )

        limit_process_memory, kill_on_job_close, extended_limit_information = 0x100, 0x2000, 9
        limits = ExtendedLimits(flags=limit_process_memory | kill_on_job_close, process_memory=MEMORY_CAP)
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = c_void_p
        job = c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, extended_limit_information, ctypes.byref(limits), ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, c_void_p(kernel.GetCurrentProcess()))
