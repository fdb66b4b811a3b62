"""How many workers this machine has room for."""

import os
from contextlib import suppress
from pathlib import Path

_MEMORY_A_WORKER = 450 * 2**20
"""A machine sold as 512 MB gets one, beside the bot, the worker for moves and the system itself."""
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def room_for_workers() -> int:
    by_memory = [size // _MEMORY_A_WORKER for size in _memory_limits()]
    return max(1, min([os.cpu_count() or 1, *by_memory]))


def _memory_limits() -> list[int]:
    """Return the bytes that the machine has, and that its container may use, where known."""
    limits = []
    with suppress(AttributeError, OSError, ValueError):  # Windows has no `sysconf`
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # with no limit, it says "max"
            limits.append(int(Path(file).read_text()))
    return limits
