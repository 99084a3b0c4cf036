"""One service over a long lesson: its answers during a search, and its memory."""

import time
from functools import partial

import numpy as np
import psutil

from benchmarks.measure import ms, print_table, ratio, seconds
from benchmarks.service import running_service
from mazetrace.client.client import Client
from mazetrace.protocol import messages as m
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec

QUEUE = (SearchSpec("queue"),)


def _latency(presenter: Client) -> list[str]:
    maze = presenter.generate(Recipe(2001, 2001, loops=0.1, seed=1))[0]
    request = m.StartRun(maze.id, QUEUE, playing=False, shown=True)
    state = presenter.await_outcomes(presenter.ask(request, m.RunState))
    idle = [seconds(partial(presenter.ask, m.Pause(state.run), m.RunState)) for _ in range(2_000)]
    busy: list[float] = []
    while len(busy) < 2_000:  # Only commands that are sent while a search is being computed.
        state = presenter.ask(m.StartRun(maze.id, (SearchSpec("heap"),), shown=True), m.RunState)
        while not state.computed and len(busy) < 2_000:
            start = time.perf_counter()
            state = presenter.ask(m.SetDelay(state.run, 0), m.RunState)
            busy.append(time.perf_counter() - start)
        presenter.ask(m.CancelRun(state.run), m.RunState)
    slow, quick = np.percentile(busy, 99), np.percentile(idle, 99)
    return [
        "A command during a 2001² search, 99th percentile",
        f"{ms(slow)}, {ratio(slow / quick)} idle",
    ]


def _memory() -> list[str]:
    with running_service() as (pid, control, _), Client(control) as client:
        sizes = {}
        for number in range(1, 1_001):
            maze = client.ask(m.Generate(Recipe(41, 41, seed=number)), m.MazeReady).maze
            client.await_outcomes(client.ask(m.StartRun(maze, QUEUE, shown=True), m.RunState))
            sizes[number] = psutil.Process(pid).memory_info().rss
    growth = f"{ratio(sizes[1_000] / sizes[300])} that after 300, when its caches are full"
    return ["Memory after 1,000 runs", f"{sizes[1_000] >> 20} MiB, {growth}"]


def run() -> None:
    with running_service() as (_, control, _), Client(control) as presenter:
        print_table(["Measure", "Result"], [_latency(presenter), _memory()])
