import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazetrace import BadInput, Maze
from tests.support import any_maze, drawn, for_cases, mazes


@for_cases(any_maze())
def test_bytes_round_trip(maze):
    copy = Maze.from_bytes(maze.to_bytes())
    assert (copy.entrance, copy.exits, copy.style) == (maze.entrance, maze.exits, maze.style)
    assert np.array_equal(copy.cells, maze.cells)
    assert copy == maze


@given(mazes(4), st.data())
def test_damaged_bytes_never_give_a_maze_that_leaks(maze, data):
    damaged = bytearray(maze.to_bytes())
    damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    try:
        cells = Maze.from_bytes(damaged).cells
    except BadInput:
        return
    padded = np.pad(cells, 1)
    assert np.array_equal(padded[:, :-1] & 2 != 0, padded[:, 1:] & 8 != 0)
    assert np.array_equal(padded[:-1] & 4 != 0, padded[1:] & 1 != 0)


def test_a_maze_cannot_be_changed_and_an_edit_has_another_id():
    cells = np.uint8([[2, 8]])
    maze = Maze(cells, (0, 0), [(0, 1)], "walls")
    cells[:] = 0
    assert maze.cells.tolist() == [[2, 8]]
    with pytest.raises(ValueError, match="read-only"):
        maze.cells[0, 0] = 0
    assert maze.with_ends(entrance=(0, 1)).id != maze.id


@pytest.mark.parametrize(
    ("cell", "cause"), [((0, 1), "in a wall"), ((0, 3), "off the 1x3 grid"), ((-1, 0), "off the")]
)
def test_an_end_must_be_on_the_floor(cell, cause):
    with pytest.raises(BadInput, match=f"entrance.*{cause}"):
        drawn("S#E").with_ends(entrance=cell)
    with pytest.raises(BadInput, match=f"exit.*{cause}"):
        drawn("S#E").with_ends(exits=[cell])


@pytest.mark.parametrize("cost", [1.9, np.nan, np.inf, 0, -1, 10, 257])
def test_a_cost_that_a_maze_cannot_hold_is_refused_with_its_cell(cost):
    with pytest.raises(BadInput, match=f"whole number from 1 to 9, but cell 0,1 has {cost}"):
        Maze.from_blocks([[0, 0, 0]], (0, 0), [(0, 2)], np.array([[1, cost, 5]]))


def test_whole_floats_and_lists_are_costs_and_a_wall_may_cost_anything():
    maze = Maze.from_blocks([[0, 0, 1, 1]], (0, 0), [(0, 1)], [[1.0, 7.0, np.inf, np.nan]])
    assert maze.costs.tolist() == [[1, 7, 1, 1]]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"solid": [[0, np.nan, 0]]}, "solid must be true or false, but cell 0,1 has nan"),
        ({"solid": [[".", "#", "."]]}, "solid must hold numbers"),
        ({"solid": [0, 0, 0]}, "solid must form rows and columns"),
        ({"solid": [[0, 0, 0], [0]]}, "solid must be rows of numbers, all of one length"),
        ({"entrance": (0, 0.5)}, r"the entrance must be a row and a column.*\(0, 0.5\)"),
        ({"exits": [(0, 2), 1]}, "each of exits must be a row and a column"),
    ],
)
def test_nothing_else_is_rounded_or_coerced(change, cause):
    with pytest.raises(BadInput, match=cause):
        Maze.from_blocks(**{"solid": [[0, 0, 0]], "entrance": (0, 0), "exits": [(0, 2)]} | change)


def test_cell_bits_do_not_wrap_round():
    with pytest.raises(BadInput, match="cell 0,0 has 258"):
        Maze(np.array([[258, 8]]), (0, 0), [(0, 1)], "walls")
