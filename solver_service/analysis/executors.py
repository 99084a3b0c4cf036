"""Where trials run: local processes, or a Dask cluster. Both are a standard Executor."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from shared.errors import Refused

_MOST_PROCESSES = 16
_CONNECT_SECONDS = 5
_NO_WORKER_SECONDS = 30


class Workers(NamedTuple):
    executor: Executor
    check_alive: Callable[[], None] = lambda: None


@contextmanager
def local_processes() -> Iterator[Workers]:
    # Spawned, because a forked child would hold the service's sockets and pipes open.
    pool = ProcessPoolExecutor(
        min(os.cpu_count() or 1, _MOST_PROCESSES),
        multiprocessing.get_context("spawn"),
        initializer=_set_up_worker,
    )
    try:
        yield Workers(pool)
    finally:
        pool.shutdown(cancel_futures=True)


def _set_up_worker() -> None:
    """Yield the processor to the service, leave Ctrl-C to it, and never outlive it."""
    if hasattr(os, "nice"):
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
