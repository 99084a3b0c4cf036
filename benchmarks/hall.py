"""1,000 viewers who join at once, are cut off once, and see the service restart once.

Each is the `Watcher` of `mazetrace watch`, with its own sockets, on a thread of one of several
processes. Real viewers have machines of their own, so these keep to half of the cores, and the
service and the presenter to the other half. It needs Linux and two cores.
"""

import multiprocessing
import os
import socket
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.queues import Queue
from multiprocessing.synchronize import Barrier, Event
from pathlib import Path

import numpy as np
import psutil

from benchmarks.measure import ms, print_table, ratio, seconds
from benchmarks.service import running_service
from mazetrace import solve
from mazetrace.client.client import Client
from mazetrace.client.private_service import ONE_MATHS_THREAD
from mazetrace.client.subscriber import Subscriber
from mazetrace.client.watcher import Watcher
from mazetrace.errors import MazetraceError
from mazetrace.generators.from_recipe import generate
from mazetrace.protocol import messages as m
from mazetrace.protocol.links import Link
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from mazetrace.system.descriptors import make_room_for_viewers
from mazetrace.system.gc_tuning import keep_main_loop_quick

VIEWERS, PROCESSES = (
    1_000,
    40,
)  # With more threads each, they would mostly wait for the interpreter.
_RECIPE = Recipe(45, 45, loops=0.1, seed=1)
_DELAY_MS = 10.0
_PATIENCE = 120  # Seconds.
_BETWEEN_COMMANDS = 0.01
_IDLE = "Before anyone joins"


def _audience(link: Link, together: Barrier, cut: Event, news: "Queue[str]") -> None:
    """One process's viewers. Each puts "following" in `news` at every join, and then its end."""
    sys.setswitchinterval(1)  # Otherwise each waiting thread wakes 200 times a second.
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
        request = m.StartRun(maze, (SearchSpec("queue"),), _DELAY_MS, playing=False, shown=True)
        self.run = self.client.await_outcomes(self.client.ask(request, m.RunState)).run

    def time_a_command(self) -> float:
        """At a steady pace, so that a busy spell gets as many samples as a quiet one."""
        time.sleep(_BETWEEN_COMMANDS)
        return seconds(lambda: self.client.ask(m.SetDelay(self.run, _DELAY_MS), m.RunState))


def _time_until(is_over: Callable[[], bool], presenters: list[_Presenter]) -> list[list[float]]:
    """The presenters take turns. Each row has a time for each of them."""
    rows, deadline = [], time.monotonic() + _PATIENCE
    while not is_over() and time.monotonic() < deadline:
        rows.append([presenter.time_a_command() for presenter in presenters])
    return rows


def _count(news: "Queue[str]", counts: Counter[str]) -> None:
    while True:
        counts[news.get()] += 1


def _lecture(counts: Counter[str], news: "Queue[str]") -> Iterator[tuple[str, list[list[float]]]]:
    """Each phase, with the times of commands to the hall's service and to one with no viewers."""
    spawn = multiprocessing.get_context("spawn")
    cores = sorted(os.sched_getaffinity(0))
    own_cores, viewers_cores = cores[: len(cores) // 2], cores[len(cores) // 2 :]
    os.sched_setaffinity(0, own_cores)
    together, cut = spawn.Barrier(PROCESSES + 1), spawn.Event()

    def until(wanted: str, each: int) -> list[list[float]]:
        return _time_until(lambda: counts[wanted] >= each * VIEWERS, [presenter, unwatched])

    with tempfile.TemporaryDirectory() as folder, running_service() as (_, other, _):
        unwatched = _Presenter(other)
        hall = partial(running_service, "--listen", "127.0.0.1:17420", folder=Path(folder))
        with hall() as (_, control, view):
            presenter = _Presenter(control)
            yield (
                _IDLE,
                [[presenter.time_a_command(), unwatched.time_a_command()] for _ in range(1_000)],
            )
            os.sched_setaffinity(0, viewers_cores)  # New processes inherit it.
            for _ in range(PROCESSES):
                spawn.Process(
                    target=_audience, args=(view, together, cut, news), daemon=True
                ).start()
            os.sched_setaffinity(0, own_cores)
            together.wait()
            yield "All join", until("following", 1)
            presenter.client.ask(m.StepBy(presenter.run, 100), m.RunState)
            cut.set()
            yield "All are cut off, and return", until("following", 2)
        with hall() as (_, control, _):
            presenter = _Presenter(control)
            yield "All return after a restart", until("following", 3)
            presenter.client.ask(m.Play(presenter.run), m.RunState)
            yield "The run plays to its end", until("exact", 1)
    os.sched_setaffinity(0, cores)


def run() -> None:
    os.environ.update(ONE_MATHS_THREAD)
    keep_main_loop_quick()
    counts, news = Counter[str](), multiprocessing.get_context("spawn").Queue()
    threading.Thread(target=_count, args=(news, counts), daemon=True).start()
    phases = dict(_lecture(counts, news))
    phases["The whole lecture"] = [row for name in phases if name != _IDLE for row in phases[name]]
    idle = np.percentile(phases[_IDLE], 99, axis=0)[0]
    rows = []
    for name, times in phases.items():
        slow, unwatched = np.percentile(times, 99, axis=0)
        taken = np.sum(times) + np.size(times) * _BETWEEN_COMMANDS
        rows.append([name, f"{taken:.0f} s", ms(slow), ratio(slow / idle), ratio(slow / unwatched)])
    print_table(
        ["Phase", "Takes", "A command", "Against idle", "Against an unwatched service"], rows
    )
    print(f"\n{counts['exact']:,} of {VIEWERS:,} viewers ended exact.")
    for failure in [text for text in counts if text.startswith("failed")]:
        print(f"{counts[failure]} {failure}")
