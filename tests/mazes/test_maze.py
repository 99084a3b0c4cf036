import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared import BadInput, Maze
from tests.support import drawn, mazes


@given(mazes())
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
