"""Queueing for work of which only so much may run at once."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def taking_a_turn(turns: threading.Semaphore, report: Callable[[int, int], None]) -> Iterator[None]:
    """`report` is called while it waits, and may raise to cancel."""
    while not turns.acquire(timeout=0.1):
        report(0, 0)
    try:
        yield
    finally:
        turns.release()
