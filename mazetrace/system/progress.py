"""The one callback by which long work tells how far it has come, and can be cancelled."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# The callback hears (done, total), where a total of 0 is unknown. It may raise to cancel the work.
Progress = Callable[[int, int], None]


def no_progress(done: int, total: int) -> None:
    pass


def held_at(progress: Progress, done: int, total: int) -> Progress:
    """A callback for one part of a larger work. It can cancel, but reports fixed figures."""
    return lambda _done, _total: progress(done, total)


@contextmanager
def acquired(semaphore: threading.Semaphore, progress: Progress) -> Iterator[None]:
    """Hold the semaphore. The wait for it can be cancelled through `progress`."""
    while not semaphore.acquire(timeout=0.1):
        progress(0, 0)
    try:
        yield
    finally:
        semaphore.release()
