"""Any maze, in any convention, with an outer wall or without, reads back equal or is refused."""

import numpy as np
import pytest

from mazetrace import BadInput, Maze
from mazetrace.generators.from_recipe import generate
from mazetrace.specs.recipe import Recipe
from tests.formats.conventions import BLOCKS, THIN_WALLS
from tests.formats.helpers import read
from tests.support import fewest_moves

SAMPLES = 60


def block_mazes():
    dice = np.random.default_rng(1)
    while True:
        solid = dice.random(dice.integers(3, 12, 2)) < dice.choice([0.15, 0.3, 0.45])
        solid = np.pad(solid, dice.integers(2), constant_values=True)
        if solid.sum() > 2 and (~solid).sum() > 4:
            entrance, exit_ = dice.permutation(np.argwhere(~solid))[:2]
            maze = Maze.from_blocks(solid, entrance, [exit_])
            # With no path, a grid of 0 and 1 can be just the same file as its inverse with one.
            inverse = ~solid
            inverse[tuple(entrance)] = inverse[tuple(exit_)] = False
            if fewest_moves(maze) or not fewest_moves(Maze.from_blocks(inverse, entrance, [exit_])):
                yield maze


def wall_mazes():
    dice = np.random.default_rng(2)
    while True:
        rows, cols, seed = dice.integers(3, 12, 3).tolist()
        yield generate(Recipe(rows, cols, style="walls", loops=dice.choice([0, 0.3]), seed=seed))


def first(mazes):
    return [next(mazes) for _ in range(SAMPLES)]


@pytest.fixture(scope="module")
def samples():
    return {"blocks": first(block_mazes()), "walls": first(wall_mazes())}


@pytest.mark.parametrize("name", [*BLOCKS, *THIN_WALLS])
def test_a_maze_reads_back_equal_or_is_refused(name, samples):
    write = BLOCKS.get(name) or THIN_WALLS[name]
    mazes = samples["blocks" if name in BLOCKS else "walls"][:: 6 if name == "xlsx" else 1]
    refusals = []
    for maze in mazes:
        written = write(maze)
        try:
            back = read(written).maze
        except BadInput as error:
            refusals.append(f"{error}\n{written}")
            continue
        assert back.cells.tolist() == maze.cells.tolist(), written
        assert name in THIN_WALLS or back == maze, written
    assert len(refusals) <= len(mazes) // 30, refusals[0]
