"""`Router` against the quickest libraries for the same problems, and a command's start by size."""

import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import nano_astar
import numpy as np
import pyastar2d

import mazetrace as mt
from benchmarks.measure import interleaved, ms, print_table, ratio
from mazetrace.formats.codecs.scenarios import read_scenarios

_MAPS = ["den312d", "8room_000", "maze512-1-0"]
_PEERS_QUERIES = 320


def _cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def _on_scenarios(path: Path) -> list[str]:
    with warnings.catch_warnings(action="ignore"):
        maze = mt.load_maze(path)
    lines = read_scenarios(path.with_suffix(".map.scen"))
    lines = lines[:: len(lines) // _PEERS_QUERIES]
    starts, goals = np.array([[line.start, line.goal] for line in lines]).transpose(1, 0, 2)
    mt.Router(maze, diagonals=True).prepare()  # Compiles.
    router, walls = mt.Router(maze, diagonals=True), maze.solid.view(np.uint8)
    preparing = _cpu_seconds(router.prepare)
    assert np.allclose(router.costs(starts, goals), [float(line.published) for line in lines])
    ours = _cpu_seconds(lambda: [router.costs(starts, goals) for _ in range(10)]) / 10
    pairs = list(zip(starts.tolist(), goals.tolist(), strict=True))
    theirs = _cpu_seconds(lambda: [nano_astar.astar(walls, *pair) for pair in pairs])
    return [path.stem, ms(preparing), ms(ours / len(lines)), ratio(theirs / ours)]


def _on_float_costs() -> Iterator[list[str]]:
    dice, shape = np.random.default_rng(1), (1001, 1001)
    rows, cols = np.indices(shape)
    walls = (dice.random(shape) < 0.2) & (rows + cols > 4) & (rows + cols < 1996)
    grounds = {
        "random, 1 to 10": dice.uniform(1, 10, shape),
        "1 to 2, with 20% walls": np.where(walls, np.inf, dice.uniform(1, 2, shape)),
        "smooth hills": 1 + 4 * (np.sin(rows / 50) * np.cos(cols / 70)) ** 2,
    }
    for name, ground in grounds.items():
        weights, ends = ground.astype(np.float32), ((0, 0), (1000, 1000))

        def ours(weights: np.ndarray = weights, ends: tuple = ends) -> mt.Route | None:
            return mt.Router(weights).route(*ends)

        theirs = partial(pyastar2d.astar_path, weights, *ends)
        assert np.isclose(ours().cost, weights[tuple(theirs()[1:].T)].sum(dtype=float))
        times = interleaved({"ours": ours, "theirs": theirs})
        yield [name, ms(times["ours"]), ratio(times["theirs"] / times["ours"])]


def _fresh_commands() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        commands = {}
        for side in (101, 201, 301, 351, 401, 499, 501):
            mt.save_maze(mt.generate(side, side, loops=0.1, seed=1), file := f"{folder}/{side}.txt")
            command = [sys.executable, "-m", "mazetrace.cli", "solve", file, "--json"]
            env = os.environ | {"MAZETRACE_DATA_DIR": folder}
            commands[f"{side}²"] = partial(
                subprocess.run, command, env=env, check=True, capture_output=True
            )
        times = interleaved(commands, 3)
    for name, seconds in times.items():
        yield [name, ms(seconds), ratio(seconds / times["501²"])]


def run() -> None:
    if corpus := os.environ.get("MAZETRACE_CORPUS"):
        rows = (_on_scenarios(Path(corpus, "movingai", f"{name}.map")) for name in _MAPS)
        print_table(["Map", "Preparing", "A query", "against nano-astar"], rows)
    print_table(["Ground", "`Router(ground).route`", "against pyastar2d"], _on_float_costs())
    print_table(["Maze", "`mazetrace solve`", "against 501²"], _fresh_commands())
