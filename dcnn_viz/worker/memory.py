"""How much memory this host has free, and handing back what is no longer used."""

import ctypes
import mmap
import os
import platform
from contextlib import suppress
from pathlib import Path

import psutil
import pyarrow as pa

from dcnn_viz.core.limits import MEGABYTE

# The limit and the use of a container, under version 2 and version 1 of cgroups.
CGROUP_FILES = (
    ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.stat", "anon"),
    ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory/memory.stat", "total_rss"),
)
GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None

PROCESSES = {psutil.Process()}  # those of this app: the server, and its worker while it lives


def resident_bytes() -> int:
    total = 0
    for process in PROCESSES.copy():
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def free_bytes() -> int:
    """The least that the machine, its container and DCNN_VIZ_MEMORY_MB leave. Past that last one it is negative."""
    free = [psutil.virtual_memory().available]
    with suppress(KeyError, ValueError):
        free.append(int(os.environ["DCNN_VIZ_MEMORY_MB"]) * MEGABYTE - resident_bytes())
    for limit_file, statistics_file, in_use in CGROUP_FILES:
        with suppress(OSError, ValueError, KeyError):  # no such container, or a limit of "max"
            limit = int(Path(limit_file).read_text())
            used = dict(line.split() for line in Path(statistics_file).read_text().splitlines())[in_use]
            free.append(limit - int(used))
    return min(free)


def release_freed() -> None:
    """Arrow and glibc hold on to what a large action took, where the other process cannot use it."""
    pa.default_memory_pool().release_unused()
    if GLIBC:
        GLIBC.malloc_trim(0)


def release_library_pages() -> None:
    """Loading TensorFlow touches some 300 MB of its code that training never runs. What it does run is paged in again.

    No other thread may be loading a library meanwhile.
    """
    if GLIBC is None:
        return
    for each in psutil.Process().memory_maps(grouped=False):
        if ".so" in each.path and "w" not in each.perms and not each.anonymous + each.swap:  # as it is on disk
            start, end = (int(address, 16) for address in each.addr.split("-"))
            GLIBC.madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)
