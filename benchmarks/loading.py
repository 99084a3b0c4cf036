"""Loading a file at 2001x2001, and at ten times that area."""

import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PIL import Image

from benchmarks.measure import interleaved, ms, print_table, ratio
from mazetrace.formats.files import read_file, write_file
from mazetrace.formats.read_options import ReadOptions
from mazetrace.formats.writers import write_maze
from mazetrace.generators.from_recipe import generate
from mazetrace.maze.cells import SOLID
from mazetrace.maze.maze import Maze, Style
from mazetrace.specs.recipe import Recipe

SIDES = (2001, 6327)


def _in_another_convention(maze: Maze, path: Path) -> None:
    text = write_maze(maze).data.translate(bytes.maketrans(b"#.SE", b"% AB"))
    path.write_bytes(b"A big maze\r\n" + text.replace(b"\n", b"\r\n"))


WRITERS: dict[str, tuple[Style, Callable[[Maze, Path], object]]] = {
    "Our block text": ("blocks", write_file),
    "Other block text, with a title": ("blocks", _in_another_convention),
    "CSV": ("blocks", partial(write_file, kind="csv")),
    "Thin-wall text": ("walls", write_file),
    "PNG from another program": (
        "blocks",
        lambda maze, path: Image.fromarray(maze.cells != SOLID).convert("RGB").save(path, "PNG"),
    ),
}


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _rows(folder: Path) -> Iterator[list[str]]:
    for name, (style, write) in WRITERS.items():
        loads = {}
        for side in SIDES:
            maze, path = generate(Recipe(side, side, style=style, seed=1)), folder / f"{side}.txt"
            write(maze, path)
            loads[str(side)] = partial(read_file, path, ReadOptions())
            assert loads[str(side)]().maze == maze
        small, large = interleaved(loads, rounds=3).values()
        little, much = map(_peak_bytes, loads.values())
        memory = f"{little / SIDES[0] ** 2:.0f} bytes a cell"
        yield [name, ms(small), ratio(large / small), memory, ratio(much / little)]


def run() -> None:
    header = ["File", "2001²", "Time at 10× the area", "Peak memory", "Memory at 10× the area"]
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, _rows(Path(folder)))
