"""The tests' kernels are compiled once, with bounds checks, into a cache that all of them share."""

import os
import sys
from pathlib import Path
from unittest.mock import patch

from mazetrace.system import jit
from mazetrace.system.jit import background
from mazetrace.system.jit.background import Need

_FOLDER = Path(__file__).parent.parent / ".pytest_cache" / "kernels"
_SETTINGS = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(_FOLDER)}
# The tests' mazes are small, so optimising a kernel takes longer than it saves.
_SETTINGS |= {"NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0"}


def check_bounds_and_compile_once():
    assert "numba" not in sys.modules, "numba has already read its settings"
    os.environ.update(_SETTINGS)
    jit._need_for = _by_size_alone
    background._IDLE_SECONDS = 60  # A new compiling process would compile the helpers again.


def without_bounds_checks():
    """The environment of a process whose kernels are compiled as a user's are."""
    return {name: value for name, value in os.environ.items() if name not in _SETTINGS}


def once_compiled(work):
    """The result of work that calls kernels' machine code, however small it is."""
    with patch.object(jit, "COMPILE_FROM_CELLS", 0):
        return jit.Handover(work, 0).attempt()


@jit.helper
def _item_at(array, index):
    return array[jit.unsigned(index)]


@jit.Kernel
def sum_of_two(array, own_index, helpers_index):
    return array[own_index] + _item_at(array, helpers_index)


def _by_size_alone(cells, in_one_piece):
    """Otherwise, which engine a test ran would depend on the clock and on the tests before it."""
    return Need.NOW if cells >= jit.COMPILE_FROM_CELLS else Need.NONE
