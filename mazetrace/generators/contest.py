"""A maze that keeps the rules of a micromouse contest.

Walls are built between posts, and never so as to close a ring, so every cell can be reached. The
goal's walls are never joined to the outer wall, so no hand on the wall leads to them.
"""

from collections import Counter
from itertools import pairwise

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.rooms import micromouse_ends
from mazetrace.generators.carvers.rooms import join_regions, region_of
from mazetrace.maze.cells import passage_cells, walls_of
from mazetrace.maze.maze import Maze
from mazetrace.specs.recipe import Recipe
from mazetrace.system.arrays import U8, U64
from mazetrace.system.splitmix import draw_below, draw_words

Post = tuple[int, int]
Wall = tuple[Post, Post]  # The upper or left post first.

_LEAST_SIDE, _MOST_SIDE = 5, 100


def check_contest(recipe: Recipe) -> None:
    if not all(_LEAST_SIDE <= side <= _MOST_SIDE for side in (recipe.rows, recipe.cols)):
        raise BadInput(f"a contest maze has {_LEAST_SIDE} to {_MOST_SIDE} cells a side")
    if recipe.style != "walls" or recipe.generator == "scatter" or recipe.costs:
        raise BadInput("a contest maze has thin walls and no costs, and is not scattered")


def contest_maze(model: Maze, loops: float, random: U64) -> Maze:
    """Build the model's walls where the rules allow, and then open the share `loops` of them."""
    rows, cols = model.rows, model.cols
    start, goals, _ = micromouse_ends(rows, cols)
    goal_ring = _ring(goals[0], (goals[-1][0] + 1, goals[-1][1] + 1))
    way_in = goal_ring.pop(draw_below(random, len(goal_ring)))
    beside_start, ahead_of_start = ((rows - 1, 1), (rows, 1)), ((rows - 1, 0), (rows - 1, 1))
    fixed = [*_ring((0, 0), (rows, cols)), beside_start, *goal_ring]
    sides_of_goals = {wall for row, col in goals for wall in _ring((row, col), (row + 1, col + 1))}
    settled = {*fixed, *sides_of_goals, way_in, ahead_of_start}

    leader = np.arange((rows + 1) * (cols + 1), dtype=np.uint32)

    def numbers(wall: Wall) -> list[int]:
        return [row * (cols + 1) + col for row, col in wall]

    for wall in fixed:
        join_regions(leader, *numbers(wall))
    built, kept_apart = [], (0, numbers(way_in)[0])  # A post of the outer wall, and of the goal.
    for wall in _in_order_of_building(model, random):
        regions = {region_of(leader, post) for post in numbers(wall)}
        is_allowed = wall not in settled and regions != {region_of(leader, p) for p in kept_apart}
        if is_allowed and join_regions(leader, *numbers(wall)):
            built.append(wall)
    walls = fixed + _with_some_opened(built, fixed, loops, random)
    return Maze(_cells_between(walls, rows, cols), start, goals, "walls")


def _ring(corner: Post, opposite: Post) -> list[Wall]:
    (top, left), (bottom, right) = corner, opposite
    sides = [[(row, col) for col in range(left, right + 1)] for row in (top, bottom)]
    sides += [[(row, col) for row in range(top, bottom + 1)] for col in (left, right)]
    return [wall for side in sides for wall in pairwise(side)]


def _in_order_of_building(model: Maze, random: U64) -> list[Wall]:
    """Every place for a wall: the model's first, and each lot in random order."""
    upright, level = walls_of(model.cells)
    stands: dict[Wall, bool] = {}
    for (row, col), is_there in np.ndenumerate(upright):
        stands[(row, col), (row + 1, col)] = bool(is_there)
    for (row, col), is_there in np.ndenumerate(level):
        stands[(row, col), (row, col + 1)] = bool(is_there)
    return sorted(_shuffled(list(stands), random), key=lambda wall: not stands[wall])


def _with_some_opened(
    built: list[Wall], fixed: list[Wall], share: float, random: U64
) -> list[Wall]:
    """The walls that are left when a share of them is opened. No post loses its last wall."""
    walls_at = Counter(post for wall in built + fixed for post in wall)
    kept, to_open = [], share * len(built)
    for wall in _shuffled(built, random):
        if to_open > 0 and all(walls_at[post] > 1 for post in wall):
            walls_at.subtract(wall)
            to_open -= 1
        else:
            kept.append(wall)
    return kept


def _shuffled(walls: list[Wall], random: U64) -> list[Wall]:
    return [walls[place] for place in np.argsort(draw_words(random, len(walls)), kind="stable")]


def _cells_between(walls: list[Wall], rows: int, cols: int) -> U8:
    upright, level = np.zeros((rows, cols + 1), bool), np.zeros((rows + 1, cols), bool)
    for first, second in walls:
        (level if first[0] == second[0] else upright)[first] = True
    return passage_cells(~upright[:, 1:-1], ~level[1:-1])
