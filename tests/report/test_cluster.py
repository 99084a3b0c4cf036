import asyncio
import json
import socket
import subprocess

import pytest
from distributed import Client as DaskClient
from distributed import LocalCluster

from mazetrace.errors import Refused
from mazetrace.protocol import messages as m
from mazetrace.service.analysis import executors
from mazetrace.specs.experiment import Experiment, Findings
from tests.processes import start, wait_until

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, its process, and two workers' processes."""
    card = tmp_path / "scheduler.json"
    # Wine may leave a killed worker's socket open, and Dask would wait five minutes to miss it.
    env = {"DASK_DISTRIBUTED__SCHEDULER__WORKER_TTL": "30s"}
    options = [*LOOPBACK, "--port", 0, "--scheduler-file", card]
    processes = [start("dask", "scheduler", *options, env=env, **QUIET)]
    try:
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        options = [address, *LOOPBACK, "--no-nanny", "--nthreads", 1]
        processes += [start("dask", "worker", *options, **QUIET) for _ in range(2)]
        with DaskClient(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, *processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def killing_midway(process):
    def progress(done, total):
        if 0 < done < total:
            process.kill()

    return progress


def test_a_cluster_gives_the_local_rows_even_when_a_worker_is_killed(cluster, start_service):
    address, scheduler, worker, _ = cluster
    request = m.Analyze(Experiment(seed=3, samples=12, rows=21, cols=21))
    local = start_service().client().ask(request, Findings)
    client = start_service("--scheduler", address).client()
    assert client.ask(request, Findings) == local
    assert client.ask(request, Findings, killing_midway(worker)) == local
    assert worker.wait(timeout=10) != 0

    with pytest.raises(Refused, match="lost"):
        client.ask(m.Analyze(Experiment(samples=500)), Findings, killing_midway(scheduler))
    with pytest.raises(Refused, match="cannot reach the Dask scheduler"):
        client.ask(request, Findings)


def test_a_port_that_accepts_and_says_nothing_is_no_scheduler(monkeypatch):
    monkeypatch.setattr(executors, "_CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(Refused, match="cannot reach"), executors.dask_cluster(address):
            pass


def test_a_scheduler_that_falls_silent_is_lost(monkeypatch):
    monkeypatch.setattr(executors, "_SILENT_SECONDS", 0.2)
    settings = {"processes": False, "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=0, host="127.0.0.1", **settings) as local:

        async def never_answer(**_):
            await asyncio.Event().wait()

        with executors.dask_cluster(local.scheduler_address) as workers:
            local.scheduler.handlers["ncores"] = never_answer
            with pytest.raises(Refused, match="was lost"):
                workers.check_alive()
