"""Making a maze from a recipe."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from shared.errors import BadInput
from shared.limits import check_size
from shared.maze import Maze, passage_cells
from shared.specs.recipe import Recipe
from shared.system.arrays import U8, U64
from shared.system.jit import Kernel
from shared.system.progress import Progress, no_progress
from shared.wording import quoted
from solver_service.generate import carvers
from solver_service.generate.blocks import as_blocks, rooms_along
from solver_service.generate.costs import with_costly_patches
from solver_service.generate.loops import open_loops, open_share
from solver_service.generate.scatter import scatter
from solver_service.splitmix import draw_below, fresh_seed, seeded

_CARVERS: dict[str, Kernel[..., Iterator[int]]] = {
    "backtracker": carvers.backtracker,
    "prim": carvers.prim,
    "kruskal": carvers.kruskal,
    "wilson": carvers.wilson,
}
CARVERS = tuple(_CARVERS)
GENERATORS = (*CARVERS, "scatter")


def settle_recipe(recipe: Recipe) -> Recipe:
    """Check a recipe, and give it a seed if it has none."""
    check_size(recipe.rows, recipe.cols)
    generator = recipe.generator.lower()
    if generator not in GENERATORS:
        raise BadInput(
            f"unknown generator {quoted(recipe.generator)}; choose from {', '.join(GENERATORS)}"
        )
    for name, share in [
        ("loops", recipe.loops),
        ("density", recipe.density),
        ("costs", recipe.costs),
    ]:
        if not 0 <= share <= 1:
            raise BadInput(f"{name} must be from 0 to 1, not {share}")
    seed = fresh_seed() if recipe.seed is None else recipe.seed
    return replace(recipe, generator=generator, seed=seed)


def generate(recipe: Recipe, progress: Progress = no_progress) -> Maze:
    recipe = settle_recipe(recipe)
    assert recipe.seed is not None
    random = seeded(recipe.seed)
    maze = _lay_out(recipe, random, progress)
    return with_costly_patches(maze, recipe.costs, random) if recipe.costs else maze


def _lay_out(recipe: Recipe, random: U64, progress: Progress) -> Maze:
    rows, cols = recipe.rows, recipe.cols
    corners = (0, 0), [(rows - 1, cols - 1)]

    if recipe.generator == "scatter" and recipe.style == "blocks":
        floor = ~scatter(rows, cols, recipe.density, random)
        floor[0, 0] = floor[-1, -1] = True
        open_share(floor.ravel(), recipe.loops, random)
        return Maze.from_blocks(~floor, *corners)

    if recipe.generator == "scatter":
        east = ~scatter(rows, cols - 1, recipe.density, random)
        south = ~scatter(rows - 1, cols, recipe.density, random)
        rooms = passage_cells(east, south)
    elif recipe.style == "blocks":
        rooms = _carve(recipe, rooms_along(rows), rooms_along(cols), random, progress)
    else:
        rooms = _carve(recipe, rows, cols, random, progress)
    if recipe.loops:
        rooms = open_loops(rooms, recipe.loops, random)
    if recipe.style == "blocks":
        return as_blocks(rooms, rows, cols, random)
    return Maze(rooms, *corners, "walls")


def _carve(recipe: Recipe, rows: int, cols: int, random: U64, progress: Progress) -> U8:
    width = cols + 2
    grid = np.full((rows + 2, width), carvers.RIM, np.uint8)
    grid[1:-1, 1:-1] = 0
    offsets = np.array([-width, 1, width, -1], np.int64)
    start = (1 + draw_below(random, rows)) * width + 1 + draw_below(random, cols)
    scratch = np.empty(3 * grid.size, np.uint32)  # Enough for any carver; unused pages are free.
    carve = _CARVERS[recipe.generator].for_size(recipe.rows * recipe.cols)
    for carved in carve(grid.ravel(), offsets, start, scratch, random):
        progress(carved, rows * cols)
    return grid[1:-1, 1:-1] & np.uint8(15)
