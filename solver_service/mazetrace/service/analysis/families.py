"""The families of random mazes. A family, a size and a seed fix a maze."""

from collections.abc import Callable

import numpy as np

from mazetrace.generators.costs import with_costly_patches
from mazetrace.generators.from_recipe import generate
from mazetrace.generators.scatter import scatter
from mazetrace.maze.cells import SOLID, passages
from mazetrace.maze.direction import DIRECTIONS
from mazetrace.maze.maze import Maze
from mazetrace.search.solve import solve
from mazetrace.specs.experiment import Family
from mazetrace.specs.recipe import Recipe
from mazetrace.system.arrays import U64, Bools
from mazetrace.system.progress import Progress, held_at, no_progress
from mazetrace.system.splitmix import draw_below, seeded

WITH_COSTS = "with costs"

_CARVERS = ("backtracker", "prim", "kruskal", "wilson")  # Any change would change every seed.
_ROOM_PITCH = 10
_MOST_TRIES = 300


class CannotMake(Exception):
    """No maze of the family turned up at this size."""


def make_maze(
    family: str, rows: int, cols: int, seed: int, progress: Progress = no_progress
) -> Maze:
    """The first of the seed's random mazes that fits the family."""
    make, random = FAMILIES[family][1], seeded(seed)
    for _ in range(_MOST_TRIES):
        progress(0, 0)
        maze = make(rows, cols, random, progress)
        if maze is not None:
            return maze
    raise CannotMake(f"{_MOST_TRIES} tries at {rows}x{cols} gave no maze with a path")


def _with_random_ends(solid: Bools, random: U64) -> Maze:
    """A maze with random ends. Fixed corners would reward the neighbour order that points there."""
    rows, cols = solid.shape
    floor = np.flatnonzero(~solid)
    for _ in range(_MOST_TRIES):
        entrance, exit_ = (divmod(int(floor[draw_below(random, len(floor))]), cols) for _ in "SE")
        if abs(entrance[0] - exit_[0]) + abs(entrance[1] - exit_[1]) >= (rows + cols) // 3:
            return Maze.from_blocks(solid, entrance, [exit_])
    raise CannotMake(f"{_MOST_TRIES} tries at {rows}x{cols} gave no ends far enough apart")


def _carved(rows: int, cols: int, random: U64, progress: Progress, loops: float = 0) -> Maze:
    carver = _CARVERS[draw_below(random, len(_CARVERS))]
    recipe = Recipe(rows, cols, carver, loops=loops, seed=draw_below(random, 2**32))
    maze = generate(recipe, held_at(progress, 0, 0))
    solid = maze.cells == SOLID
    solid[[0, -1]] = solid[:, [0, -1]] = True  # Close the gaps where the ends were.
    return _with_random_ends(solid, random)


def _with_loops(rows: int, cols: int, random: U64, progress: Progress) -> Maze:
    return _carved(rows, cols, random, progress, loops=0.2)


def _scattered(rows: int, cols: int, random: U64, progress: Progress) -> Maze | None:
    """Scattered blocks, or None if they leave no path, as is usual in a long, narrow maze."""
    solid = scatter(rows, cols, 0.3, random)
    solid[0, 0] = solid[-1, -1] = False  # This leaves two cells that are far enough apart.
    maze = _with_random_ends(solid, random)
    return maze if solve(maze, "heap").solved else None


def _open_rooms(rows: int, cols: int, random: U64, progress: Progress) -> Maze:
    def wall_lines(length: int) -> list[int]:
        rooms = max(1, (length - 1) // _ROOM_PITCH)
        return [number * (length - 1) // rooms for number in range(rooms + 1)]

    def door(lines: list[int], room: int) -> int:
        return lines[room] + 1 + draw_below(random, lines[room + 1] - lines[room] - 1)

    levels, uprights = wall_lines(rows), wall_lines(cols)
    solid = np.zeros((rows, cols), bool)
    solid[levels] = solid[:, uprights] = True
    seed = draw_below(random, 2**32)
    plan = generate(Recipe(len(levels) - 1, len(uprights) - 1, "wilson", "walls", 0.5, seed=seed))
    east, south = passages(plan.cells)
    for row, col in np.argwhere(east):
        solid[door(levels, row), uprights[col + 1]] = False
    for row, col in np.argwhere(south):
        solid[levels[row + 1], door(uprights, col)] = False
    return _with_random_ends(solid, random)


def _no_path(rows: int, cols: int, random: U64, progress: Progress) -> Maze:
    maze = _with_loops(rows, cols, random, progress)
    solid = maze.cells == SOLID
    for direction in DIRECTIONS:
        solid[direction.step_from(maze.exits[0])] = True
    return Maze.from_blocks(solid, maze.entrance, maze.exits)


def _with_costs(rows: int, cols: int, random: U64, progress: Progress) -> Maze:
    return with_costly_patches(_open_rooms(rows, cols, random, progress), 0.4, random)


# A family's place fixes its seeds, so a new one goes last.
_ALL: list[tuple[Family, Callable[[int, int, U64, Progress], Maze | None]]] = [
    (
        Family("perfect", "One path between any two cells, carved by any of four generators."),
        _carved,
    ),
    (Family("with loops", "A perfect maze with a fifth of its inner walls opened."), _with_loops),
    (Family("scattered blocks", "30% of the cells are wall, and there is a path."), _scattered),
    (Family("open rooms", "Empty rooms about ten cells wide, joined by doors."), _open_rooms),
    (Family("no path", "A maze with loops whose exit is walled in."), _no_path),
    (
        Family(WITH_COSTS, "Open rooms, with 40% of the floor in patches that cost 2 to 9 a cell."),
        _with_costs,
    ),
]
FAMILIES = {entry[0].name: entry for entry in _ALL}
