"""Each stage on the way from a file to pixels, through a real service, at 2001x2001."""

import contextlib
import io
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import ms, print_table
from benchmarks.service import running_service
from mazetrace.cli.results import print_json
from mazetrace.cli.searching import collect_results
from mazetrace.client.client import Client
from mazetrace.formats.files import load_maze, save_maze
from mazetrace.generators.from_recipe import generate
from mazetrace.protocol import messages as m
from mazetrace.render.frame import Frame
from mazetrace.render.image import draw_image
from mazetrace.render.palette import LIGHT
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec


def _stages(client: Client, file: Path) -> Iterator[str]:
    """Does each stage, and then yields its name."""
    maze = load_maze(file)
    yield "Parse block text"
    client.put_maze(maze)
    yield "Upload and check"
    state = client.ask(m.StartRun(maze.id, (SearchSpec("queue"),), recorded=False), m.RunState)
    [search] = collect_results(client, maze, state)
    yield "Search, and fetch the path"
    [replay] = client.fetch_run(maze, state).replays
    yield "Fetch and replay every step"
    draw_image(Frame.at(replay, len(replay)), LIGHT, 1_200)
    yield "Draw the first picture"
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())):
        print_json(search.as_json())
    yield "Print the path as JSON"


def run() -> None:
    times: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder, running_service() as (_, link, _):
        file = Path(folder) / "maze.txt"
        for seed in range(8):  # A new maze each time, since the service keeps those that it has.
            save_maze(generate(Recipe(2001, 2001, seed=seed)), file)
            with Client(link) as client:
                start = time.perf_counter()
                for stage in _stages(client, file):
                    times.setdefault(stage, []).append(time.perf_counter() - start)
                    start = time.perf_counter()
    medians = {stage: statistics.median(taken[1:]) for stage, taken in times.items()}
    whole = sum(medians.values())
    rows = [[stage, ms(taken), f"{taken / whole:.0%}"] for stage, taken in medians.items()]
    print_table(["Stage", "Time", "Share"], [*rows, ["All", ms(whole), ""]])
