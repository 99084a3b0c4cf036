"""Where trials run: local processes, or a Dask cluster. Both are a standard Executor."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import NamedTuple

from shared.errors import Cancelled, Refused
from shared.system.progress import Progress, no_progress

_MOST_PROCESSES = 16
_CONNECT_SECONDS = 5
_NO_WORKER_SECONDS = 30

# In a local worker: a pipe that becomes readable once the service wants no more of its work.
_stop_signal: Connection | None = None


class Workers(NamedTuple):
    executor: Executor
    check_alive: Callable[[], None] = lambda: None
    progress: Progress = no_progress  # A task calls it on its worker, and so can be stopped.


@contextmanager
def local_processes() -> Iterator[Workers]:
    stop_signal, stop_sender = multiprocessing.Pipe(duplex=False)
    # Spawned, because a forked child would hold the service's sockets and pipes open.
    pool = ProcessPoolExecutor(
        min(os.cpu_count() or 1, _MOST_PROCESSES),
        multiprocessing.get_context("spawn"),
        initializer=_set_up_worker,
        initargs=(stop_signal,),
    )
    try:
        yield Workers(pool, progress=_raise_if_stopped)
    finally:
        with stop_signal, stop_sender:
            stop_sender.send("stop")  # No worker reads it, so all of them see it.
            pool.shutdown(cancel_futures=True)


def _raise_if_stopped(done: int, total: int) -> None:
    if _stop_signal is not None and _stop_signal.poll():
        raise Cancelled("cancelled")


def _set_up_worker(stop_signal: Connection) -> None:
    """Yield the processor to the service, leave Ctrl-C to it, and never outlive it."""
    global _stop_signal
    _stop_signal = stop_signal
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        multiprocessing.connection.wait([parent.sentinel])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def dask_cluster(address: str) -> Iterator[Workers]:
    """Dask runs a trial again elsewhere if its worker dies."""
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refused("failed", f"cannot reach the Dask scheduler at {address}: {error}") from None
    last_seen = time.monotonic()

    def check_alive() -> None:
        nonlocal last_seen
        if client.status != "running":
            raise Refused("failed", f"the Dask scheduler at {address} was lost")
        if client.nthreads():
            last_seen = time.monotonic()
        elif time.monotonic() - last_seen > _NO_WORKER_SECONDS:
            raise Refused("failed", f"the Dask cluster at {address} has no workers")

    try:
        yield Workers(client.get_executor(pure=False), check_alive)
    finally:
        client.close()  # The scheduler then drops this client's tasks.
