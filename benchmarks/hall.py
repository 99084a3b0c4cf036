"""1,000 viewers who join at once, are cut off once, and see the service restart once.

Each is the `Watcher` of `mazetrace watch`, with its own sockets, on a thread of one of several
processes. Those run at the lowest priority, since real viewers have machines of their own.
"""

import multiprocessing
import os
import socket
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.queues import Queue
from multiprocessing.synchronize import Barrier, Event
from pathlib import Path

import numpy as np
import psutil

from benchmarks.measure import ms, print_table, ratio, seconds
from benchmarks.service import running_service
from shared.client.client import Client
from shared.client.subscriber import Subscriber
from shared.client.watcher import Watcher
from shared.errors import MazetraceError
from shared.protocol import messages as m
from shared.protocol.links import Link
from shared.specs.recipe import Recipe
from shared.specs.search import SearchSpec
from solver_service import solve
from solver_service.generate import generate
from solver_service.net.descriptors import make_room_for_viewers

VIEWERS, PROCESSES = 1_000, 8
_RECIPE = Recipe(101, 101, loops=0.1, seed=1)
_DELAY_MS = 2.0
_PATIENCE = 120  # Seconds.
_BETWEEN_COMMANDS = 0.01


def _audience(link: Link, together: Barrier, cut: Event, news: "Queue[str]") -> None:
    """One process's viewers. Each puts "following" in `news` at every join, and then its end."""
    os.nice(19)
    make_room_for_viewers(20 * VIEWERS // PROCESSES)
    truth = solve(generate(_RECIPE), "queue").trace

    def follow(subscriber: Subscriber) -> None:
        news.put("following")
        while subscriber.mirror is not None and not subscriber.mirror.at_end:
            subscriber.pump(0.5)

    def view() -> None:
        try:
            with Watcher(link, None, _PATIENCE, lambda text: None) as watcher:
                trace = watcher.watch(follow).replays[0].trace
        except MazetraceError as error:
            news.put(f"failed: {error}")
            return
        is_exact = trace.batch(0, len(trace)).packed() == truth.batch(0, len(truth)).packed()
        news.put("exact" if is_exact else "failed: its steps differ")

    together.wait()
    with ThreadPoolExecutor(VIEWERS // PROCESSES) as threads:
        for _ in range(VIEWERS // PROCESSES):
            threads.submit(view)
        cut.wait()
        _cut_connections()


def _cut_connections() -> None:
    for connection in psutil.Process().net_connections("tcp"):
        with suppress(OSError), socket.socket(fileno=os.dup(connection.fd)) as end:
            end.shutdown(socket.SHUT_RDWR)


class _Presenter:
    def __init__(self, control: Link) -> None:
        self.client = Client(control)
        maze = self.client.ask(m.Generate(_RECIPE), m.MazeReady).maze
        request = m.StartRun(maze, (SearchSpec("queue"),), _DELAY_MS, playing=False)
        self.run = self.client.await_outcomes(self.client.ask(request, m.RunState)).run

    def time_a_command(self) -> float:
        """At a steady pace, so that a busy spell gets as many samples as a quiet one."""
        time.sleep(_BETWEEN_COMMANDS)
        return seconds(lambda: self.client.ask(m.SetDelay(self.run, _DELAY_MS), m.RunState))

    def time_until(self, counts: Counter[str], wanted: str, number: int) -> list[float]:
        times, deadline = [], time.monotonic() + _PATIENCE
        while counts[wanted] < number and time.monotonic() < deadline:
            times.append(self.time_a_command())
        return times


def _count(news: "Queue[str]", counts: Counter[str]) -> None:
    while True:
        counts[news.get()] += 1


def run() -> None:
    spawn, counts = multiprocessing.get_context("spawn"), Counter[str]()
    together, cut, news = spawn.Barrier(PROCESSES + 1), spawn.Event(), spawn.Queue()
    threading.Thread(target=_count, args=(news, counts), daemon=True).start()
    phases: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        listen = "--listen", "127.0.0.1:17420"
        with running_service(*listen, folder=Path(folder)) as (_, control, view):
            presenter = _Presenter(control)
            idle = [presenter.time_a_command() for _ in range(1_000)]
            for _ in range(PROCESSES):
                spawn.Process(
                    target=_audience, args=(view, together, cut, news), daemon=True
                ).start()
            together.wait()
            phases["All join"] = presenter.time_until(counts, "following", VIEWERS)
            presenter.client.ask(m.StepBy(presenter.run, 500), m.RunState)
            cut.set()
            phases["All are cut off, and return"] = presenter.time_until(
                counts, "following", 2 * VIEWERS
            )
        with running_service(*listen, folder=Path(folder)) as (_, control, _):
            presenter = _Presenter(control)
            phases["All return after a restart"] = presenter.time_until(
                counts, "following", 3 * VIEWERS
            )
            presenter.client.ask(m.Play(presenter.run), m.RunState)
            phases["The run plays to its end"] = presenter.time_until(counts, "exact", VIEWERS)

    phases["The whole lecture"] = [each for times in phases.values() for each in times]
    usual = float(np.percentile(idle, 99))
    rows = [["No viewers", "", ms(usual), ""]]
    for name, times in phases.items():
        slow, taken = float(np.percentile(times, 99)), sum(times) + len(times) * _BETWEEN_COMMANDS
        rows.append([name, f"{taken:.1f} s", ms(slow), ratio(slow / usual)])
    print_table(["Phase", "Takes", "A command, 99th percentile", "Against idle"], rows)
    print(f"\n{counts['exact']:,} of {VIEWERS:,} viewers ended exact.")
    for failure in [text for text in counts if text.startswith("failed")]:
        print(f"{counts[failure]} {failure}")
