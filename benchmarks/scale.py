"""The largest mazes, the stream of steps, the generator, and starting up."""

import multiprocessing
import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import psutil
import zmq
from mazelib import Maze as TheirMaze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from msgspec.structs import replace

from benchmarks.mazes import RECIPES
from benchmarks.measure import interleaved, ms, print_table, ratio
from benchmarks.service import running_service
from mazetrace import solve
from mazetrace.client.client import Client
from mazetrace.generators.from_recipe import generate
from mazetrace.maze.maze import Maze
from mazetrace.protocol import codec
from mazetrace.protocol import messages as m
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec

_OPEN_LISTS = "stack", "queue", "heap", "astar"


def _peak_bytes_a_cell(path: Path, name: str) -> float:
    """For a process of its own: the maze, and the most that searching it adds."""
    solve(generate(Recipe(501, 501, seed=1)), name)
    maze = Maze.from_bytes(path.read_bytes())
    Path("/proc/self/clear_refs").write_text("5")  # Linux forgets the peak so far.
    before = psutil.Process().memory_info().rss
    solve(maze, name)
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    return 1 + (peak - before) / maze.size


def _largest(folder: Path) -> Iterator[list[str]]:
    for kind, recipe in RECIPES.items():
        mazes = {
            str(side): generate(replace(recipe, rows=side, cols=side)) for side in (2001, 10_001)
        }
        row = [kind]
        (folder / "maze").write_bytes(mazes["10001"].to_bytes())
        for name in _OPEN_LISTS:
            steps = [len(solve(maze, name).trace) for maze in mazes.values()]
            if steps[0] < 100_000:
                row.append("")  # It heads straight for the exit, so setting up is all its work.
                continue
            times = interleaved(
                {side: partial(solve, maze, name) for side, maze in mazes.items()}, 7
            )
            small, large = (
                taken / count for taken, count in zip(times.values(), steps, strict=True)
            )
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                memory = pool.apply(_peak_bytes_a_cell, (folder / "maze", name))
            row.append(f"{memory:.1f} B, {ratio(large / small)}")
        yield row


def _steps_a_second(client: Client, maze_id: str) -> float:
    """Steps that this process hears over PUB/SUB. Fetching is not counted."""
    request = m.StartRun(maze_id, (SearchSpec("queue"),), playing=False, recorded=False, shown=True)
    state = client.await_outcomes(client.ask(request, m.RunState))
    client.connection.set_subscribed(m.run_topic(state.run), True)
    while not any(client.connection.events(0.05)):
        client.ask(m.StepBy(state.run), m.RunState)
    start = last = time.perf_counter()
    client.ask(m.Play(state.run), m.RunState)
    heard = 0
    while events := list(client.connection.events(0.3)):
        heard += sum(len(event.masks) for event in events if isinstance(event, m.Steps))
        last = time.perf_counter()
    client.connection.set_subscribed(m.run_topic(state.run), False)
    return heard / (last - start)


def _publish_one_at_a_time(port: int, count: int) -> None:
    with zmq.Context() as context, context.socket(zmq.XPUB) as publisher:
        publisher.sndhwm = 0
        publisher.connect(f"tcp://127.0.0.1:{port}")
        publisher.recv()
        for step in range(count):
            publisher.send_multipart(
                [b"run/1/", codec.encode(m.Steps(1, 0, step, bytes(4), b"\1"))]
            )


def _one_message_a_step(count: int = 100_000) -> float:
    """The same codec between two processes, with no service and no encryption to slow it."""
    with zmq.Context() as context, context.socket(zmq.SUB) as subscriber:
        subscriber.subscribe(b"")
        port = subscriber.bind_to_random_port("tcp://127.0.0.1")
        sender = multiprocessing.get_context("spawn").Process(
            target=_publish_one_at_a_time, args=(port, count)
        )
        sender.start()
        while not subscriber.poll(50):
            pass
        start = time.perf_counter()
        for _ in range(count):
            codec.decode_event(subscriber.recv_multipart()[1])
        rate = count / (time.perf_counter() - start)
        sender.join()
    return rate


def _stream() -> list[str]:
    with running_service("--publish-rate", "1000000000") as (_, link, _), Client(link) as client:
        maze_id = client.ask(m.Generate(Recipe(4001, 4001, "scatter", density=0)), m.MazeReady).maze
        client.connection.open_events(client.welcome.events_port)
        rates = [(_steps_a_second(client, maze_id), _one_message_a_step()) for _ in range(3)]
    ours, theirs = (statistics.median(each) for each in zip(*rates, strict=True))
    what = "Steps reaching a subscriber, against one message a step"
    return [what, f"{ours / 1e6:.0f} million a second", ratio(ours / theirs)]


def _generating() -> list[str]:
    theirs = TheirMaze(1)
    theirs.generator = BacktrackingGenerator(250, 250)
    times = interleaved(
        {"ours": partial(generate, Recipe(501, 501, seed=1)), "theirs": theirs.generate}, 3
    )
    assert theirs.grid.shape == (501, 501)
    what = "Backtracker at 501², against mazelib's"
    return [what, ms(times["ours"]), ratio(times["theirs"] / times["ours"])]


def _starting(folder: Path) -> list[str]:
    env = os.environ | {"MAZETRACE_DATA_DIR": str(folder)}
    call = partial(subprocess.run, env=env, check=True, stdout=subprocess.DEVNULL)
    ours = [Path(sysconfig.get_path("scripts")) / "mazetrace", "solve", "loops"]
    bare = [sys.executable, "-c", "import numpy, zmq"]
    times = interleaved({"ours": partial(call, ours), "bare": partial(call, bare)}, 11)
    what = "`mazetrace solve loops`, against importing numpy and zmq"
    return [what, ms(times["ours"]), f"{ratio(times['ours'] / times['bare'])} the time"]


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            ["Measure", "Ours", "Ratio"], [_stream(), _generating(), _starting(Path(folder))]
        )
        print_table(["10001²", *(f"`{name}`" for name in _OPEN_LISTS)], _largest(Path(folder)))
