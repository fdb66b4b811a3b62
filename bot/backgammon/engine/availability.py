"""Whether this machine can run the engine, found out without loading it."""

import ctypes
import platform
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from bot.backgammon.engine.errors import Unavailable
from bot.backgammon.rules import HYPERGAMMON, Variant
from bot.runtime.i18n import _

_WINDOWS_AVX2 = 40  # PF_AVX2_INSTRUCTIONS_AVAILABLE


def why_unavailable(variant: Variant) -> str | None:
    if variant == HYPERGAMMON:
        return None
    if not is_installed():
        return _(
            "The computer cannot play or coach {variant} here: its engine is not installed.",
            variant=variant.name,
        )
    if lacks_avx2():
        return _(
            "The computer cannot play or coach {variant} here: it needs a processor with AVX2.",
            variant=variant.name,
        )
    return None


def require_available(variant: Variant) -> None:
    if why := why_unavailable(variant):
        raise Unavailable(why)


@cache
def is_installed() -> bool:
    return find_spec("bgsage") is not None


@cache
def lacks_avx2() -> bool:
    """Return whether the processor is known to lack AVX2.

    In doubt it is False: at worst the worker crashes, which the bot survives.
    """
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return False
    try:
        if sys.platform == "win32":
            return not ctypes.windll.kernel32.IsProcessorFeaturePresent(_WINDOWS_AVX2)
        if sys.platform == "darwin":
            ask = ["/usr/sbin/sysctl", "-n", "hw.optional.avx2_0"]
            return subprocess.run(ask, capture_output=True, check=False).stdout.strip() == b"0"
        return b"avx2" not in Path("/proc/cpuinfo").read_bytes().split()
    except OSError:
        return False
