"""The tests' kernels are compiled once, with bounds checks, into a cache that all of them share."""

import os
import sys
import zlib
from pathlib import Path

from mazetrace.system import jit

# numba's cache does not tell checked code from unchecked, so this is not the usual folder.
_FOLDER = Path(__file__).parent.parent / ".pytest_cache" / "kernels"
_SETTINGS = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(_FOLDER)}
# The tests' mazes are small, so optimising a kernel takes longer than it saves.
_SETTINGS |= {"NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0"}


def check_bounds_and_compile_once():
    assert "numba" not in sys.modules, "numba has already read its settings"
    _FOLDER.mkdir(parents=True, exist_ok=True)
    os.environ.update(_SETTINGS)
    if sys.platform != "win32":
        jit.Kernel._compiled_for = _taking_turns(jit.Kernel._compiled_for)


def without_bounds_checks():
    """The environment of a process whose kernels are compiled as a user's are."""
    return {name: value for name, value in os.environ.items() if name not in _SETTINGS}


def _taking_turns(compiled_for):
    """A worker waits for a kernel that another is compiling, and then finds it in the cache."""
    import fcntl

    def in_turn(kernel, args):
        signature = [kernel._function.__name__, *map(jit._numba().typeof, args)]
        with (_FOLDER / f"{zlib.crc32(str(signature).encode()):08x}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            return compiled_for(kernel, args)

    return in_turn
