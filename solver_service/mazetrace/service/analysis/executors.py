"""Where trials run: local processes, or a Dask cluster. Both are a standard Executor."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from mazetrace.errors import Refused
from mazetrace.system.progress import Progress, no_progress
from mazetrace.system.worker_processes import raise_if_stopped, worker_processes

_MOST_PROCESSES = 16
_CONNECT_SECONDS = 5
_NO_WORKER_SECONDS = 30
_SILENT_SECONDS = 30  # A scheduler that is only busy answers sooner than this.


class Workers(NamedTuple):
    executor: Executor
    check_alive: Callable[[], None] = lambda: None
    progress: Progress = no_progress  # A task calls it on its worker, and so can be stopped.


@contextmanager
def local_processes() -> Iterator[Workers]:
    with worker_processes(min(os.cpu_count() or 1, _MOST_PROCESSES)) as pool:
        yield Workers(pool, progress=raise_if_stopped)


@contextmanager
def dask_cluster(address: str) -> Iterator[Workers]:
    """Dask runs a trial again elsewhere if its worker dies."""
    from distributed import Client

    class ImpatientClient(Client):  # type: ignore[misc]
        """Dask's own client waits for ever on a port that accepts it and then says nothing."""

        def start(self, **settings: Any) -> None:
            super().start(callback_timeout=2 * _CONNECT_SECONDS, **settings)

    try:
        client = ImpatientClient(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refused("failed", f"cannot reach the Dask scheduler at {address}: {error}") from None
    last_seen = time.monotonic()

    def check_alive() -> None:
        nonlocal last_seen
        workers = None
        if client.status == "running":
            with suppress(OSError):
                workers = client.nthreads(callback_timeout=_SILENT_SECONDS)
        if workers is None:
            raise Refused("failed", f"the Dask scheduler at {address} was lost")
        if workers:
            last_seen = time.monotonic()
        elif time.monotonic() - last_seen > _NO_WORKER_SECONDS:
            raise Refused("failed", f"the Dask cluster at {address} has no workers")

    try:
        yield Workers(client.get_executor(pure=False), check_alive)
    finally:
        with suppress(TimeoutError):  # A scheduler that was lost cannot confirm it.
            client.close()  # The scheduler then drops this client's tasks.
