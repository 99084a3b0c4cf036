from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from mazetrace.service.analysis import executors


@pytest.fixture
def workers_here(monkeypatch):
    """Trials run on a thread of this process, which spares the start of workers."""
    with ThreadPoolExecutor(1) as pool:
        workers = executors.Workers(pool)
        monkeypatch.setattr(executors, "local_processes", lambda: nullcontext(workers))
        yield
