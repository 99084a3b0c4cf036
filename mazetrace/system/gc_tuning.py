"""Tuning the garbage collector and the switching of threads, so that neither makes anyone wait."""

import atexit
import gc
import sys


def keep_main_loop_quick() -> None:
    """Tune a process whose main loop must answer quickly while other threads work."""
    # By default, a busy thread keeps the loop waiting 5 ms each time that it wants the interpreter.
    sys.setswitchinterval(0.0005)
    # Once numba is loaded a full collection takes tens of milliseconds, so make those rare.
    gc.freeze()
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 1_000)


def collect_seldom() -> None:
    """Spare a command the collections that would take a third of its time to judge a search."""
    gc.set_threshold(50_000, 5, 5)  # A full collection still comes every two million objects.


def exit_quickly() -> None:
    """Skip the last collections, which take a fifth of a second once numba is loaded."""
    atexit.register(gc.freeze)
